#include "model/golden/format/unpack.hpp"

#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden::texel {

Ints unpack_to_float(const Channel& channel, Ints word) {
  if (channel.coding == Coding::kSnorm) {
    const Ints one = ints((1 << (channel.width - 1)) - 1);
    const Ints stored = hn::Max(signed_field(word, channel.shift, channel.width), hn::Neg(one));
    return as_ints(fp::from_int(stored) / fp::from_int(one));
  }
  const Ints stored = field(word, channel.shift, channel.width);
  if (channel.coding == Coding::kSharedExponent) {
    // The exponent's bias is 15, and the mantissa has 9 fraction bits.
    const Floats unit = as_floats(hn::ShiftLeft<23>(field(word, 27, 5) + ints(127 - 15 - 9)));
    return as_ints(fp::from_int(stored) * unit);
  }
  return as_ints(fp::from_half(stored << ints(channel.width == 16 ? 0 : 15 - channel.width)));
}

}  // namespace rastrum::golden::texel
