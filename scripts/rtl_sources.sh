# shellcheck shell=bash
# Prints every SystemVerilog file of the GPU, each package after those that it uses.
rtl_sources() {
  local package used packages=(build/generated/rtl/*_pkg.sv rtl/*/*_pkg.sv)
  for package in "${packages[@]}"; do
    for used in "${packages[@]}"; do
      if [[ $used == "$package" ]] || grep -q "\<$(basename "$used" .sv)::" "$package"; then
        echo "$used $package"
      fi
    done
  done | tsort
  find rtl build/generated/rtl -name '*.sv' ! -name '*_pkg.sv' | sort
}
