#!/usr/bin/env bash
# Records every scene into traces/, runs it in the TLM, and writes docs/gallery.md and its pictures.
# usage: gallery.sh FOLDER
set -euo pipefail
# shellcheck source=tests/gallery/scenes.sh
source "$(dirname "$0")/../tests/gallery/scenes.sh" "${1:?usage: gallery.sh FOLDER}"

readonly width=640 height=400
pictures=$root/docs/images/gallery
page=$folder/gallery.md

describe_cost() {
  jq -r --argjson pixels $((width * height)) '.frames[-1]
    | (.cycles / 1000 | round) as $thousands
    | ((.["dram.read_bytes"] + .["dram.write_bytes"]) / $pixels * 10 | round / 10) as $bytes
    | "\($thousands)k cycles, \($bytes) bytes a pixel"' "$work/stats.json"
}

mkdir -p "$pictures"
"$scene" --list > "$folder/scenes.tsv"
cat > "$page" << END
# Gallery

Each scene is a trace in \`traces/\`: \`rastrum run NAME\`. The pictures and figures are of its second
frame, at $width×$height, in the TLM with the default config. Bytes are those that DRAM reads and writes.
A percentage is the share of the cycles that a unit's work takes at its peak rate
([method](scenes.md#the-limiting-unit)). \`./dev traces\` writes this page.

## Techniques

| Technique | Scene |
|---|---|
END
awk -F '\t' '{
  count = split($2, techniques, "; ")
  for (i = 1; i <= count; ++i) printf "| %s | [`%s`](#%s) |\n", techniques[i], $1, $1
}' "$folder/scenes.tsv" | sed -E 's/^\| an? /| /' | sort -f >> "$page"
printf '\n## Scenes\n' >> "$page"

for name in "${names[@]}"; do
  echo "$name"
  record_scene $width $height 2
  logged "$rastrum" run "$work/scene.rtrace" --level tlm --frames 1 --out "$work"
  cp "$work/scene.rtrace" "$root/traces/$name.rtrace"
  convert "$work/frame-0001.png" -alpha off -resize 75% -strip -quality 85 "$pictures/$name.jpg"
  stresses=$(awk -F '\t' -v name="$name" '$1 == name { print $3 }' "$folder/scenes.tsv")
  cost=$(describe_cost)
  limit=$(jq -r -f "$root/scripts/busiest_units.jq" "$work/stats.json")
  printf '\n### %s\n\n![%s](images/gallery/%s.jpg)\n\n%s\n\n%s. Limited by %s.\n' \
    "$name" "$name" "$name" "$stresses" "$cost" "$limit" >> "$page"
done
cut -f 1,2 "$folder/scenes.tsv" > "$root/traces/index.tsv"
cp "$page" "$root/docs/gallery.md"
