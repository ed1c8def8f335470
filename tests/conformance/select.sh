#!/usr/bin/env bash
# Prints the candidates among piglit's tests: name, group, reference driver and command, with tabs.
#
# The rule. A test counts if
#   1. it is in piglit's `quick` profile, in a group of groups.txt;
#   2. it draws: it is no parser test, nor a shader script without a `draw` line, nor a program that
#      passes on Rastrum without sending it a draw, a clear or a blit;
#   3. its reference passes it within 120 s of CPU time. That is llvmpipe if its name speaks of
#      multisampling, and otherwise softpipe.
# Any result but `pass` on Rastrum is then a failure, a skip included.
set -euo pipefail

piglit print-cmd quick --format '{name}	{command}' 2> /dev/null | awk -F '\t' -v OFS='\t' '
  function draws(script,  line, found) {
    while ((getline line < script) > 0) if (line ~ /^[ \t]*draw /) found = 1
    close(script)
    return found
  }
  NR == FNR { wanted[$0]; next }
  {
    split($1, path, "@")
    group = path[1] == "spec" ? path[2] : path[1]
    split($2, words, " ")
    if (!(group in wanted) || words[1] ~ /parsertest/) next
    if (words[2] ~ /\.shader_test$/ && !draws(words[2])) next
    sub(/^[^ ]*\//, "", $2)
    print $1, group, $1 ~ /multisample|samples=|msaa|2dms/ ? "llvmpipe" : "softpipe", $2
  }' "$(dirname "$0")/groups.txt" - | LC_ALL=C sort
