// BC1 to BC5: one texel from half a block in each lane. `texel` is 4 y + x.
#pragma once

#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// Truncates. For dividends below 2048 and divisors below 8.
constexpr std::int32_t reciprocal(int divisor) { return 0x10000 / divisor + 1; }

/// The colours of BC1 to BC3. Only BC1 has the mode with three colours and transparent black.
HWY_INLINE Ints decode_bc_color(Ints ends, Ints codes, Ints texel, bool is_bc1) {
  const Ints nibble = hn::ShiftLeft<2>(field(codes, texel + texel, 2));
  const auto ordered = field(ends, 0, 16) > field(ends, 16, 16);
  const auto three = is_bc1 ? hn::Not(ordered) : hn::FirstN(IntTag{}, 0);
  // The sixths of each end, a nibble for each code.
  const Ints first = field(hn::IfThenElse(three, ints(0x0306), ints(0x2406)), nibble, 4);
  const Ints second = field(hn::IfThenElse(three, ints(0x0360), ints(0x4260)), nibble, 4);
  const auto channel = [&](int shift, int bits) {
    const Ints sum = first * widen(field(ends, shift, bits), bits) +
                     second * widen(field(ends, shift + 16, bits), bits);
    return hn::ShiftRight<16>(sum * ints(reciprocal(6)));
  };
  return pack_bytes(channel(11, 5), channel(5, 6), channel(0, 5),
                    hn::IfThenZeroElse(first + second == ints(0), ints(0xff)));
}

HWY_INLINE Ints decode_bc2_alpha(Ints low, Ints high, Ints texel) {
  const Ints word = hn::IfThenElse(texel < ints(8), low, high);
  return widen(field(word, hn::ShiftLeft<2>(texel & ints(7)), 4), 4);
}

/// A value between two ends, times its number of steps: 7, or else 5.
struct Ramp {
  Ints sum;
  hn::Mask<IntTag> has_seven_steps;

  HWY_INLINE Ints by_steps(std::int32_t seven, std::int32_t five) const {
    return hn::IfThenElse(has_seven_steps, ints(seven), ints(five));
  }
};

HWY_INLINE Ramp read_ramp(Ints low, Ints high, Ints texel, bool is_signed) {
  const Ints codes = hn::IfThenElse(texel < ints(8), field(low, 16, 16) | hn::ShiftLeft<16>(high),
                                    hn::ShiftRight<8>(high));
  const Ints code = field(codes, (texel & ints(7)) * ints(3), 3);
  const Ints first = is_signed ? signed_field(low, 0, 8) : field(low, 0, 8);
  const Ints second = is_signed ? signed_field(low, 8, 8) : field(low, 8, 8);
  const int least = is_signed ? -127 : 0;
  const int most = is_signed ? 127 : 255;
  Ramp ramp{ints(0), first > second};
  const Ints steps = ramp.by_steps(7, 5);
  const Ints step = hn::IfThenElse(code == ints(1), steps, hn::Max(code - ints(1), ints(0)));
  const Ints between =
      hn::Max(first, ints(least)) * (steps - step) + hn::Max(second, ints(least)) * step;
  const Ints extreme = hn::IfThenElse(code == ints(7), ints(5 * most), ints(5 * least));
  ramp.sum = hn::IfThenElse(code > steps, extreme, between);
  return ramp;
}

HWY_INLINE Ints decode_bc3_alpha(Ints low, Ints high, Ints texel) {
  const Ramp ramp = read_ramp(low, high, texel, false);
  return hn::ShiftRight<16>(ramp.sum * ramp.by_steps(reciprocal(7), reciprocal(5)));
}

/// The exact value, rounded to a UNORM or SNORM of 16 bits.
HWY_INLINE Ints decode_bc4(Ints low, Ints high, Ints texel, bool is_signed) {
  const Ramp ramp = read_ramp(low, high, texel, is_signed);
  // 2^16 × 32767 / (127 × steps), or 2^16 × 65535 / (255 × steps).
  const Ints scale = is_signed ? ramp.by_steps(2415543, 3381761) : ramp.by_steps(2406107, 3368550);
  return field(ramp.sum * scale + ints(0x8000), 16, 16);
}

}  // namespace rastrum::golden::texel
