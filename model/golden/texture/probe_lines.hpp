// Which lines a probe looks up.
#pragma once

#include "model/golden/texture/probe.hpp"

namespace rastrum::golden::texture {

inline constexpr std::uint32_t kMaxBanks = 8;

/// The texels of one probe of up to four quads: by corner, then quad, then lane.
struct ProbeLines {
  /// The line's address, which is a multiple of kMaxBanks, plus its bank.
  alignas(64) std::array<std::array<std::int32_t, 16>, 4> keys;
  alignas(64) std::array<std::array<std::int32_t, 16>, 4> sets;
  /// Bit 16 × quad + 4 × corner + lane marks the first texel of a hardware probe to need its line.
  std::uint64_t firsts;
  std::uint64_t kind;  ///< The top of a decoded line's tag; otherwise zero.
  std::uint8_t sampler;
};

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

/// `ProbeLines::firsts`, for hardware that takes `lanes` lanes of a quad at a time.
HWY_INLINE std::uint64_t find_firsts(const Probe& probe, const std::array<Ints, 4>& keys,
                                     std::uint32_t lanes) {
  const Ints none = ints(-1);
  const auto wanted = each<4>(
      [&](std::size_t i) { return hn::IfThenElse(probe.corners[i].wanted, keys[i], none); });
  std::uint64_t firsts = 0;
#pragma GCC unroll 4
  for (std::size_t corner = 0; corner < 4; ++corner) {
    LaneMask first = probe.corners[corner].wanted;
    const auto unlike = [&](Ints other) { first = hn::And(first, keys[corner] != other); };
#pragma GCC unroll 4
    for (std::size_t earlier = 0; earlier < corner; ++earlier) {
      unlike(wanted[earlier]);
      if (lanes >= 2) unlike(hn::Shuffle2301(wanted[earlier]));
      if (lanes < 4) continue;
      unlike(hn::Shuffle1032(wanted[earlier]));
      unlike(hn::Shuffle0123(wanted[earlier]));
    }
    if (lanes == 4) {
      unlike(hn::CombineShiftRightLanes<3>(IntTag{}, wanted[corner], none));
      unlike(hn::CombineShiftRightLanes<2>(IntTag{}, wanted[corner], none));
      unlike(hn::CombineShiftRightLanes<1>(IntTag{}, wanted[corner], none));
    } else if (lanes == 2) {
      unlike(hn::OddEven(hn::Shuffle2301(wanted[corner]), none));
    }
    firsts |= spread_quads(mask_bits(first)) << 4 * corner;
  }
  return firsts;
}

}  // namespace rastrum::golden::texture
