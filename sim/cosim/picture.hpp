#pragma once

#include <cstdint>
#include <vector>

namespace rastrum::sim {

/// RGBA8, in the order of the rows in memory.
struct Picture {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;
};

}  // namespace rastrum::sim
