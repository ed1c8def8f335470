// One texel from a compressed block in each lane, as r8g8b8a8. A block comes as little-endian
// words, and `texel` is 4 y + x.
#pragma once

#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// Truncates. For dividends below 2048 and divisors below 8.
HWY_INLINE Ints divide(Ints dividend, int divisor) {
  return hn::ShiftRight<16>(dividend * ints(0x10000 / divisor + 1));
}

/// The colour block of BC1 to BC3. Only BC1 has the mode with three colours and transparent black.
HWY_INLINE Ints decode_bc_color(Ints ends, Ints codes, Ints texel, bool is_bc1) {
  const Ints nibble = hn::ShiftLeft<2>(field(codes, texel + texel, 2));
  const auto ordered = field(ends, ints(0), 16) > field(ends, ints(16), 16);
  const auto three = is_bc1 ? hn::Not(ordered) : hn::FirstN(IntTag{}, 0);
  // The sixths of each end, a nibble for each code.
  const Ints first = field(hn::IfThenElse(three, ints(0x0306), ints(0x2406)), nibble, 4);
  const Ints second = field(hn::IfThenElse(three, ints(0x0360), ints(0x4260)), nibble, 4);
  const auto channel = [&](int shift, int bits) {
    return divide(first * widen(field(ends, ints(shift), bits), bits) +
                      second * widen(field(ends, ints(shift + 16), bits), bits),
                  6);
  };
  const Ints alpha = hn::IfThenZeroElse(first + second == ints(0), ints(0xff << 24));
  return channel(11, 5) | hn::ShiftLeft<8>(channel(5, 6)) | hn::ShiftLeft<16>(channel(0, 5)) |
         alpha;
}

HWY_INLINE Ints decode_bc2_alpha(Ints low, Ints high, Ints texel) {
  const Ints word = hn::IfThenElse(texel < ints(8), low, high);
  return widen(field(word, hn::ShiftLeft<2>(texel & ints(7)), 4), 4);
}

HWY_INLINE Ints decode_bc3_alpha(Ints low, Ints high, Ints texel) {
  const Ints codes = hn::IfThenElse(
      texel < ints(8), field(low, ints(16), 16) | hn::ShiftLeft<16>(high), hn::ShiftRight<8>(high));
  const Ints code = field(codes, (texel & ints(7)) * ints(3), 3);
  const Ints first = field(low, ints(0), 8);
  const Ints second = field(low, ints(8), 8);
  const auto ramp = [&](int steps) {
    const Ints step =
        hn::IfThenElse(code == ints(1), ints(steps), hn::Max(code - ints(1), ints(0)));
    return divide(first * (ints(steps) - step) + second * step, steps);
  };
  const Ints extreme = hn::IfThenElseZero(code == ints(7), ints(0xff));
  return hn::IfThenElse(first > second, ramp(7), hn::IfThenElse(code < ints(6), ramp(5), extreme));
}

HWY_INLINE Ints decode_etc1(Ints colors, Ints codes, Ints texel) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kModifiers{
      2, 8, 5, 17, 9, 29, 13, 42, 18, 60, 24, 80, 33, 106, 47, 183};
  const auto flipped = hn::TestBit(colors, ints(1 << 24));
  const auto differential = hn::TestBit(colors, ints(1 << 25));
  const auto second_half = hn::TestBit(texel, hn::IfThenElse(flipped, ints(8), ints(2)));
  // The codes go by columns, in two big-endian planes.
  const Ints bit = (hn::ShiftLeft<2>(texel & ints(3)) | hn::ShiftRight<2>(texel)) ^ ints(8);
  const Ints table = field(colors, hn::IfThenElse(second_half, ints(26), ints(29)), 3);
  const Ints entry = table + table + field(codes, bit + ints(16), 1);
  const auto modifiers = hn::LoadDup128(hn::Repartition<std::uint8_t, IntTag>{}, kModifiers.data());
  const Ints size = hn::TableLookupBytes(modifiers, entry) & ints(0xff);
  const Ints modifier = hn::IfThenElse(field(codes, bit, 1) == ints(1), hn::Neg(size), size);
  const auto channel = [&](int shift) {
    const Ints delta = (field(colors, ints(shift), 3) ^ ints(4)) - ints(4);
    const Ints sum = field(colors, ints(shift + 3), 5) + hn::IfThenElseZero(second_half, delta);
    const Ints own = field(colors, hn::IfThenElse(second_half, ints(shift), ints(shift + 4)), 4);
    const Ints base = hn::IfThenElse(differential, widen(sum & ints(31), 5), widen(own, 4));
    return hn::Clamp(base + modifier, ints(0), ints(0xff)) << ints(shift);
  };
  return channel(0) | channel(8) | channel(16);
}

}  // namespace rastrum::golden::texel
