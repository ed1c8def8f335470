// From an uncompressed element to four channels of 32 bits.
#pragma once

#include "model/golden/format/channels.hpp"
#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// `unpack_channel` for the codings that give binary32 by arithmetic.
Ints unpack_to_float(const Channel& channel, Ints word);

HWY_INLINE Ints unpack_channel(const Channel& channel, const Element& element) {
  if (channel.coding == Coding::kMissing) return ints(channel.missing);
  const Ints word = element[channel.word];
  const auto stored = [&] { return field(word, channel.shift, channel.width); };
  if (channel.coding == Coding::kUnorm) return stored() * ints(channel.scale);
  switch (channel.coding) {
    case Coding::kSrgb: return hn::GatherIndex(IntTag{}, srgb_to_linear().data(), stored());
    case Coding::kUint: return stored();
    case Coding::kSint: return signed_field(word, channel.shift, channel.width);
    case Coding::kWord: return word;
    default: return unpack_to_float(channel, word);
  }
}

HWY_INLINE std::array<Ints, 4> unpack(arch::Format format, arch::Number number, bool srgb,
                                      const Element& element) {
  const Channels& channels = channels_of(format, number, srgb);
  return {unpack_channel(channels[0], element), unpack_channel(channels[1], element),
          unpack_channel(channels[2], element), unpack_channel(channels[3], element)};
}

}  // namespace rastrum::golden::texel
