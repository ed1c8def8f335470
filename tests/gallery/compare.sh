#!/usr/bin/env bash
# Compares golden's second frame of each scene with softpipe's, at the size of the bundled traces.
# usage: compare.sh FOLDER [NAME...]
set -euo pipefail
# shellcheck source=tests/gallery/scenes.sh
source "$(dirname "$0")/scenes.sh"
# shellcheck source=tests/mesa/pictures.sh
source "$root/tests/mesa/pictures.sh"

readonly shape=(640 400 2)

# Where OpenGL leaves a scene's pixels open, this checks the rest; docs/scenes.md says why.
matches_where_defined() {
  local renderer
  case $name in
    texture-filters)
      for renderer in golden softpipe; do
        convert "$work/$renderer.png" -crop 640x266+0+0 +repage "$work/$renderer-top.png"
      done
      is_match "$(psnr golden-top softpipe-top)" "$enough_db"
      ;;
    wireframe | cascaded-shadows) is_match "$(psnr golden llvmpipe)" "$enough_db" ;;
    msaa)
      for renderer in golden softpipe; do
        convert "$work/$renderer.png" -crop 320x400+0+0 +repage "$work/$renderer-left.png"
      done
      is_match "$(psnr golden-left softpipe-left)" "$enough_db"
      ;;
    *) return 1 ;;
  esac
}

status=0
printf '%-22s %10s %12s  %s\n' scene 'golden dB' 'llvmpipe dB' picture
for name in "${names[@]}"; do
  record_scene "${shape[@]}"
  logged "$rastrum" run "$work/scene.rtrace" --level golden --out "$work"
  mv "$work/frame-0001.png" "$work/golden.png"
  for driver in softpipe llvmpipe; do
    logged env LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=$driver "$scene" "$name" "${shape[@]}" "$work"
    mv "$work/frame-0001.png" "$work/$driver.png"
  done

  # Two blank pictures would match perfectly.
  logged test "$(identify -format %k "$work/softpipe.png")" -gt 16
  golden_db=$(psnr golden)
  llvmpipe_db=$(psnr llvmpipe)
  if is_match "$golden_db" "$llvmpipe_db"; then
    picture=matches
  elif matches_where_defined; then
    picture='matches where defined'
  else
    picture=DIFFERS status=1
  fi
  printf '%-22s %10s %12s  %s\n' "$name" "$golden_db" "$llvmpipe_db" "$picture"
done
exit "$status"
