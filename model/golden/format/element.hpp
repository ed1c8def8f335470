// What the decoders work on: one element, or one block, in each lane.
#pragma once

#include <array>

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden::texel {

/// Little-endian words, from the lowest bit. Bits beyond the format's size are never read.
using Element = std::array<Ints, 4>;

HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntTag{}, value); }

/// `shift + bits` is at most 32, and `bits` at most 30.
HWY_INLINE Ints field(Ints word, Ints shift, int bits) {
  return (word >> shift) & ints((1 << bits) - 1);
}

HWY_INLINE Ints field(Ints word, int shift, int bits) { return field(word, ints(shift), bits); }

HWY_INLINE Ints signed_field(Ints word, int shift, int bits) {
  return (word << ints(32 - shift - bits)) >> ints(32 - bits);
}

HWY_INLINE Ints shift_right_logical(Ints word, Ints shift) {
  return as_ints(as_uints(word) >> as_uints(shift));
}

HWY_INLINE Ints pack_bytes(Ints red, Ints green, Ints blue, Ints alpha) {
  return red | hn::ShiftLeft<8>(green) | hn::ShiftLeft<16>(blue) | hn::ShiftLeft<24>(alpha);
}

/// From 4 bits or more to 8, by repeating the top ones.
HWY_INLINE Ints widen(Ints value, int bits) {
  return (value << ints(8 - bits)) | (value >> ints(2 * bits - 8));
}

}  // namespace rastrum::golden::texel
