# shellcheck shell=bash disable=SC2034
# Shared by the scripts that go through the scenes. They take FOLDER [NAME...], and all scenes by
# default. RASTRUM names the program (default: build/rastrum).
export LC_ALL=C
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/mesa/programs.sh
source "$root/tests/mesa/programs.sh"

if [[ $# -eq 0 || $1 == -* ]]; then
  echo "usage: ${0##*/} FOLDER [NAME...]" >&2
  exit 2
fi
rastrum=$(realpath "${RASTRUM:-$root/build/rastrum}")
scene=$root/build/scene
mkdir -p "$1"
folder=$(realpath "$1")
names=("${@:2}")
if [[ ${#names[@]} -eq 0 ]]; then
  listed=$("$scene" --list | cut -f 1)
  mapfile -t names <<< "$listed"
fi

# Gives the scene $name a folder, $work, and records it there: WIDTH HEIGHT FRAMES.
record_scene() {
  work=$folder/$name
  mkdir -p "$work"
  : > "$work/log"
  logged "$rastrum" record -o "$work/scene.rtrace" -- "$scene" "$name" "$@"
}
