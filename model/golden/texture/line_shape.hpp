#pragma once

#include <cstdint>

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/config.hpp"

namespace rastrum::golden::texture {

/// How the texels of one format fall into memory and into cache lines. Shifts are logarithms.
struct LineShape {
  LineShape() = default;
  LineShape(const arch::Config& config, arch::Format format, bool is_buffer);

  arch::Layout layout = arch::Layout::kTiled;
  bool in_order = false;  ///< The lines form no grid.
  bool decoded = false;
  bool halved = false;  ///< A decoded block takes two lines.
  std::int32_t element_shift = 0;
  std::int32_t block_shift = 0;
  /// Elements of a tile. The linear layout is the tiled one, with tiles that are one element high.
  std::int32_t width_shift = 0;
  std::int32_t height_shift = 0;
  std::int32_t span_shift = 0;    ///< Bytes of memory behind a line.
  std::int32_t column_shift = 0;  ///< Texels of a line.
  std::int32_t row_shift = 0;
};

}  // namespace rastrum::golden::texture
