// From a texel's word to the filter's channels. A channel of `precision` bits is a UNORM value at
// the top of 24 bits. Narrow fields are repeated up to 8 bits or more, which keeps their value.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/texture.hpp"

namespace rastrum::golden::texture {

inline constexpr int kChannelBits = 24;

struct Channel {
  std::int32_t shift = 0;
  std::int32_t mask = 0;  ///< Zero if the format lacks the channel.
  std::int32_t scale = 0;
  std::int32_t precision = 8;
  std::int32_t missing = 0;  ///< The value if the format lacks the channel.
  bool srgb = false;
};

using Channels = std::array<Channel, 4>;

const Channels& channels_of(arch::Format format, bool srgb);

/// The linear value of each sRGB code, as a channel of 16 bits.
const std::array<std::int32_t, 256>& srgb_to_linear();

}  // namespace rastrum::golden::texture
