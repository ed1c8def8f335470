// From memory to texels, and from texels to channels.
#pragma once

#include "model/arch/memory.hpp"
#include "model/golden/texture/address.hpp"
#include "model/golden/texture/blocks.hpp"
#include "model/golden/texture/channels.hpp"

namespace rastrum::golden::texture {

/// The device's memory as whole lines. Those past its end read as zero.
class Lines {
 public:
  explicit Lines(const arch::Memory& memory) : count_(memory.size() / arch::kLineBytes) {
    if (count_ > 0) words_ = reinterpret_cast<const std::int32_t*>(memory.view(0, 1).data());
  }

  /// The word that holds the start of the corner's element, or a later one.
  HWY_INLINE Ints word(const Corner& corner, int later = 0) const {
    const LaneMask exists = corner.line < ints(count_);
    const Ints index =
        hn::ShiftLeft<kLineShift - 2>(corner.line) + hn::ShiftRight<2>(corner.offset);
    return hn::IfThenElseZero(
        exists, hn::GatherIndex(IntTag{}, words_ + later, hn::IfThenElseZero(exists, index)));
  }

 private:
  static constexpr std::array<std::int32_t, arch::kLineWords> kZeros{};

  const std::int32_t* words_ = kZeros.data();
  std::int32_t count_;
};

inline Ints fetch_compressed(const Lines& lines, arch::Format format, const Corner& corner) {
  const Ints low = lines.word(corner);
  const Ints high = lines.word(corner, 1);
  if (format == arch::Format::kEtc1) return decode_etc1(low, high, corner.in_block);
  if (arch::element_bytes(format) == 8) return decode_bc_color(low, high, corner.in_block, true);
  const Ints color =
      decode_bc_color(lines.word(corner, 2), lines.word(corner, 3), corner.in_block, false);
  const Ints alpha = format == arch::Format::kBc2 ? decode_bc2_alpha(low, high, corner.in_block)
                                                  : decode_bc3_alpha(low, high, corner.in_block);
  return (color & ints(0xffffff)) | hn::ShiftLeft<24>(alpha);
}

/// The texel, in the low bits of a word.
HWY_INLINE Ints fetch_texel(const Lines& lines, arch::Format format, const Corner& corner) {
  if (arch::is_compressed(format)) return fetch_compressed(lines, format, Corner(corner));
  if (arch::element_bytes(format) == 4) return lines.word(corner);
  return lines.word(corner) >> hn::ShiftLeft<3>(corner.offset & ints(3));
}

HWY_INLINE Ints unpack_channel(const Channel& channel, Ints texel) {
  const Ints stored = (texel >> ints(channel.shift)) & ints(channel.mask);
  if (channel.srgb) return hn::GatherIndex(IntTag{}, srgb_to_linear().data(), stored);
  return (stored * ints(channel.scale)) | ints(channel.missing);
}

inline std::int32_t border_channel(const Channel& channel, float border) {
  return fp::to_unorm(border, channel.precision) << (kChannelBits - channel.precision);
}

}  // namespace rastrum::golden::texture
