# Prints the counts by group, and fails on a target that is missed or a failure without a cause.
# The files are known_failures.tsv, rastrum.tsv, cosim.tsv and tests.tsv.

function is_known(name,  pattern) {
  for (pattern in known) if (name ~ "^(" pattern ")$") return used[pattern] = 1
  return 0
}

function complain(text) { complaints = complaints text "\n" }

function row(group, least_percent,  percent) {
  percent = 100 * passed[group] / tests[group]
  printf "| %s | %d | %d | %.1f%% | %d |\n", group, tests[group], passed[group], percent, agreed[group]
  if (percent < least_percent) complain(group ": under " least_percent "%")
  if (!agreed[group]) complain(group ": no trace was co-simulated")
}

FILENAME ~ /known_failures/ { if (NF == 2) known[$1]; next }
FILENAME == "rastrum.tsv" { result[$1] = $2; cause[$1] = $3; next }
FILENAME == "cosim.tsv" { cosim[$1] = $2; cosim_cause[$1] = $3; next }
result[$1] == "nodraw" { next }

{
  if (!($2 in tests)) groups[++group_count] = $2
  for (i = 0; i < 2; ++i) {
    group = i ? $2 : "all"
    ++tests[group]
    passed[group] += result[$1] == "pass"
    agreed[group] += cosim[$1] == "pass"
  }
  if (result[$1] ~ /crash|hang/ || (result[$1] != "pass" && !is_known($1)))
    complain($1 ": " result[$1] ": " cause[$1])
  if (cosim[$1] == "large") ++large
  else if (cosim[$1] != "" && cosim[$1] != "pass") complain($1 ": cosim: " cosim_cause[$1])
}

END {
  print "| Group | Tests | Pass | | Co-simulated |\n|---|---|---|---|---|"
  for (i = 1; i <= group_count; ++i) row(groups[i], 90)
  row("all", 98)
  printf "\n%d more traces were chosen for cosim, but are too large.\n", large
  for (pattern in known) if (!(pattern in used)) complain(pattern ": listed, but does not fail")
  printf "%s", complaints > "/dev/stderr"
  exit complaints != ""
}
