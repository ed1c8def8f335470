#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/arch/level.hpp"

namespace rastrum::sim {

enum class LevelKind { kGolden, kTlm, kRtl };

struct LevelChoice {
  LevelKind kind = LevelKind::kRtl;
  std::vector<std::string> rtl_units;  ///< These run as RTL inside the TLM.

  /// "golden", "tlm", "rtl" or "tlm+rtl".
  std::string name() const;
};

/// Builds the RTL that it needs. Throws InputError for a unit that does not exist.
std::unique_ptr<arch::Level> make_level(const LevelChoice& choice, const arch::Config& config);

}  // namespace rastrum::sim
