#!/usr/bin/env bash
# Lints the whole GPU, in its default config.
set -euo pipefail
source scripts/rtl_sources.sh

mapfile -t sources < <(rtl_sources)
verilator --lint-only -Wall --assert --top-module rastrum_gpu "${sources[@]}"
