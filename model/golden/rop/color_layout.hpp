// Where a colour target keeps red, green, blue and alpha, and how they are coded.
#pragma once

#include "model/arch/contract/rop.hpp"
#include "model/golden/format/channels.hpp"
#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden {

inline constexpr std::size_t kAlphaChannel = 3;

struct ColorLayout {
  ColorLayout(arch::Format format, const arch::ColorRule& rule);

  bool is_integer() const { return number == arch::Number::kUint || number == arch::Number::kSint; }
  bool writes(std::size_t channel) const { return (written >> channel & 1) != 0; }

  texel::Channels channels{};                 ///< One that is not stored has no width.
  std::array<std::uint32_t, 4> write_bits{};  ///< Of each word of an element.
  arch::Number number;
  std::uint8_t written = 0;  ///< The channels that are stored, and under the mask.
  bool is_small;             ///< Linear UNORM of at most 8 bits, which blends in fixed point.
};

/// From floats, or from the integers of an integer target, to the low bits of each lane.
Uint4 encode_channel(const texel::Channel& channel, Uint4 value);

/// To floats, from the words of four pixels that hold a channel which is not an integer.
Float4 decode_channel(const texel::Channel& channel, Uint4 words);

}  // namespace rastrum::golden
