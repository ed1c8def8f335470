// Which lines the codecs of rtl/pixel_cache/line_codec_pkg.sv can store in half their size.
#pragma once

#include <array>
#include <bit>

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/pixel_cache.hpp"

namespace rastrum::golden {

using LineWords = std::array<std::uint32_t, arch::kLineWords>;

/// Zero if the low `width` bits of `value`, as a signed number, need no more than `bits`.
constexpr std::uint32_t excess(std::uint32_t value, unsigned bits, unsigned width) {
  return (value + (1U << (bits - 1))) << (32 - width) >> (32 - width + bits);
}

/// 4×4 words: slopes of 21 bits, and 14 bits from the plane.
inline bool fits_plane(const LineWords& words) {
  const std::uint32_t per_x = words[1] - words[0];
  const std::uint32_t per_y = words[4] - words[0];
  std::uint32_t over = excess(per_x, 21, 32) | excess(per_y, 21, 32);
  for (std::uint32_t i = 0; i < words.size(); ++i) {
    over |= excess(words[i] - (words[0] + i % 4 * per_x + i / 4 * per_y), 14, 32);
  }
  return over == 0;
}

/// 8×4 half-words: any slope in x, 14 bits of slope in y, and 7 bits from the plane.
inline bool fits_narrow_plane(const LineWords& words) {
  const auto depths = std::bit_cast<std::array<std::uint16_t, 2 * arch::kLineWords>>(words);
  const std::uint32_t per_x = depths[1] - depths[0];
  const std::uint32_t per_y = depths[8] - depths[0];
  std::uint32_t over = excess(per_y, 14, 16);
  for (std::uint32_t i = 0; i < depths.size(); ++i) {
    over |= excess(depths[i] - (depths[0] + i % 8 * per_x + i / 8 * per_y), 7, 16);
  }
  return over == 0;
}

/// From the first pixel: 5 bits of green, 3 of alpha, and 3 by which red and blue move otherwise
/// than green.
inline bool fits_deltas(const LineWords& words) {
  std::uint32_t over = 0;
  for (const std::uint32_t word : words) {
    const auto delta = [&](unsigned shift) { return (word >> shift) - (words[0] >> shift); };
    over |= excess(delta(8), 5, 8) | excess(delta(24), 3, 8) | excess(delta(0) - delta(8), 3, 8) |
            excess(delta(16) - delta(8), 3, 8);
  }
  return over == 0;
}

inline bool fits_half(arch::LineCodec codec, bool narrow, const LineWords& words) {
  switch (codec) {
    case arch::LineCodec::kPlane: return narrow ? fits_narrow_plane(words) : fits_plane(words);
    case arch::LineCodec::kDeltas: return fits_deltas(words);
    default: return false;
  }
}

}  // namespace rastrum::golden
