#include "firmware/compiler/integers.hpp"

namespace rastrum::compiler {
namespace {

using enum Opcode;

/// For steps of 1, 2, 4, 8 and 16 bits, the lower group of each pair.
constexpr std::array<std::uint32_t, 5> kLowerGroups = {0x55555555, 0x33333333, 0x0F0F0F0F,
                                                       0x00FF00FF, 0x0000FFFF};
/// The difference of a float's and a half's exponent bias, in a float's place.
constexpr std::uint32_t kRebias = (127 - 15) << 23;
constexpr std::uint32_t kHalfInfinity = 0x7C00;
constexpr std::uint32_t kSmallestNormalHalf = 0x0400;

}  // namespace

Operand Integers::negated_under(Operand mask, Operand a) {
  return emit(kIntSubtract, emit(kBitXor, a, mask), mask);
}

// The product with a lower bound of 2³² / b falls short of the quotient by at most two, or by one
// if the bound is the best there is. A Newton step brings a float reciprocal that close.
Integers::Division Integers::divide(Operand a, Operand b) {
  if (b.is_literal() && std::has_single_bit(b.index)) {
    return {with(kShiftRight, a, std::countr_zero(b.index)), with(kBitAnd, a, b.index - 1)};
  }
  if (b == Operand{}) return {kAllOnes, kAllOnes};
  Operand inverse;
  if (b.is_literal()) {
    inverse = literal_bits(~0U / b.index);
  } else {
    const Operand reciprocal = emit(kReciprocal, emit(kUintToFloat, b));
    inverse = emit(kFloatToUint, emit(kMultiply, reciprocal, literal(0x1p32F - 1024)));
    const Operand shortfall = emit(kIntMultiply, negated(b), inverse);
    inverse = emit(kIntAdd, inverse, emit(kUintMultiplyHigh, inverse, shortfall));
  }
  Operand quotient = emit(kUintMultiplyHigh, a, inverse);
  Operand remainder = emit(kIntSubtract, a, emit(kIntMultiply, quotient, b));
  for (int step = 0; step < (b.is_literal() ? 1 : 2); ++step) {
    const Operand settled = emit(kUintLess, remainder, b);
    quotient = emit(kSelect, settled, quotient, with(kIntAdd, quotient, 1));
    remainder = emit(kSelect, settled, remainder, emit(kIntSubtract, remainder, b));
  }
  return {emit(kSelect, b, quotient, kAllOnes), emit(kSelect, b, remainder, kAllOnes)};
}

// Read as unsigned, a negative factor is 2³² too large, which adds the other to the upper half.
Operand Integers::multiply_high(Operand a, Operand b) {
  const Operand excess =
      emit(kIntAdd, emit(kBitAnd, sign_mask(a), b), emit(kBitAnd, sign_mask(b), a));
  return emit(kIntSubtract, emit(kUintMultiplyHigh, a, b), excess);
}

// Shifts count modulo 32, so -n stands for 32 - n.
Operand Integers::extract(Opcode shift_right, Operand a, Operand offset, Operand width) {
  const Operand at_top = emit(kShiftLeft, a, negated(emit(kIntAdd, offset, width)));
  return emit(kSelect, width, emit(shift_right, at_top, negated(width)));
}

Operand Integers::insert(Operand base, Operand field, Operand offset, Operand width) {
  const Operand ones = emit(kSelect, width, emit(kShiftRight, kAllOnes, negated(width)));
  const Operand changes = emit(kBitXor, base, emit(kShiftLeft, field, offset));
  return emit(kBitXor, base, emit(kBitAnd, changes, emit(kShiftLeft, ones, offset)));
}

Operand Integers::reverse(Operand a) {
  for (unsigned step = 0; step < kLowerGroups.size(); ++step) {
    const Operand down = with(kBitAnd, with(kShiftRight, a, 1U << step), kLowerGroups[step]);
    a = emit(kBitOr, down, with(kShiftLeft, with(kBitAnd, a, kLowerGroups[step]), 1U << step));
  }
  return a;
}

Operand Integers::count_bits(Operand a) {
  for (unsigned step = 0; step < 3; ++step) {
    const Operand upper = with(kBitAnd, with(kShiftRight, a, 1U << step), kLowerGroups[step]);
    a = emit(kIntAdd, upper, with(kBitAnd, a, kLowerGroups[step]));
  }
  return with(kShiftRight, with(kIntMultiply, a, 0x01010101), 24);
}

// It is the exponent of the float. With the next bit cleared, rounding cannot carry into that.
Operand Integers::highest_bit(Operand a) {
  const Operand sparse = emit(kBitAnd, a, invert(with(kShiftRight, a, 1)));
  const Operand exponent = with(kShiftRight, emit(kUintToFloat, sparse), 23);
  return emit(kSelect, a, with(kIntSubtract, exponent, 127), kAllOnes);
}

// Ties go to even.
Operand Integers::to_half(Operand a) {
  const Operand size = magnitude(a);
  const Operand odd = with(kBitAnd, with(kShiftRight, size, 13), 1);
  const Operand normal =
      with(kShiftRight, emit(kIntAdd, with(kIntAdd, size, 0xFFF - kRebias), odd), 13);
  const Operand tiny = emit(kFloatToUint, emit(kRound, emit(kMultiply, size, literal(0x1p24F))));
  Operand half = emit(kSelect, emit(kLess, size, literal(0x1p-14F)), tiny, normal);
  half = emit(kSelect, emit(kLess, size, literal(0x1p16F)), half, literal_bits(kHalfInfinity));
  half = emit(kBitOr, half, with(kBitAnd, emit(kNotEqual, a, a), 0x200));
  return emit(kBitOr, half, with(kBitAnd, with(kShiftRight, a, 16), 0x8000));
}

Operand Integers::from_half(Operand bits) {
  const Operand size = with(kBitAnd, bits, 0x7FFF);
  const Operand bias = emit(kSelect, with(kUintLess, size, kHalfInfinity), literal_bits(kRebias),
                            literal_bits(2 * kRebias));
  const Operand normal = emit(kIntAdd, with(kShiftLeft, size, 13), bias);
  const Operand tiny = emit(kMultiply, emit(kUintToFloat, size), literal(0x1p-24F));
  return emit(kBitOr, emit(kSelect, with(kUintLess, size, kSmallestNormalHalf), tiny, normal),
              with(kBitAnd, with(kShiftLeft, bits, 16), kSignBit));
}

Operand Integers::component(tgsi::Opcode opcode, int i, const Sources& sources) {
  using Tgsi = tgsi::Opcode;
  const Operand a = sources[0][i];
  const Operand b = sources[1][i];
  const Operand c = sources[2][i];
  switch (opcode) {
    case Tgsi::kI2f: return emit(kIntToFloat, a);
    case Tgsi::kU2f: return emit(kUintToFloat, a);
    case Tgsi::kUadd: return emit(kIntAdd, a, b);
    case Tgsi::kUmul: return emit(kIntMultiply, a, b);
    case Tgsi::kUmad: return emit(kIntAdd, emit(kIntMultiply, a, b), c);
    case Tgsi::kUmulHi: return emit(kUintMultiplyHigh, a, b);
    case Tgsi::kImulHi: return multiply_high(a, b);
    case Tgsi::kUdiv: return divide(a, b).quotient;
    case Tgsi::kUmod: return divide(a, b).remainder;
    case Tgsi::kIdiv: {
      const Operand quotient = divide(absolute(a), absolute(b)).quotient;
      return negated_under(sign_mask(emit(kBitXor, a, b)), quotient);
    }
    case Tgsi::kMod: return negated_under(sign_mask(a), divide(absolute(a), absolute(b)).remainder);
    case Tgsi::kIneg: return negated(a);
    case Tgsi::kIabs: return absolute(a);
    case Tgsi::kIssg: return emit(kSelect, a, with(kBitOr, sign_mask(a), 1));
    case Tgsi::kImin: return emit(kSelect, emit(kIntLess, a, b), a, b);
    case Tgsi::kImax: return emit(kSelect, emit(kIntLess, a, b), b, a);
    case Tgsi::kUmin: return emit(kSelect, emit(kUintLess, a, b), a, b);
    case Tgsi::kUmax: return emit(kSelect, emit(kUintLess, a, b), b, a);
    case Tgsi::kUseq: return emit(kIntEqual, a, b);
    case Tgsi::kUsne: return invert(emit(kIntEqual, a, b));
    case Tgsi::kIslt: return emit(kIntLess, a, b);
    case Tgsi::kIsge: return invert(emit(kIntLess, a, b));
    case Tgsi::kUslt: return emit(kUintLess, a, b);
    case Tgsi::kUsge: return invert(emit(kUintLess, a, b));
    case Tgsi::kNot: return invert(a);
    case Tgsi::kAnd: return emit(kBitAnd, a, b);
    case Tgsi::kOr: return emit(kBitOr, a, b);
    case Tgsi::kXor: return emit(kBitXor, a, b);
    case Tgsi::kShl: return emit(kShiftLeft, a, b);
    case Tgsi::kIshr: return emit(kShiftRightSigned, a, b);
    case Tgsi::kUshr: return emit(kShiftRight, a, b);
    case Tgsi::kIbfe: return extract(kShiftRightSigned, a, b, c);
    case Tgsi::kUbfe: return extract(kShiftRight, a, b, c);
    case Tgsi::kBfi: return insert(a, b, c, sources[3][i]);
    case Tgsi::kBrev: return reverse(a);
    case Tgsi::kPopc: return count_bits(a);
    case Tgsi::kLsb: return highest_bit(emit(kBitAnd, a, negated(a)));
    case Tgsi::kUmsb: return highest_bit(a);
    case Tgsi::kImsb: return highest_bit(emit(kBitXor, a, sign_mask(a)));
    case Tgsi::kUp2h: return from_half(with(kShiftRight, sources[0][0], 16 * (i % 2)));
    case Tgsi::kPk2h: {
      const Operand low = to_half(sources[0][0]);
      return emit(kBitOr, low, with(kShiftLeft, to_half(sources[0][1]), 16));
    }
    default: return a;  // UARL
  }
}

}  // namespace rastrum::compiler
