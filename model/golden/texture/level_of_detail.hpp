// How large a pixel is on the texture: its level of detail, and the taps along its major axis.
#pragma once

#include "model/golden/texture/coordinates.hpp"

namespace rastrum::golden::texture {

/// Levels of detail and sub-texel fractions count 256ths.
inline constexpr int kFractionBits = 8;
inline constexpr std::int32_t kFractionOne = 1 << kFractionBits;
static_assert(kFractionBits == arch::kLodFractionBits);

/// The weights of a lane's probes add up to exactly one.
inline constexpr int kProbeWeightBits = 15;
inline constexpr std::int32_t kProbeWeightOne = 1 << kProbeWeightBits;

inline constexpr int kMaxTaps = 16;

struct Detail {
  Ints lod;
  Ints taps;
  Ints tap_weight;                ///< Of each but the first, which takes the rest.
  std::array<Ints, 2> half_step;  ///< Half of the way from one tap to the next, as a position.
};

/// log2 of a float's magnitude bits, in 256ths: m + m (1 - m) (0.4229 - 0.1592 m) for a fraction m.
HWY_INLINE Ints fixed_log2(Ints bits) {
  const Ints m = hn::ShiftRight<11>(bits) & ints(0xfff);
  const Ints arc = hn::ShiftRight<12>(m * (ints(0x1000) - m));
  const Ints height = ints(1732) - hn::ShiftRight<12>(m * ints(652));
  const Ints rounded = hn::ShiftRight<11>(bits) + hn::ShiftRight<12>(arc * height) + ints(8);
  return hn::ShiftRight<4>(rounded) - ints(127 << kFractionBits);
}

HWY_INLINE Floats texels_per_unit(const auto& plan, std::size_t axis) {
  if (plan.counts_texels()) return floats(1);
  return floats(static_cast<float>(plan.sides[axis]) * (plan.cube() ? 0.5F : 1));
}

/// log2 of the largest step in texels along any axis. A NaN counts as the largest step.
HWY_INLINE Ints isotropic_lod(const auto& plan, const Gradients& gradients) {
  const auto texels = [&](std::size_t axis) {
    const Ints longer =
        hn::Max(magnitude_bits(gradients[0][axis]), magnitude_bits(gradients[1][axis]));
    return as_ints(fp::multiply(as_floats(longer), texels_per_unit(plan, axis)));
  };
  const Ints flat = hn::Max(texels(0), texels(1));
  return fixed_log2(plan.volume() ? hn::Max(flat, texels(2)) : flat);
}

/// N = min(⌈Pmax / Pmin⌉, max) and LOD = log2(Pmax / N), on the logarithms of Euclidean lengths.
/// A ratio within their error of a whole number counts as that number. Magnification takes one tap.
HWY_INLINE Detail anisotropic_detail(const auto& plan, const Gradients& gradients) {
  static constexpr std::array<std::int32_t, kMaxTaps> kLog2{
      0, 256, 406, 512, 594, 662, 719, 768, 812, 850, 886, 918, 947, 975, 1000, 1024};
  const auto squares = each<2>([&](std::size_t direction) {
    const Floats s = fp::multiply(gradients[direction][0], texels_per_unit(plan, 0));
    const Floats t = fp::multiply(gradients[direction][1], texels_per_unit(plan, 1));
    return as_ints(fp::add(fp::multiply(s, s), fp::multiply(t, t)));
  });
  const Ints major = fixed_log2(hn::Max(squares[0], squares[1]));
  const Ints length = hn::ShiftRight<1>(major);
  const Ints ratio = hn::IfThenElseZero(
      length > ints(0), hn::ShiftRight<1>(major - fixed_log2(hn::Min(squares[0], squares[1]))));

  Detail detail{length, ints(1), ints(kProbeWeightOne), {}};
  for (int taps = 2; taps <= std::min<int>(plan.sampler.max_anisotropy, kMaxTaps); ++taps) {
    const LaneMask needs = ratio > ints(kLog2[taps - 2] + 1);
    if (!any(needs)) break;
    detail.lod = hn::IfThenElse(needs, length - ints(kLog2[taps - 1]), detail.lod);
    detail.taps = hn::IfThenElse(needs, ints(taps), detail.taps);
    detail.tap_weight = hn::IfThenElse(needs, ints(kProbeWeightOne / taps), detail.tap_weight);
  }
  // The axis has 20 fraction bits, and spans the texture at most.
  const int bits = 20 - (plan.counts_texels() ? kLargestSizeShift : plan.cube() ? 1 : 0);
  detail.half_step = each<2>([&](std::size_t axis) {
    const Floats longer = choose(squares[1] > squares[0], gradients[1][axis], gradients[0][axis]);
    const Ints span = clamp(fp::to_fixed(longer, bits), ints(-(1 << 20)), ints(1 << 20));
    return hn::ShiftRight<8>(span * hn::ShiftRight<4>(detail.tap_weight));
  });
  return detail;
}

/// The bias or the level that a shader gives.
HWY_INLINE Ints given_lod(Floats lod) {
  return clamp(fp::to_fixed(lod, kFractionBits), ints(INT16_MIN), ints(INT16_MAX));
}

}  // namespace rastrum::golden::texture
