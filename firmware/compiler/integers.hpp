#pragma once

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// Expands TGSI's integer and bit arithmetic into the core's scalar operations.
class Integers {
 public:
  explicit Integers(Builder& builder) : builder_(builder) {}

  /// Component `i` of the result of `opcode`, for which tgsi::is_integer holds.
  Operand component(tgsi::Opcode opcode, int i, const Sources& sources);
  Operand negated(Operand a) { return emit(Opcode::kIntSubtract, {}, a); }
  Operand absolute(Operand a) { return negated_under(sign_mask(a), a); }

  struct Division {
    Operand quotient;
    Operand remainder;
  };
  /// Unsigned and exact. Both results of a division by zero are all ones.
  Division divide(Operand a, Operand b);

 private:
  Operand emit(Opcode opcode, Operand a, Operand b = {}, Operand c = {}) {
    return builder_.operation(opcode, a, b, c);
  }
  Operand with(Opcode opcode, Operand a, std::uint32_t bits) {
    return emit(opcode, a, literal_bits(bits));
  }
  Operand invert(Operand a) { return with(Opcode::kBitXor, a, ~0U); }
  Operand sign_mask(Operand a) { return with(Opcode::kShiftRightSigned, a, 31); }
  Operand negated_under(Operand mask, Operand a);
  Operand multiply_high(Operand a, Operand b);
  Operand extract(Opcode shift_right, Operand a, Operand offset, Operand width);
  Operand insert(Operand base, Operand field, Operand offset, Operand width);
  Operand reverse(Operand a);
  Operand count_bits(Operand a);
  Operand highest_bit(Operand a);
  Operand to_half(Operand a);
  Operand from_half(Operand bits);

  Builder& builder_;
};

}  // namespace rastrum::compiler
