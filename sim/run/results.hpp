#pragma once

#include <string>
#include <vector>

#include "model/arch/contract/config.hpp"
#include "model/arch/statistics.hpp"

namespace rastrum::sim {

/// What a run measured.
struct Results {
  std::string trace_path;
  std::uint64_t trace_hash = 0;
  std::string level;
  std::vector<std::string> rtl_units;
  arch::Config config;
  std::uint64_t first_frame = 0;
  std::vector<arch::Statistics> frames;
  arch::Statistics compared;  ///< By unit, after a co-simulation.

  arch::Statistics totals() const;
};

/// The text of stats.json.
std::string to_json(const Results& results);
/// A few lines for the terminal.
std::string summarize(const Results& results);

}  // namespace rastrum::sim
