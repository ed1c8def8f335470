#!/usr/bin/env bash
# Compares the golden model with Mesa's softpipe on five real programs, and co-simulates them.
# Each program's calls are recorded once with apitrace, so that every renderer gets the same ones.
#
# usage: compare.sh [--no-cosim] FOLDER [NAME...]
#   FOLDER receives NAME.rtrace, the apitrace recording NAME.trace, and pictures and logs in
#   NAME.compare/.
#   RASTRUM names the program (default: build/rastrum).
set -euo pipefail
export LC_ALL=C

readonly enough_db=40
readonly all_names=(glxgears glmark2-build glmark2-texture glmark2-es2-shading neverball)

usage() {
  sed -n 's/^# usage: /usage: /p' "$0" >&2
  exit 2
}

# Sets the program's window-system API, its clock's rate, the frame to compare and its command.
describe() {
  api=gl fps=4 frame=2
  case $1 in
    glxgears) command=(glxgears) ;;
    glmark2-build) command=(glmark2 -b build) ;;
    glmark2-texture) command=(glmark2 -b texture) ;;
    glmark2-es2-shading) api=egl command=(glmark2-es2 -b shading) ;;
    neverball) fps=1 frame=4 command=(neverball /usr/share/games/neverball/gui/demo1.nbr) ;;
    *)
      echo "compare.sh: unknown program '$1': there are ${all_names[*]}" >&2
      exit 2
      ;;
  esac
}

# Runs a command with its output in the log, which is shown if it fails.
logged() {
  "$@" >> "$work/log" 2>&1 && return
  tail -n 20 "$work/log" >&2
  echo "compare.sh: $name: failed: $*" >&2
  exit 1
}

# The recorder gives the program our capabilities and a steady clock, and ends it. The frame after
# the wanted one makes sure that apitrace has the whole of that.
record_calls() {
  logged env HOME="$work" XDG_DATA_HOME="$work" SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null \
    "$rastrum" record -o "$work/direct.rtrace" --fps "$fps" --frames "0..$((frame + 1))" -- \
    apitrace trace --api "$api" -o "$work/calls.trace" "${command[@]}"
  logged apitrace trim --frames="0-$frame" -o "$folder/$name.trace" "$work/calls.trace"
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

# Against softpipe, over red, green and blue; 999 if the pictures are the same.
psnr() {
  local ours=$work/$1.png reference=$work/softpipe.png
  logged test "$(identify -format %wx%h "$ours")" = "$(identify -format %wx%h "$reference")"
  convert "$ours" "$reference" -alpha off -metric MSE -compare -format '%[distortion]' info: |
    awk '{ printf "%.2f\n", ($1 > 0 ? -10 * log($1) / log(10) : 999) }'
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
PATH=$PATH:/usr/games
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
  record_calls
  replay_on_mesa softpipe
  replay_on_mesa llvmpipe
  replay_on_golden

  # Two blank pictures would match perfectly.
  logged test "$(identify -format %k "$work/softpipe.png")" -gt 16
  golden_db=$(psnr golden)
  llvmpipe_db=$(psnr llvmpipe)
  picture=matches
  if ! awk "BEGIN { exit !($golden_db >= $enough_db || $golden_db >= $llvmpipe_db) }"; then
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
