#pragma once

#include <string>
#include <vector>

#include "model/arch/reflection.hpp"

namespace rastrum::sim {

/// A module to simulate, and the members of its Verilated class that the harness needs.
struct Design {
  std::string top;
  std::vector<std::string> pins;
};

/// The path of the shared library for this design and config, built first if the cache lacks it.
/// The cache is keyed on the content of every source. RASTRUM_RTL names a folder to use in place of
/// rtl/.
std::string build_rtl(const Design& design, const arch::Config& config);

}  // namespace rastrum::sim
