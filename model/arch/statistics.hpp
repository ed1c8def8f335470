#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace rastrum::arch {

/// Counters by the names that stats.json gives them.
using Statistics = std::map<std::string, std::uint64_t>;

inline void add(Statistics& total, const Statistics& part) {
  for (const auto& [name, count] : part) total[name] += count;
}

}  // namespace rastrum::arch
