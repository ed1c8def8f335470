// What stands in for a texel before the filter: the border, or the result of a comparison.
#pragma once

#include "model/golden/texture/coordinates.hpp"

namespace rastrum::golden::texture {

/// A fixed channel's 1.
constexpr std::int32_t fixed_one(int precision) {
  return ((1 << precision) - 1) << (texel::kChannelBits - precision);
}

HWY_INLINE Ints to_channel(Floats value, int precision) {
  return as_ints(fp::to_unorm(value, precision)) << ints(texel::kChannelBits - precision);
}

/// The border, clamped to the channel's range. A NaN counts as a large number there.
inline Ints border_channel(const arch::Sampler& sampler, arch::Number number,
                           const texel::Channel& channel, float border) {
  using enum arch::Number;
  if (number == kUnorm) return to_channel(floats(border), channel.precision);
  const auto bits = std::bit_cast<std::int32_t>(border);
  const int width = channel.width;
  if (number != kSnorm && width % 32 == 0) return ints(bits);
  if (number == kUint) return ints(std::min<std::uint32_t>(bits, (1U << width) - 1));
  if (number == kSint) return ints(std::clamp(bits, -(1 << (width - 1)), (1 << (width - 1)) - 1));
  if (number == kFloat && bits < 0 && (width < 16 || sampler.number == kUnsignedFloat)) {
    return ints(0);
  }
  // Each narrow float ends one step below 2^16.
  const int fraction_bits = width == 16 ? 10 : width == 9 ? 8 : width - 5;
  const std::int32_t limit =
      number == kSnorm ? fp::kOneBits : 0x47800000 - (1 << (23 - fraction_bits));
  return ints((bits & fp::kSignBit) | std::min(bits & INT32_MAX, limit));
}

/// 1 where the reference passes against the texel. Only `not_equal` and `always` pass a NaN.
HWY_INLINE Ints compare_texel(arch::Compare compare, bool fixed, int precision, Ints reference,
                              Ints texel) {
  const auto float_less = [](Ints a, Ints b) {
    return hn::RebindMask(IntTag{}, fp::less(as_floats(a), as_floats(b)));
  };
  const LaneMask less = fixed ? reference < texel : float_less(reference, texel);
  const LaneMask greater = fixed ? texel < reference : float_less(texel, reference);
  const LaneMask equal =
      fixed ? reference == texel
            : hn::RebindMask(IntTag{}, fp::equal(as_floats(reference), as_floats(texel)));
  const Ints needs = hn::IfThenElse(
      less, ints(1), hn::IfThenElse(equal, ints(2), hn::IfThenElse(greater, ints(4), ints(5))));
  return hn::IfThenElseZero((ints(static_cast<int>(compare)) & needs) == needs,
                            ints(fixed ? fixed_one(precision) : fp::kOneBits));
}

}  // namespace rastrum::golden::texture
