// Where the elements of one slice (a face, a layer or a plane of a level) lie in each layout.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "model/arch/contract/config.hpp"
#include "model/arch/surface.hpp"

namespace rastrum::arch {

/// A level starts on a boundary of the longest cache line.
inline constexpr std::uint32_t kLevelAlignmentBytes = 256;

/// Elements along a side of `texels`, which is at least 1.
constexpr std::uint32_t side_elements(Format format, std::uint32_t texels) {
  return ((texels - 1) >> (is_compressed(format) ? 2 : 0)) + 1;
}

/// Of a row of elements in the linear layout: whole memory lines.
constexpr std::uint32_t linear_pitch_bytes(Format format, std::uint32_t width_texels) {
  const std::uint32_t bytes = side_elements(format, width_texels) * element_bytes(format);
  return (bytes + kLineBytes - 1) / kLineBytes * kLineBytes;
}

/// The Morton layout pads each side to a power of two; this is its logarithm.
constexpr unsigned morton_side_shift(Format format, std::uint32_t texels) {
  return std::bit_width(side_elements(format, texels) - 1);
}

/// Moves bit n of a 16-bit value to bit 2n.
constexpr std::uint32_t spread_bits(std::uint32_t value) {
  value = (value | value << 8) & 0x00ff00ff;
  value = (value | value << 4) & 0x0f0f0f0f;
  value = (value | value << 2) & 0x33333333;
  return (value | value << 1) & 0x55555555;
}

/// A multiple of the memory line, and the distance from one slice of a level to the next.
constexpr std::uint32_t slice_bytes(Layout layout, Format format, std::uint32_t width_texels,
                                    std::uint32_t height_texels) {
  switch (layout) {
    case Layout::kTiled: return TileShape(format).size_bytes(width_texels, height_texels);
    case Layout::kLinear:
      return linear_pitch_bytes(format, width_texels) * side_elements(format, height_texels);
    case Layout::kMorton: break;
  }
  const unsigned shift =
      morton_side_shift(format, width_texels) + morton_side_shift(format, height_texels);
  return std::max<std::uint32_t>(element_bytes(format) << shift, kLineBytes);
}

/// Of the element in column `x` and row `y`, both counted in elements, from the start of its slice.
/// Morton interleaves x (lowest) and y within squares of the shorter side, which follow one
/// another.
constexpr std::uint32_t element_offset_bytes(Layout layout, Format format,
                                             std::uint32_t width_texels,
                                             std::uint32_t height_texels, std::uint32_t x,
                                             std::uint32_t y) {
  switch (layout) {
    case Layout::kTiled: {
      const TileShape shape(format);
      return shape.offset_bytes(x, y, shape.tiles_per_row(width_texels));
    }
    case Layout::kLinear:
      return y * linear_pitch_bytes(format, width_texels) + x * element_bytes(format);
    case Layout::kMorton: break;
  }
  const unsigned side =
      std::min(morton_side_shift(format, width_texels), morton_side_shift(format, height_texels));
  const std::uint32_t within = (1U << side) - 1;
  const std::uint32_t square = (x | y) >> side;
  return (square << 2 * side | spread_bits(x & within) | spread_bits(y & within) << 1) *
         element_bytes(format);
}

}  // namespace rastrum::arch
