// From texels to channels.
#pragma once

#include "model/golden/texture/address.hpp"
#include "model/golden/texture/channels.hpp"

namespace rastrum::golden::texture {

HWY_INLINE Ints unpack_channel(const Channel& channel, Ints texel) {
  const Ints stored = (texel >> ints(channel.shift)) & ints(channel.mask);
  if (channel.srgb) return hn::GatherIndex(IntTag{}, srgb_to_linear().data(), stored);
  return (stored * ints(channel.scale)) | ints(channel.missing);
}

inline std::int32_t border_channel(const Channel& channel, float border) {
  return fp::to_unorm(border, channel.precision) << (kChannelBits - channel.precision);
}

}  // namespace rastrum::golden::texture
