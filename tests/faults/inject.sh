#!/usr/bin/env bash
# Puts each fault of faults.txt into a copy of the RTL, and expects cosim of the whole GPU to exit 1
# and name the unit. Each fault costs a Verilator build.
#
# usage: inject.sh FOLDER [UNIT...]
set -euo pipefail
folder=$(realpath -m "${1:?usage: inject.sh FOLDER [UNIT...]}")
shift
cd "$(dirname "$0")/../.."
mkdir -p "$folder"

build/rastrum record -o "$folder/knot.rtrace" -- build/scene knot 160 100 1
build/rastrum cosim "$folder/knot.rtrace" --out "$folder/sound" > "$folder/sound.log"

status=0
while read -r unit file edit; do
  [[ $# -eq 0 || " $* " == *" $unit "* ]] || continue
  rm -rf "$folder/rtl"
  cp -r rtl "$folder/rtl"
  sed -i "$edit" "$folder/rtl/$file"
  changed=$(diff "rtl/$file" "$folder/rtl/$file" | grep -c '^>' || true)
  exit_status=0
  if [[ $changed -eq 1 ]]; then
    RASTRUM_RTL=$folder/rtl build/rastrum cosim "$folder/knot.rtrace" --out "$folder/$unit" \
      > "$folder/$unit.log" 2>&1 || exit_status=$?
  else
    echo "the edit changes $changed lines of $file" > "$folder/$unit.log"
  fi
  if [[ $exit_status -eq 1 ]] && grep -Eq "^  unit +$unit( |\$)" "$folder/$unit.log"; then
    printf '%-20s named\n' "$unit"
  else
    printf '%-20s MISSED\n' "$unit"
    cat "$folder/$unit.log"
    status=1
  fi
done < <(grep -v '^#' tests/faults/faults.txt)
exit "$status"
