// Which lines a probe looks up.
#pragma once

#include "model/golden/texture/address.hpp"
#include "model/golden/texture/texture_cache.hpp"

namespace rastrum::golden::texture {

HWY_INLINE std::uint32_t mask_bits(LaneMask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(IntTag{}, mask, bytes.data());
  return bytes[0] | bytes[1] << 8;
}

/// Moves each quad's four bits to the bottom of its own 16.
constexpr std::uint64_t spread_quads(std::uint64_t bits) {
  bits = (bits | bits << 24) & 0x000000ff000000ff;
  return (bits | bits << 12) & 0x000f000f000f000f;
}

/// `lanes` take part in the probe. Texels on the border need no line.
HWY_INLINE void list_lines(const Probe& probe, LaneMask lanes, const TextureCache& cache,
                           ProbeLines& list) {
  std::array<Ints, 4> keys;
  list.lanes = mask_bits(lanes);
  list.firsts = 0;
#pragma GCC unroll 4
  for (std::size_t index = 0; index < 4; ++index) {
    const Corner& corner = probe.corners[index];
    LaneMask first = hn::AndNot(corner.on_border, lanes);
    const Ints key = hn::ShiftLeft<2>(corner.line) | (corner.set & ints(cache.bank_mask()));
    keys[index] = hn::IfThenElse(first, key, ints(-1));
    const auto unlike = [&](Ints other) { first = hn::And(first, key != other); };
#pragma GCC unroll 4
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      unlike(keys[earlier]);
      unlike(hn::Shuffle0321(keys[earlier]));
      unlike(hn::Shuffle1032(keys[earlier]));
      unlike(hn::Shuffle2103(keys[earlier]));
    }
    unlike(hn::CombineShiftRightLanes<3>(IntTag{}, keys[index], ints(-1)));
    unlike(hn::CombineShiftRightLanes<2>(IntTag{}, keys[index], ints(-1)));
    unlike(hn::CombineShiftRightLanes<1>(IntTag{}, keys[index], ints(-1)));
    hn::Store(key, IntTag{}, list.keys[index].data());
    hn::Store(corner.set & ints(cache.set_mask()), IntTag{}, list.sets[index].data());
    list.firsts |= spread_quads(mask_bits(first)) << 4 * index;
  }
}

}  // namespace rastrum::golden::texture
