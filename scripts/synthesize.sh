#!/usr/bin/env bash
# Synthesizes modules to generic gates, and prints their sizes. It needs a Yosys with read_slang,
# such as conda-forge's; YOSYS names the program.
#
# usage: synthesize.sh FOLDER [MODULE...]
set -euo pipefail
source scripts/rtl_sources.sh

folder=${1:?usage: synthesize.sh FOLDER [MODULE...]}
shift
modules=("$@")
[[ $# -gt 0 ]] || modules=(float_lane setup texture_blend texture_filter)
yosys=${YOSYS:-yosys}
if ! "$yosys" -p 'help read_slang' 2> /dev/null | grep -c 'Read SystemVerilog' > /dev/null; then
  echo "synthesize.sh: '$yosys' has no read_slang: set YOSYS to a newer Yosys" >&2
  exit 2
fi

mkdir -p "$folder"
for module in "${modules[@]}"; do
  # Resource sharing takes minutes on these datapaths, and finds nothing to share.
  "$yosys" -q -l "$folder/$module.log" -p "
    read_slang --ignore-assertions --top $module $(rtl_sources | tr '\n' ' ')
    synth -top $module -flatten -noshare -noabc
    check -assert
    select -assert-none t:\$_DLATCH*
    tee -q -o $folder/$module.txt stat" > /dev/null
  awk -v module="$module" '/ cells$/ { cells = $1 } /\$_.*DFF/ { flops += $1 }
    END { printf "%-16s %8d cells, of which %d flip-flops\n", module, cells, flops }' "$folder/$module.txt"
done
