#pragma once

#include <string>
#include <vector>

#include "sim/run/results.hpp"

namespace rastrum::sim {

struct RunOptions {
  std::string trace;
  bool cosim = false;
  std::string level;  ///< Empty for the default: the TLM, or in a co-simulation the RTL.
  std::vector<std::string> rtl_units;
  std::string config = "default";
  std::vector<std::string> settings;
  std::string frames = "0..last";
  std::string out = "out";
  bool no_images = false;
};

/// Replays a trace, and writes its frames and stats.json. Earlier frames than those asked for go
/// through the golden model.
Results run(const RunOptions& options);

}  // namespace rastrum::sim
