# Turns lines of "workload renderer seconds" into the speed table. Exits 1 if a first target is missed.

BEGIN {
  renderers = split("softpipe llvmpipe golden tlm rtl", renderer)
  split("golden fill 1 0.25,golden grid 2 0.5,golden real 2 0.5," \
        "tlm fill 4 1,tlm grid 8 2,tlm real 8 2,rtl fill 40 9,rtl grid 100 40,rtl real 100 40", targets, ",")
}

{
  if (!(($1, "any") in seconds)) workload[++workloads] = $1
  seconds[$1, "any"] = seconds[$1, $2] = $3
}

function verdict(value, limit) {
  if (value > 0 && value <= limit) return "met"
  return "MISSED"
}

function limit_row(label, value, limit) {
  printf "%-44s %8.2f %7s  %s\n", label, value, limit, verdict(value, limit)
}

END {
  for (r = 1; r <= renderers; r++) {
    logs = 0
    for (w = 3; w <= workloads; w++) logs += log(seconds[workload[w], renderer[r]])
    seconds["real", renderer[r]] = exp(logs / (workloads - 2))
  }
  workload[++workloads] = "real"

  printf "CPU seconds a frame at 640x480 (real: the geometric mean of the programs)\n%-20s", ""
  for (r = 1; r <= renderers; r++) printf " %9s", renderer[r]
  for (w = 1; w <= workloads; w++) {
    printf "\n%-20s", workload[w]
    for (r = 1; r <= renderers; r++) printf " %9.4f", seconds[workload[w], renderer[r]]
  }

  printf "\n\nMultiples of softpipe's time\n%-7s %-9s %9s %6s %-7s %6s\n", "level", "workload", "measured", "first", "", "goal"
  for (t = 1; t in targets; t++) {
    split(targets[t], target)
    ratio = seconds[target[2], target[1]] / seconds[target[2], "softpipe"]
    printf "%-7s %-9s %9.2f %6s %-7s %6s %s\n", target[1], target[2], ratio,
      target[3], verdict(ratio, target[3]), target[4], verdict(ratio, target[4])
    if (verdict(ratio, target[3]) != "met") status = 1
  }

  printf "\n%-44s %8s %7s\n", "", "measured", "limit"
  for (w = 1; w <= 2; w++) {
    name = workload[w]
    levels = seconds[name, "golden"] + seconds[name, "tlm"] + seconds[name, "rtl"]
    limit_row("cosim / its three levels, " name, seconds[name, "cosim"] / levels, 1.2)
    limit_row("record, with the program / golden, " name, seconds[name, "record"] / seconds[name, "golden"], 1.5)
  }
  limit_row("seconds to a bundled trace's first TLM frame", first_frame, 0.3)
  exit status
}
