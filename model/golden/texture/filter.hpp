// The filter works on the 24-bit channels of channels.hpp. Each blend truncates, so equal texels
// give exactly themselves, and a bilinear blend of 8-bit channels loses nothing.
#pragma once

#include "model/golden/texture/channels.hpp"
#include "model/golden/texture/level_of_detail.hpp"

namespace rastrum::golden::texture {

HWY_INLINE Ints drop_weight(Ints sum) {
  return as_ints(hn::ShiftRight<kWeightBits>(as_uints(sum)));
}

HWY_INLINE Ints blend(Ints from, Ints to, Ints fraction) {
  return drop_weight(hn::ShiftLeft<kWeightBits>(from) + (to - from) * fraction);
}

HWY_INLINE Ints bilinear(const std::array<Ints, 4>& corners, Ints x_fraction, Ints y_fraction) {
  return blend(blend(corners[0], corners[1], x_fraction), blend(corners[2], corners[3], x_fraction),
               y_fraction);
}

/// The same for the four bytes of each texel. Along a row, two bytes share a lane.
HWY_INLINE std::array<Ints, 4> bilinear_bytes(const std::array<Ints, 4>& texels, Ints x_fraction,
                                              Ints y_fraction) {
  const auto row = [&](std::size_t left, int shift) {
    const Ints from = (texels[left] >> ints(shift)) & ints(0x00ff00ff);
    const Ints to = (texels[left + 1] >> ints(shift)) & ints(0x00ff00ff);
    return hn::ShiftLeft<kWeightBits>(from) + (to - from) * x_fraction;
  };
  const std::array upper{row(0, 0), row(0, 8)};
  const std::array lower{row(2, 0), row(2, 8)};
  return each<4>([&](std::size_t byte) {
    const auto half = [&](Ints pair) {
      return byte < 2 ? pair & ints(0xffff) : as_ints(hn::ShiftRight<16>(as_uints(pair)));
    };
    const Ints from = half(upper[byte % 2]);
    return hn::ShiftLeft<kWeightBits>(from) + (half(lower[byte % 2]) - from) * y_fraction;
  });
}

/// From the weighted sum of a lane's probes to a float, correctly rounded.
HWY_INLINE Floats normalize(Ints sum, int precision) {
  const std::int32_t one = ((1 << precision) - 1) << (kChannelBits - precision);
  return fp::from_int(drop_weight(sum)) / floats(static_cast<float>(one));
}

}  // namespace rastrum::golden::texture
