#!/usr/bin/env bash
# Compares the golden model with Mesa's softpipe on real programs, and co-simulates them.
# Each program's calls are recorded once with apitrace, so that every renderer gets the same ones.
#
# usage: compare.sh [--no-cosim] FOLDER [NAME...]
#   FOLDER receives NAME.rtrace, the apitrace recording NAME.trace, and pictures and logs in
#   NAME.compare/.
#   RASTRUM names the program (default: build/rastrum).
set -euo pipefail
export LC_ALL=C
# shellcheck source=tests/mesa/programs.sh
source "$(dirname "$0")/programs.sh"
# shellcheck source=tests/mesa/pictures.sh
source "$(dirname "$0")/pictures.sh"

usage() {
  sed -n 's/^# usage: /usage: /p' "$0" >&2
  exit 2
}

replay_on_mesa() {
  local driver=$1 pictures
  mkdir "$work/$driver"
  logged xvfb-run -a -s '-screen 0 1920x1200x24' \
    env LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER="$driver" \
    "${api}retrace" -b -S '*/frame' -s "$work/$driver/" "$folder/$name.trace"
  pictures=("$work/$driver"/*.png)
  logged test "${#pictures[@]}" -eq $((frame + 1))
  cp "${pictures[frame]}" "$work/$driver.png"
}

replay_on_golden() {
  logged "$rastrum" record -o "$folder/$name.rtrace" -- "${api}retrace" -b "$folder/$name.trace"
  logged "$rastrum" run "$folder/$name.rtrace" --level golden --out "$work/golden"
  cp "$work/golden/$(printf 'frame-%04d.png' "$frame")" "$work/golden.png"
}

cosim=true
if [[ ${1-} == --no-cosim ]]; then
  cosim=false
  shift
fi
[[ $# -ge 1 && $1 != -* ]] || usage
mkdir -p "$1"
folder=$(realpath "$1")
shift
names=("${@:-${all_names[@]}}")
rastrum=$(realpath "${RASTRUM:-$(dirname "$0")/../../build/rastrum}")
unset DISPLAY WAYLAND_DISPLAY

status=0
readonly row='%-20s %5s %10s %12s  %-8s %s\n'
# shellcheck disable=SC2059
printf "$row" program frame 'golden dB' 'llvmpipe dB' picture cosim
for name in "${names[@]}"; do
  describe "$name"
  work=$folder/$name.compare
  rm -rf "$work"
  mkdir "$work"
  record_calls "$frame"
  trim_calls "$frame" "$folder/$name.trace"
  replay_on_mesa softpipe
  replay_on_mesa llvmpipe
  replay_on_golden

  # Two blank pictures would match perfectly.
  [[ $name == glmark2-clear ]] || logged test "$(identify -format %k "$work/softpipe.png")" -gt 16
  golden_db=$(psnr golden)
  llvmpipe_db=$(psnr llvmpipe)
  picture=matches
  if ! is_match "$golden_db" "$llvmpipe_db"; then
    picture=DIFFERS status=1
  fi

  levels=skipped
  if $cosim; then
    levels=agrees
    if ! "$rastrum" cosim "$folder/$name.rtrace" --frames "$frame" --out "$work/cosim" \
      > "$work/cosim.log" 2>&1; then
      cat "$work/cosim.log" >&2
      levels=FAILS status=1
    fi
  fi
  # shellcheck disable=SC2059
  printf "$row" "$name" "$frame" "$golden_db" "$llvmpipe_db" "$picture" "$levels"
done
exit "$status"
