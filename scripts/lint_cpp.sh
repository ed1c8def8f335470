#!/usr/bin/env bash
# Runs clang-tidy on every translation unit of the build, and prints only what it finds.
set -euo pipefail

sed -n "s|^ *\"file\": \"\($PWD/.*\.cpp\)\".*|\1|p" build/compile_commands.json | grep -v "^$PWD/build/" |
  sort -u | xargs -d '\n' -n 4 -P "$(nproc)" clang-tidy-16 -p build --quiet 2>&1 |
  sed '/ generated\.$/d'
