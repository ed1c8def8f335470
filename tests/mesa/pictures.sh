# shellcheck shell=bash disable=SC2154
# How near two renderers' pictures are. They lie in $work, as RENDERER.png.

readonly enough_db=40

# Against softpipe or a second argument, over red, green and blue; 999 if they are the same.
psnr() {
  local ours=$work/$1.png reference=$work/${2-softpipe}.png
  logged test "$(identify -format %wx%h "$ours")" = "$(identify -format %wx%h "$reference")"
  convert "$ours" "$reference" -alpha off -metric MSE -compare -format '%[distortion]' info: |
    awk '{ printf "%.2f\n", ($1 > 0 ? -10 * log($1) / log(10) : 999) }'
}

# Whether a PSNR is high enough, or no lower than llvmpipe's.
is_match() {
  awk "BEGIN { exit !($1 >= $enough_db || $1 >= $2) }"
}
