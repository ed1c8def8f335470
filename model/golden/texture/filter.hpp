// The weighted sum of a lane's texels: in integers for UNORM channels, and otherwise in floats.
#pragma once

#include "model/golden/texture/address.hpp"
#include "model/golden/texture/substitutes.hpp"

namespace rastrum::golden::texture {

/// One word for each corner of a probe.
using Corners = std::array<Ints, 4>;

template <int Bits>
HWY_INLINE Ints shift_down(Ints x) {
  return as_ints(hn::ShiftRight<Bits>(as_uints(x)));
}

/// They add up to 2^16. Past a cube's corner lies the mean of the other three texels.
HWY_INLINE Corners corner_weights(const Blend& blend, bool seamless) {
  const Ints both = blend.x_fraction * blend.y_fraction;
  const Ints right = hn::ShiftLeft<kFractionBits>(blend.x_fraction);
  const Ints below = hn::ShiftLeft<kFractionBits>(blend.y_fraction);
  const Corners weights{ints(1 << 16) - right - below + both, right - both, below - both, both};
  if (!seamless) return weights;
  Ints spare = ints(0);
  for (std::size_t i = 0; i < 4; ++i) spare += hn::IfThenElseZero(blend.past_corner[i], weights[i]);
  const Ints third = hn::ShiftRight<16>(spare * ints(0x5556));
  return each<4>([&](std::size_t i) {
    const Ints extra = hn::IfThenElse(blend.past_corner[3 - i], spare - third - third, third);
    return hn::IfThenZeroElse(blend.past_corner[i], weights[i] + extra);
  });
}

/// Of 24-bit channels, truncated. Channels of 8 bits lose nothing.
HWY_INLINE Ints bilinear(const Corners& texels, const Corners& weights, int precision) {
  const auto dot = [&](const auto& part) {
    return part(texels[0]) * weights[0] + part(texels[1]) * weights[1] +
           part(texels[2]) * weights[2] + part(texels[3]) * weights[3];
  };
  const Ints high = dot([](Ints texel) { return hn::ShiftRight<8>(texel); });
  if (precision <= 16) return shift_down<8>(high);
  return shift_down<8>(high +
                       hn::ShiftRight<8>(dot([](Ints texel) { return texel & ints(0xff); })));
}

/// The same for the four bytes of each texel. Along a row, two bytes share a lane.
HWY_INLINE std::array<Ints, 4> bilinear_bytes(const Corners& texels, Ints x_fraction,
                                              Ints y_fraction) {
  const auto row = [&](std::size_t left, int shift) {
    const Ints from = (texels[left] >> ints(shift)) & ints(0x00ff00ff);
    const Ints to = (texels[left + 1] >> ints(shift)) & ints(0x00ff00ff);
    return hn::ShiftLeft<kFractionBits>(from) + (to - from) * x_fraction;
  };
  const std::array upper{row(0, 0), row(0, 8)};
  const std::array lower{row(2, 0), row(2, 8)};
  return each<4>([&](std::size_t byte) {
    const auto half = [&](Ints pair) {
      return byte < 2 ? pair & ints(0xffff) : shift_down<16>(pair);
    };
    const Ints from = half(upper[byte % 2]);
    return hn::ShiftLeft<kFractionBits>(from) + (half(lower[byte % 2]) - from) * y_fraction;
  });
}

/// The sum has 8 more bits than a channel and starts at a half, which outweighs all that its terms
/// lose: so equal texels give exactly themselves.
class FixedSum {
 public:
  HWY_INLINE void clear() { sum_ = ints(kFractionOne / 2); }

  /// The weight is `coarse` if it is a number of 256ths.
  HWY_INLINE void add(Ints value, Ints weight, bool coarse) {
    constexpr int kFineBits = kProbeWeightBits - kFractionBits;
    sum_ += hn::ShiftRight<kFineBits>(weight) * value;
    if (!coarse) sum_ += hn::ShiftRight<kFineBits>((weight & ints((1 << kFineBits) - 1)) * value);
  }

  /// Correctly rounded.
  HWY_INLINE Ints result(int precision) const {
    return as_ints(fp::from_int(shift_down<kFractionBits>(sum_)) /
                   floats(static_cast<float>(fixed_one(precision))));
  }

 private:
  Ints sum_;
};

/// While all texels with weight have the same bits, those bits are the result. That is also how
/// integers pass.
class FloatSum {
 public:
  HWY_INLINE void clear() {
    sum_ = floats(0);
    latest_ = ints(0);
    started_ = mixed_ = no_lanes();
  }

  HWY_INLINE void add(const Corners& texels, const Corners& weights, Ints weight) {
    const LaneMask weighs = weight != ints(0);
    const Ints unlike = (texels[0] ^ texels[1]) | (texels[0] ^ texels[2]) |
                        (texels[0] ^ texels[3]) | hn::IfThenElseZero(started_, texels[0] ^ latest_);
    mixed_ = hn::Or(mixed_, hn::And(weighs, unlike != ints(0)));
    started_ = hn::Or(started_, weighs);
    latest_ = hn::IfThenElse(weighs, texels[0], latest_);

    const Floats scale = fp::from_int(weight) * floats(0x1p-31F);
    const auto terms = each<4>([&](std::size_t i) {
      const Floats texel = as_floats(hn::IfThenElseZero(weights[i] != ints(0), texels[i]));
      return fp::multiply(texel, fp::from_int(weights[i]) * scale);
    });
    const Floats probe = fp::add(fp::add(terms[0], terms[1]), fp::add(terms[2], terms[3]));
    sum_ = choose(weighs, fp::add(sum_, probe), sum_);
  }

  HWY_INLINE Ints result() const { return hn::IfThenElse(mixed_, as_ints(sum_), latest_); }

 private:
  Floats sum_;
  Ints latest_;
  LaneMask started_;
  LaneMask mixed_;
};

}  // namespace rastrum::golden::texture
