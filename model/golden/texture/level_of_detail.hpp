// Which mipmap levels each lane reads, and with which filter.
#pragma once

#include <algorithm>

#include "model/golden/texture/coordinates.hpp"

namespace rastrum::golden::texture {

/// Weights and sub-texel fractions count 256ths.
inline constexpr int kWeightBits = 8;
inline constexpr std::int32_t kWeightOne = 1 << kWeightBits;
static_assert(kWeightBits == arch::kLodFractionBits);

struct Levels {
  Ints first;
  Ints next_weight;  ///< Of level `first + 1`.
  LaneMask linear;
};

constexpr bool has_mipmaps(const arch::Sampler& sampler) {
  return sampler.mip_filter != arch::MipFilter::kNone && sampler.last_level != 0;
}

constexpr bool needs_lod(const arch::Sampler& sampler) {
  return has_mipmaps(sampler) || sampler.min_filter != sampler.mag_filter;
}

/// log2 of a float's magnitude bits, in 256ths: m + m (1 - m) (0.4229 - 0.1592 m) for a fraction m.
HWY_INLINE Ints fixed_log2(Ints bits) {
  const Ints m = hn::ShiftRight<11>(bits) & ints(0xfff);
  const Ints arc = hn::ShiftRight<12>(m * (ints(0x1000) - m));
  const Ints height = ints(1732) - hn::ShiftRight<12>(m * ints(652));
  const Ints rounded = hn::ShiftRight<11>(bits) + hn::ShiftRight<12>(arc * height) + ints(8);
  return hn::ShiftRight<4>(rounded) - ints(127 << kWeightBits);
}

/// log2 of the largest step in texels along any axis, from the quad's lane 2 to its two neighbours.
/// A NaN counts as the largest step.
HWY_INLINE Ints derivative_lod(const arch::Sampler& sampler, const Point& point) {
  const auto texels = [&](Floats x, std::uint32_t size) {
    const Ints step = magnitude_bits(fp::subtract(x, hn::Broadcast<2>(x)));
    const Floats longer = as_floats(hn::Max(hn::Broadcast<0>(step), hn::Broadcast<3>(step)));
    const bool counts_texels = sampler.unnormalized && sampler.target != arch::TextureTarget::kCube;
    return as_ints(fp::multiply(longer, floats(counts_texels ? 1 : size)));
  };
  const Ints flat = texels(point[0], sampler.width);
  if (sampler.target != arch::TextureTarget::kCube)
    return fixed_log2(hn::Max(flat, texels(point[1], sampler.height)));
  const Ints others = hn::Max(texels(point[1], sampler.width), texels(point[2], sampler.width));
  return fixed_log2(hn::Max(flat, others)) - ints(kWeightOne);  // A face is two units wide.
}

/// The bias or the level that a shader gives.
HWY_INLINE Ints given_lod(Floats lod) {
  return clamp(fp::to_fixed(lod, kWeightBits), ints(INT16_MIN), ints(INT16_MAX));
}

HWY_INLINE Levels select_levels(const arch::Sampler& sampler, Ints lod) {
  lod = clamp(lod + ints(sampler.lod_bias), ints(sampler.min_lod), ints(sampler.max_lod));
  const Ints filter = hn::IfThenElse(lod > ints(0), ints(static_cast<int>(sampler.min_filter)),
                                     ints(static_cast<int>(sampler.mag_filter)));
  const int last =
      has_mipmaps(sampler) ? std::min<int>(sampler.last_level, arch::kMaxLevels - 1) : 0;
  if (sampler.mip_filter == arch::MipFilter::kNearest) {
    lod = (lod + ints(kWeightOne / 2)) & ints(-kWeightOne);
  }
  lod = clamp(lod, ints(0), ints(last << kWeightBits));
  return {hn::ShiftRight<kWeightBits>(lod), lod & ints(kWeightOne - 1),
          filter == ints(static_cast<int>(arch::Filter::kLinear))};
}

}  // namespace rastrum::golden::texture
