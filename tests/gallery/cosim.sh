#!/usr/bin/env bash
# Records a small frame of each scene, and checks the TLM and the RTL against golden on it.
# usage: cosim.sh FOLDER [NAME...]
set -euo pipefail
# shellcheck source=tests/gallery/scenes.sh
source "$(dirname "$0")/scenes.sh"

status=0
for name in "${names[@]}"; do
  record_scene 64 40 1
  if "$rastrum" cosim "$work/scene.rtrace" --out "$work" > "$work/cosim.log" 2>&1; then
    printf '%-22s agrees, in %s cycles\n' "$name" "$(jq .totals.cycles "$work/stats.json")"
  else
    cat "$work/cosim.log" >&2
    printf '%-22s FAILS\n' "$name"
    status=1
  fi
done
exit "$status"
