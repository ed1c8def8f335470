#!/usr/bin/env bash
# Times each level beside Mesa on the same frames, and prints multiples of softpipe's time.
# A time is CPU seconds a frame: the difference between two frame counts, each the best of a few runs.
#
# usage: speed.sh FOLDER
set -euo pipefail
export LC_ALL=C
folder=$(realpath -m "${1:?usage: speed.sh FOLDER}")
cd "$(dirname "$0")/.."
source tests/mesa/programs.sh

# One X server for all replays, so that starting it is never timed.
if [[ -z ${RASTRUM_BENCH_DISPLAY-} ]]; then
  RASTRUM_BENCH_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1280x1024x24' bench/speed.sh "$folder"
fi
rastrum=$PWD/build/rastrum
results=$folder/seconds.txt

# The least CPU time, with children, of a number of runs of a command.
best_seconds() {
  local runs=$1 run TIMEFORMAT='%3U %3S'
  shift
  for ((run = 0; run < runs; run++)); do
    { time logged "$@" 2>&3; } 3>&2 2>&1
  done | awk '{ t = $1 + $2; if (NR == 1 || t < best) best = t } END { print best }'
}

# Notes the time a frame of `$2 ARGUMENTS... LAST`, from frame $frame to $frame + $frames.
measure() {
  local renderer=$1 runs=5 short long
  shift
  [[ $renderer != rtl && $renderer != cosim ]] || runs=1
  short=$(best_seconds "$runs" "$@" "$frame")
  long=$(best_seconds "$runs" "$@" $((frame + frames)))
  awk "BEGIN { print \"$name $renderer\", ($long - $short) / $frames }" >> "$results"
}

on_mesa() {
  LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=$1 LP_NUM_THREADS=0 "${@:2}"
}
scene() { build/scene "$name" 640 480 $(($1 + 1)); }
record_scene() { "$rastrum" record -o "$work/trace.rtrace" -- build/scene "$name" 640 480 $(($1 + 1)); }
retrace() { "${api}retrace" -b "$work/to-$1.trace"; }
replay() {
  "$rastrum" "$1" "$work/trace.rtrace" --level "$2" --frames "$frame..$3" --no-images --out "$work/out"
}

begin() {
  name=$1 work=$folder/$1
  echo "Measuring $name" >&2
  rm -rf "$work"
  mkdir -p "$work"
}

measure_levels() {
  local renderer
  for renderer in softpipe llvmpipe; do measure "$renderer" on_mesa "$renderer" "$1"; done
  for renderer in golden tlm rtl; do measure "$renderer" replay run "$renderer"; done
}

measure_scene() {
  begin "$1"
  frame=0 frames=$2
  measure record record_scene
  measure_levels scene
  measure cosim replay cosim rtl
}

measure_program() {
  begin "$1"
  describe "$name"
  frames=$2
  if [[ $name == neverball ]]; then
    fps=4 frame=16
    mkdir "$work/.neverball"
    printf 'width 640\nheight 480\nfullscreen 0\n' > "$work/.neverball/neverballrc"
  else
    command+=(--size 640x480)
  fi
  record_calls $((frame + frames))
  for last in "$frame" $((frame + frames)); do trim_calls "$last" "$work/to-$last.trace"; done
  logged "$rastrum" record -o "$work/trace.rtrace" -- "${api}retrace" -b "$work/to-$last.trace"
  measure_levels retrace
}

mkdir -p "$folder"
: > "$results"
measure_scene fill 4
measure_scene grid 16
for program in glmark2-build glmark2-texture glmark2-es2-shading; do measure_program "$program" 16; done
measure_program neverball 8
begin start-up
first_frame=$(best_seconds 3 "$rastrum" run traces/knot.rtrace --frames 0 --out "$work/out")
awk -v first_frame="$first_frame" -f bench/table.awk "$results"
