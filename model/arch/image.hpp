#pragma once

#include <cstdint>
#include <vector>

namespace rastrum::arch {

/// RGBA8, row by row.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<std::uint8_t> rgba;
};

}  // namespace rastrum::arch
