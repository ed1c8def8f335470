#!/usr/bin/env bash
# usage: run_test.sh reference|rastrum|cosim FOLDER LINE
# Does one step for the test that a LINE of select.sh describes, and appends its name, its result
# and the cause of a failure to FOLDER/STEP.tsv.
set -uo pipefail
# About 10 s of RTL. A few tests take a hundred times as much.
readonly most_cosim_cycles=${MOST_COSIM_CYCLES:-2000000}
step=$1 folder=$2 output=
IFS=$'\t' read -r name _ reference command <<< "$3"
read -r -a words <<< "$command"
words[0]=$PIGLIT_SOURCE_DIR/bin/${words[0]}
id=$(md5sum <<< "$name")
trace=$folder/traces/${id%% *}.rtrace

case $step in
  reference)
    output=$(ulimit -t 120 && GALLIUM_DRIVER=$reference timeout 900 "${words[@]}" 2>&1)
    ;;
  rastrum)
    rm -f "$trace"
    output=$(timeout -k 5 900 "$RASTRUM" record -o "$trace" -- "${words[@]}" 2>&1)
    ;;
  cosim)
    "$RASTRUM" run "$trace" --level golden --no-images --out "$trace.out" > /dev/null 2>&1
    # Golden has no time, so this is a rough estimate from its counters.
    cycles=$(jq '.totals | .["rasterizer.quads"] + 500 * .["command_processor.barriers"]
      + 4 * ([to_entries[] | select(.key | endswith(".instructions")).value] | add)' \
      "$trace.out/stats.json")
    ((cycles > most_cosim_cycles)) ||
      output=$(timeout 900 "$RASTRUM" cosim "$trace" --no-images --out "$trace.out" 2>&1)
    ;;
esac
status=$?

result=fail
verdict='PIGLIT: \{"result": "([a-z]+)"'
[[ $output =~ $verdict ]] && result=${BASH_REMATCH[1]}
if [[ $step == cosim ]]; then
  rm -rf "$trace.out"
  ((status != 0)) || result=pass
  ((cycles <= most_cosim_cycles)) || result=large
elif [[ $result == pass && $output == *'never drew anything'* ]]; then
  result=nodraw
elif [[ $result == pass && ($status -ne 0 || $output == *'" : "fail"'*) ]]; then
  result=fail
fi
((status != 124)) || result=hang
((status < 128)) || result=crash

cause=
if [[ $result != pass && $result != nodraw ]]; then
  cause=$(grep -a -v -E '^PIGLIT|^rastrum: .*(holds frames [0-9.]*$|never drew)' <<< "$output" | tail -n 8)
fi
printf '%s\t%s\t%.300s\n' "$name" "$result" "${cause//[$'\t\n']/ }" >> "$folder/$step.tsv"
