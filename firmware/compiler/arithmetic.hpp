#pragma once

#include <map>

#include "firmware/compiler/builder.hpp"
#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler {

/// Expands TGSI's float arithmetic into the core's scalar operations.
class Arithmetic {
 public:
  Arithmetic(Builder& builder, bool zero_wins) : builder_(builder), zero_wins_(zero_wins) {}

  /// Component `i` of the result of `opcode` on the vectors `a`, `b` and `c`.
  Operand component(tgsi::Opcode opcode, int i, const Vector& a, const Vector& b, const Vector& c);
  /// UADD, UMUL or SHL, in a shader whose ARL may take the result apart again.
  Operand address_term(tgsi::Opcode opcode, Operand a, Operand b);
  Operand dot(const Vector& a, const Vector& b, int size);
  Operand divide(Operand a, Operand b);

 private:
  Operand emit(Opcode opcode, Operand a, Operand b = {}, Operand c = {}) {
    return builder_.operation(opcode, a, b, c);
  }
  Operand multiply(Operand a, Operand b);
  Operand multiply_add(Operand a, Operand b, Operand c);
  Operand power(Operand base, Operand exponent);
  Operand round(Opcode direction, Operand a);
  Operand fraction(Operand a);
  Operand lighting(int i, const Vector& a);
  Operand exponential(int i, Operand a);
  Operand logarithm(int i, Operand a);
  Operand address(Operand a, std::map<Operand, Operand>& known);

  Builder& builder_;
  bool zero_wins_;
  std::map<Operand, Operand> quotients_;  ///< What to round in place of each.
};

}  // namespace rastrum::compiler
