#!/usr/bin/env bash
# Measures the DRAM traffic that each optimisation saves on the last frame of each trace, in the
# TLM, and fails if one of them changes the picture.
#
# usage: traffic.sh FOLDER TRACE...
#   RASTRUM names the program (default: build/rastrum).
set -euo pipefail
export LC_ALL=C

[[ $# -ge 2 ]] || { sed -n 's/^# usage: /usage: /p' "$0" >&2 && exit 2; }
rastrum=${RASTRUM:-$(dirname "$0")/../build/rastrum}
folder=$1
shift

# Each column turns on its own keys, and those of the columns before it.
readonly names=('early tests' 'hierarchical Z' 'fast clear' compression)
readonly keys=(depth_stencil.early depth_stencil.hierarchical
  'depth_cache.fast_clear color_cache.fast_clear' 'depth_cache.compression color_cache.compression')

bytes() { jq ".totals | .[\"$1.read_bytes\"] + .[\"$1.write_bytes\"]" "$folder/$2/stats.json"; }

# Prints the frame's bytes with the first $1 columns on.
traffic() {
  local column key settings=()
  for column in "${!keys[@]}"; do
    for key in ${keys[column]}; do settings+=(--set "$key=$((column < $1))"); done
  done
  rm -rf "${folder:?}/$1"
  "$rastrum" run "$trace" --frames last "${settings[@]}" --out "$folder/$1" > /dev/null
  cmp "$folder/0"/frame-*.png "$folder/$1"/frame-*.png >&2 || return
  bytes dram "$1"
}

printf '| Program | MB with none |'
printf ' + %s |' "${names[@]}"
printf ' + readout |\n|---|---|---|---|---|---|---|\n'
for trace in "$@"; do
  totals=()
  for on in 0 1 2 3 4; do
    sum=$(traffic "$on")
    totals+=("$sum")
  done
  totals+=($((sum + $(bytes readout 4))))
  echo "$(basename "$trace" .rtrace) ${totals[*]}" | awk '{
    printf "| %s | %.2f |", $1, $2 / 1e6
    for (i = 3; i <= NF; ++i) printf " %+.1f%% |", 100 * ($i - $(i - 1)) / $2
    print ""
  }'
done
