#!/usr/bin/env bash
# Runs piglit through `rastrum record`, beside Mesa's own drivers, and co-simulates the traces.
#
# usage: run.sh [--sample] FOLDER
#   FOLDER keeps each result as it comes, so a run that is stopped goes on where it was. Rastrum's
#   results are dropped when the program changes. --sample runs only the tests of sample.txt, which
#   must all pass and co-simulate. RASTRUM names the program (default: build/rastrum).
set -euo pipefail
export LC_ALL=C
here=$(dirname "$(realpath "$0")")

# Every test shares one X server.
[[ -n ${CONFORMANCE_DISPLAY-} ]] ||
  CONFORMANCE_DISPLAY=1 exec xvfb-run -a -s '-screen 0 1920x1200x24 -noreset' "$0" "$@"

sample=false
if [[ ${1-} == --sample ]]; then
  sample=true
  shift
fi
[[ $# -eq 1 && $1 != -* ]] || { sed -n 's/^# usage: /usage: /p' "$0" >&2 && exit 2; }
mkdir -p "$1/traces"
folder=$(realpath "$1")
RASTRUM=$(realpath "${RASTRUM:-$here/../../build/rastrum}")
PIGLIT_SOURCE_DIR=$(dirname "$(dpkg -L piglit | grep -m 1 '/piglit/generated_tests$')")
export RASTRUM PIGLIT_SOURCE_DIR PIGLIT_PLATFORM=glx LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=0
cd "$folder"

# Of the tests on the input, prints those whose result in a step matches a pattern.
with_result() {
  awk -F '\t' -v wanted="$2" 'FILENAME != "-" { result[$1] = $2; next } result[$1] ~ wanted' "$1.tsv" -
}

# Does a step for those of the tests on the input that have no result yet, or the given one.
step() {
  with_result "$1" "^${2-}\$" > "$1.todo"
  echo "$1: $(wc -l < "$1.todo") tests to run" >&2
  xargs -r -d '\n' -n 1 -P "$(nproc)" -a "$1.todo" "$here/run_test.sh" "$1" "$folder"
}

program=$(cat "$RASTRUM" "$here"/../../rtl/*.sv "$here"/../../rtl/*/*.sv | sha256sum)
[[ -f program && $(< program) == "$program" ]] || rm -f rastrum.tsv cosim.tsv
echo "$program" > program
touch reference.tsv rastrum.tsv cosim.tsv

if $sample; then
  "$here/select.sh" | awk -F '\t' 'FILENAME != "-" { wanted[$0]; next } $1 in wanted' \
    "$here/sample.txt" - > tests.tsv
  step rastrum < tests.tsv
  with_result rastrum '^pass$' < tests.tsv | step cosim
  ! grep -v -P '\tpass\t' rastrum.tsv cosim.tsv || exit 1
  wanted=$(grep -c -v '^#' "$here/sample.txt")
  echo "$(wc -l < cosim.tsv) of the sample's $wanted piglit tests pass and co-simulate"
  [[ $(wc -l < cosim.tsv) -eq $wanted ]]
  exit
fi

"$here/select.sh" > candidates.tsv
step reference < candidates.tsv
with_result reference '^pass$' < candidates.tsv > tests.tsv
step rastrum < tests.tsv
# The first of every four that pass, in each group.
with_result rastrum '^pass$' < tests.tsv | awk -F '\t' 'seen[$2]++ % 4 == 0' | step cosim
# A group whose chosen traces were all too large still gives its first.
awk -F '\t' 'FILENAME != "-" { done[$2]; next } !($2 in done) && seen[$2]++ == 0' \
  <(with_result cosim '^pass$' < tests.tsv) - < <(with_result cosim '^large$' < tests.tsv) |
  MOST_COSIM_CYCLES=1000000000 step cosim large
awk -F '\t' -f "$here/report.awk" "$here/known_failures.tsv" rastrum.tsv cosim.tsv tests.tsv
