#!/usr/bin/env bash
# Runs clang-tidy on every source of the build, or those that match a pattern, and prints only what
# it finds.
set -euo pipefail

# Most of the time goes on library headers, so a folder's sources are first read as one. If that
# finds anything, which may be just two local names that clash, each is read alone.
lint_folder() {
  local file includes=()
  for file in "${@:2}"; do includes+=(--extra-arg=-include --extra-arg="$file"); done
  clang-tidy-16 -p build --quiet "${includes[@]}" "$1" &> /dev/null && return
  echo "Linting the sources of ${1%/*} one by one"
  clang-tidy-16 -p build --quiet "$@" 2>&1 | sed '/ generated\.$/d'
  return "${PIPESTATUS[0]}"
}
export -f lint_folder

sed -n "s|^ *\"file\": \"$PWD/\(.*\.cpp\)\".*|\1|p" build/compile_commands.json | grep -v '^build/' |
  grep -E "${1-.}" | sort -u |
  awk '{ folder = $0; sub(/[^\/]*$/, "", folder); files[folder] = files[folder] " " $0 }
    END { for (folder in files) print files[folder] }' |
  xargs -L 1 -P "$(nproc)" bash -c 'lint_folder "$@"' -
