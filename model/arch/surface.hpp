// The tiled layout. An element is a texel, or a 4×4 block of a compressed format. One tile fills
// one line and holds its elements row by row; a surface holds its tiles row by row.
#pragma once

#include <bit>

#include "model/arch/contract/common.hpp"

namespace rastrum::arch {

constexpr bool is_compressed(Format format) { return format >= Format::kBc1Rgb; }

constexpr std::uint32_t element_bytes(Format format) {
  switch (format) {
    case Format::kR8: return 1;
    case Format::kR8g8:
    case Format::kB5g6r5:
    case Format::kB5g5r5a1:
    case Format::kB4g4r4a4:
    case Format::kR16:
    case Format::kZ16: return 2;
    case Format::kNone:
    case Format::kR8g8b8a8:
    case Format::kB8g8r8a8:
    case Format::kR10g10b10a2:
    case Format::kR11g11b10:
    case Format::kR9g9b9e5:
    case Format::kR16g16:
    case Format::kR32:
    case Format::kZ24s8: return 4;
    case Format::kR16g16b16a16:
    case Format::kR32g32:
    case Format::kBc4:
    case Format::kEtc2Rgba1:
    case Format::kEacR11:
    case Format::kBc1Rgb:
    case Format::kBc1Rgba:
    case Format::kEtc1: return 8;
    case Format::kR32g32b32a32:
    case Format::kBc5:
    case Format::kBc6h:
    case Format::kBc7:
    case Format::kEtc2Rgba:
    case Format::kEacRg11:
    case Format::kBc2:
    case Format::kBc3: return 16;
  }
  return 4;
}

/// Tiles are 8×8, 8×4, 4×4, 4×2 and 2×2 elements, for elements of 1, 2, 4, 8 and 16 bytes.
struct TileShape {
  unsigned element_shift;  ///< All four are base-2 logarithms.
  unsigned width_shift;
  unsigned height_shift;
  unsigned block_shift;  ///< From texels to elements.

  constexpr explicit TileShape(Format format)
      : element_shift(std::countr_zero(element_bytes(format))),
        width_shift((7 - element_shift) / 2),
        height_shift((6 - element_shift) / 2),
        block_shift(is_compressed(format) ? 2 : 0) {}

  constexpr std::uint32_t tiles_per_row(std::uint32_t width_texels) const {
    return ((width_texels - 1) >> (block_shift + width_shift)) + 1;
  }
  constexpr std::uint32_t tile_rows(std::uint32_t height_texels) const {
    return ((height_texels - 1) >> (block_shift + height_shift)) + 1;
  }
  /// Of one level of one face.
  constexpr std::uint32_t size_bytes(std::uint32_t width_texels,
                                     std::uint32_t height_texels) const {
    return tiles_per_row(width_texels) * tile_rows(height_texels) * kLineBytes;
  }
  /// Of the element in column `x` and row `y`, from the start of the surface.
  constexpr std::uint32_t offset_bytes(std::uint32_t x, std::uint32_t y,
                                       std::uint32_t row_tiles) const {
    const std::uint32_t tile = (y >> height_shift) * row_tiles + (x >> width_shift);
    const std::uint32_t row = y & ((1U << height_shift) - 1);
    const std::uint32_t column = x & ((1U << width_shift) - 1);
    return tile * kLineBytes + ((row << width_shift | column) << element_shift);
  }
};

}  // namespace rastrum::arch
