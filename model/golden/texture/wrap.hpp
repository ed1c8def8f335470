// Along one axis: from a position to two texels and the fraction between them.
#pragma once

#include "model/golden/texture/level_of_detail.hpp"

namespace rastrum::golden::texture {

/// They are the same texel if the second has no weight, so a weight of zero lets nothing in.
struct Neighbours {
  std::array<Ints, 2> texel;
  std::array<LaneMask, 2> outside;  ///< The border, if the wrap has one.
  Ints fraction;
};

/// In 256ths of a texel, from the first texel's centre if the filter is linear.
HWY_INLINE Ints scale_position(const auto& plan, std::size_t axis, Ints position, Ints size,
                               LaneMask linear) {
  if (plan.fetches() || (axis == 2 && !plan.volume())) {
    return hn::ShiftLeft<kFractionBits>(position + ints(plan.offset(axis)));
  }
  const arch::Wrap wrap = plan.wraps[axis];
  if (repeats(wrap)) {
    position = position & ints((wrap == arch::Wrap::kRepeat ? 1 : 2) * kPositionOne - 1);
  }
  // A nearest fetch looks one step ahead, so that k / size finds texel k however it was rounded.
  position = hn::IfThenElse(linear, position, position + ints(1));
  const Ints scale = plan.counts_texels() ? ints(arch::kMaxSurfaceSize) : size;
  const Ints half = hn::IfThenElseZero(linear, ints(kFractionOne / 2));
  Ints place = hn::ShiftRight<16>(position) * scale + ints(plan.offset(axis) * kFractionOne) +
               hn::ShiftRight<16>((position & ints(0xffff)) * scale + hn::ShiftLeft<8>(half));
  if (!plan.kCommon && (wrap == arch::Wrap::kClamp || wrap == arch::Wrap::kMirrorClamp)) {
    const Ints end = hn::ShiftLeft<kFractionBits>(size);
    place = clamp(place, wrap == arch::Wrap::kClamp ? ints(0) : hn::Neg(end), end);
  }
  return hn::IfThenElse(linear, place - half, place & ints(-kFractionOne));
}

/// Without an offset or a cubic filter, `i` is `near`: no more than one texel outside.
HWY_INLINE Ints modulo(Ints i, Ints period, bool near) {
  do {
    i = i + hn::IfThenElseZero(i < ints(0), period) - hn::IfThenZeroElse(i < period, period);
  } while (!near && any(hn::Or(i < ints(0), hn::Not(i < period))));
  return i;
}

HWY_INLINE Neighbours find_neighbours(const auto& plan, std::size_t axis, Ints place, Ints size,
                                      LaneMask linear) {
  using enum arch::Wrap;
  const arch::Wrap wrap = plan.wraps[axis];
  const Ints fraction = place & ints(kFractionOne - 1);
  const Ints first = hn::ShiftRight<kFractionBits>(place);
  const Ints last = size - ints(1);
  const bool near = plan.offset(axis) == 0 && !plan.may_be_cubic();
  std::array texel{first, first + hn::Min(fraction, ints(1))};
  std::array outside{no_lanes(), no_lanes()};
#pragma GCC unroll 2
  for (std::size_t side = 0; side < 2; ++side) {
    Ints& i = texel[side];
    if (wrap == kRepeat) {
      i = modulo(i, size, near);
    } else if (wrap == kMirroredRepeat) {
      i = modulo(i, size + size, near);
      i = hn::Min(i, size + last - i);
    } else {
      if (wrap >= kMirrorClampToEdge) i = i ^ hn::BroadcastSignBit(i);
      const Ints inside = clamp(i, ints(0), last);
      if (!plan.kCommon && has_border(wrap)) outside[side] = inside != i;
      if (wrap == kClamp || wrap == kMirrorClamp) outside[side] = hn::And(outside[side], linear);
      i = inside;
    }
  }
  return {texel, outside, fraction};
}

/// A cubic B-spline's four weights are positive, so two linear fetches make them. By fraction: the
/// fraction of the first fetch (bits 16 and up), of the second (8 to 15), and the second's weight.
inline constexpr auto kSpline = [] {
  std::array<std::int32_t, kFractionOne> table{};
  const auto ratio = [](std::int64_t part, std::int64_t whole) {
    return static_cast<std::int32_t>((part * kFractionOne + whole / 2) / whole);
  };
  for (std::int64_t t = 0; t < kFractionOne; ++t) {
    const std::int64_t u = kFractionOne - t;
    const std::int64_t total = 6 << 3 * kFractionBits;
    const std::int64_t second = total * 2 / 3 - 3 * t * t * (kFractionOne + u);
    const std::int64_t pair = u * u * u + second;
    table[t] = ratio(second, pair) << 16 | ratio(t * t * t, total - pair) << 8 |
               ratio(total - pair, total);
  }
  return table;
}();

/// Moves the `cubic` lanes to one of their two linear fetches, and gives the second's weight.
HWY_INLINE Ints take_spline_part(Ints& place, LaneMask cubic, bool second) {
  const Ints entry = hn::GatherIndex(IntTag{}, kSpline.data(), place & ints(kFractionOne - 1));
  const Ints move = second ? (hn::ShiftRight<8>(entry) & ints(0xff)) + ints(kFractionOne)
                           : hn::ShiftRight<16>(entry) - ints(kFractionOne);
  place = hn::IfThenElse(cubic, (place & ints(-kFractionOne)) + move, place);
  return hn::IfThenElseZero(cubic, entry & ints(0xff));
}

}  // namespace rastrum::golden::texture
