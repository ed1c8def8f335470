// Puts the RTL of the default config into the cache, so that the first run does not wait for it.
#include <fmt/core.h>

#include "sim/rtl/rtl_gpu.hpp"

int main() try { const rastrum::sim::RtlGpu gpu; } catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
