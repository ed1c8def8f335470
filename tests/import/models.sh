#!/usr/bin/env bash
# Imports every model under RASTRUM_TEST_DATA, plain and compressed, and co-simulates its frames.
#
# usage: models.sh FOLDER [COSIM OPTIONS...]
#   FOLDER receives the traces and their pictures. RASTRUM names the program (default: build/rastrum).
set -euo pipefail
shopt -s nullglob

folder=${1:?usage: models.sh FOLDER [COSIM OPTIONS...]}
shift
rastrum=${RASTRUM:-build/rastrum}
[[ -n ${RASTRUM_TEST_DATA-} ]] || { echo "Skipped: RASTRUM_TEST_DATA is not set" && exit; }
models=("$RASTRUM_TEST_DATA"/models/*/*.{gltf,glb,obj})
: "${models[0]:?there are no models}"
mkdir -p "$folder"
for model in "${models[@]}"; do
  for compression in '' bc etc; do
    name=$folder/${model##*/}${compression:+-$compression}
    "$rastrum" import "$model" -o "$name.rtrace" --size 160x120 --orbit 2 \
      ${compression:+--compress "$compression"}
    "$rastrum" cosim "$name.rtrace" --out "$name" "$@" > "$name.log"
    echo "$name: the levels agree"
  done
done
