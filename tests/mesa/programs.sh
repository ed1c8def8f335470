# shellcheck shell=bash disable=SC2034,SC2154
# Real programs, and how to record their calls. The caller sets $rastrum, $name and the folder $work.

readonly glmark2_scenes=(buffer build bump clear conditionals desktop effect2d function ideas
  jellyfish loop pulsar refract shading shadow terrain texture)
readonly all_names=(glxgears "${glmark2_scenes[@]/#/glmark2-}" glmark2-es2-shading neverball
  extremetuxracer chromium-bsu)
PATH=$PATH:/usr/games

# Sets the program's window-system API, its clock's rate, the frame to compare and its command.
describe() {
  api=gl fps=4 frame=2
  case $1 in
    glxgears) command=(glxgears) ;;
    glmark2-es2-shading) api=egl command=(glmark2-es2 -b shading) ;;
    glmark2-*) command=(glmark2 -b "${1#glmark2-}") ;;
    extremetuxracer) frame=8 command=(etr) ;;
    chromium-bsu) frame=60 fps=50 command=(chromium-bsu --window --vidmode 2 --noaudio) ;;
    neverball) fps=1 frame=4 command=(neverball /usr/share/games/neverball/gui/demo1.nbr) ;;
    *)
      echo "${0##*/}: unknown program '$1': there are ${all_names[*]}" >&2
      exit 2
      ;;
  esac
}

# Runs a command with its output in the log, which is shown if it fails.
logged() {
  "$@" >> "$work/log" 2>&1 && return
  tail -n 20 "$work/log" >&2
  echo "${0##*/}: $name: failed: $*" >&2
  exit 1
}

# The recorder gives the program our capabilities and a steady clock, and ends it. The frame after
# the wanted one makes sure that apitrace has the whole of that.
record_calls() {
  local last=$1
  logged env HOME="$work" XDG_DATA_HOME="$work" SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null \
    "$rastrum" record -o "$work/direct.rtrace" --fps "$fps" --frames "0..$((last + 1))" -- \
    apitrace trace --api "$api" -o "$work/calls.trace" "${command[@]}"
}

# Writes the recorded calls up to the end of a frame to a file.
trim_calls() {
  logged apitrace trim --frames="0-$1" -o "$2" "$work/calls.trace"
}
