#include "firmware/compiler/arithmetic.hpp"

#include <cmath>
#include <numbers>

#include "firmware/compiler/error.hpp"

namespace rastrum::compiler {
namespace {

constexpr Operand kTurnsPerRadian = literal(std::numbers::inv_pi_v<float> / 2);
constexpr std::uint32_t kFractionBits = 0x007FFFFF;
constexpr std::size_t kMaxAddressTerms = 256;

}  // namespace

Operand Arithmetic::multiply(Operand a, Operand b) {
  return emit(zero_wins_ ? Opcode::kMultiplyZero : Opcode::kMultiply, a, b);
}

Operand Arithmetic::multiply_add(Operand a, Operand b, Operand c) {
  return zero_wins_ ? emit(Opcode::kAdd, multiply(a, b), c) : emit(Opcode::kMultiplyAdd, a, b, c);
}

Operand Arithmetic::dot(const Vector& a, const Vector& b, int size) {
  Operand sum = multiply(a[0], b[0]);
  for (int i = 1; i < size; ++i) sum = multiply_add(a[i], b[i], sum);
  return sum;
}

Operand Arithmetic::divide(Operand a, Operand b) {
  if (b.is_literal() && (b.index & kFractionBits) == 0) {
    const float inverse = 1 / std::bit_cast<float>(b.index);
    if (std::isnormal(inverse)) return multiply(a, literal(inverse));
  }
  const Operand quotient = multiply(a, emit(Opcode::kReciprocal, b));
  // Integer division and mod() round a quotient, and 21 × (1/7) may fall just short of 3. So they
  // get the nearest whole number if that divides exactly. If nothing rounds, this is dead code.
  const Operand whole = emit(Opcode::kRound, quotient);
  const Operand divides = emit(Opcode::kSetEqual, emit(Opcode::kMultiply, whole, b), a);
  const Operand settled = emit(Opcode::kSelect, divides, whole, quotient);
  quotients_.insert({{quotient, settled},
                     {-quotient, -settled},
                     {magnitude(quotient), magnitude(settled)},
                     {-magnitude(quotient), -magnitude(settled)}});
  return quotient;
}

Operand Arithmetic::round(Opcode direction, Operand a) {
  const auto quotient = quotients_.find(a);
  return emit(direction, quotient == quotients_.end() ? a : quotient->second);
}

Operand Arithmetic::fraction(Operand a) { return emit(Opcode::kAdd, a, -emit(Opcode::kFloor, a)); }

// Zero wins, so that x to the power 0 is 1 even for x = 0.
Operand Arithmetic::power(Operand base, Operand exponent) {
  return emit(Opcode::kExp2, emit(Opcode::kMultiplyZero, exponent, emit(Opcode::kLog2, base)));
}

Operand Arithmetic::lighting(int i, const Vector& a) {
  if (i == 1) return emit(Opcode::kMaximum, a[0], {});
  if (i != 2) return kOne;
  const Operand exponent =
      emit(Opcode::kMaximum, emit(Opcode::kMinimum, a[3], literal(128)), literal(-128));
  return emit(Opcode::kSelectNegative, -a[0], power(emit(Opcode::kMaximum, a[1], {}), exponent));
}

Operand Arithmetic::exponential(int i, Operand a) {
  if (i == 0) return emit(Opcode::kExp2, emit(Opcode::kFloor, a));
  if (i == 1) return fraction(a);
  return i == 2 ? emit(Opcode::kExp2, a) : kOne;
}

Operand Arithmetic::logarithm(int i, Operand a) {
  if (i == 3) return kOne;
  const Operand exact = emit(Opcode::kLog2, magnitude(a));
  if (i == 2) return exact;
  const Operand exponent = emit(Opcode::kFloor, exact);
  return i == 0 ? exponent : multiply(magnitude(a), emit(Opcode::kExp2, -exponent));
}

Operand Arithmetic::address_term(tgsi::Opcode opcode, Operand a, Operand b) {
  if (opcode == tgsi::Opcode::kUadd) return builder_.verbatim(Opcode::kIntAdd, a, b);
  if (opcode == tgsi::Opcode::kShl) b = emit(Opcode::kShiftLeft, literal_bits(1), b);
  if (!b.is_literal()) std::swap(a, b);
  return builder_.verbatim(Opcode::kIntMultiply, a, b);
}

// When it has no integers, Mesa still flattens the indices of a local array with integer opcodes,
// on indices that are floats. The sum it means is that of the converted terms.
Operand Arithmetic::address(Operand a, std::map<Operand, Operand>& known) {
  if (const auto found = known.find(a); found != known.end()) return found->second;
  const std::optional<Node> maker = builder_.definition(a);
  if (!maker || (maker->opcode != Opcode::kIntAdd && maker->opcode != Opcode::kIntMultiply)) {
    const bool is_integer = a.is_literal() && a.index <= kFractionBits && !known.empty();
    const bool is_whole =
        maker && (maker->opcode == Opcode::kFloor || maker->opcode == Opcode::kTruncate);
    return is_integer ? a : emit(Opcode::kFloatToInt, is_whole ? a : round(Opcode::kFloor, a));
  }
  Operand& sum = known[a];
  if (known.size() > kMaxAddressTerms) {
    refuse(builder_.line(), "the address has more than {} terms", kMaxAddressTerms);
  }
  const Operand first = address(maker->source[0], known);
  const Operand second = maker->source[1];
  const bool scales = maker->opcode == Opcode::kIntMultiply && second.is_literal();
  sum = emit(maker->opcode, first, scales ? second : address(second, known));
  return sum;
}

Operand Arithmetic::component(tgsi::Opcode opcode, int i, const Vector& a, const Vector& b,
                              const Vector& c) {
  using enum tgsi::Opcode;
  switch (opcode) {
    case kAdd: return emit(Opcode::kAdd, a[i], b[i]);
    case kMul: return multiply(a[i], b[i]);
    case kMad: return multiply_add(a[i], b[i], c[i]);
    case kDiv: return divide(a[i], b[i]);
    case kLrp: return multiply_add(a[i], emit(Opcode::kAdd, b[i], -c[i]), c[i]);
    case kMin: return emit(Opcode::kMinimum, a[i], b[i]);
    case kMax: return emit(Opcode::kMaximum, a[i], b[i]);
    case kCmp: return emit(Opcode::kSelectNegative, a[i], b[i], c[i]);
    case kSsg: return emit(Opcode::kSelectNegative, a[i], -kOne, emit(Opcode::kSetLess, {}, a[i]));
    case kFlr: return round(Opcode::kFloor, a[i]);
    case kCeil: return -round(Opcode::kFloor, -a[i]);
    case kTrunc: return round(Opcode::kTruncate, a[i]);
    case kRound: return emit(Opcode::kRound, a[i]);
    case kFrc: return fraction(a[i]);
    case kSlt: return emit(Opcode::kSetLess, a[i], b[i]);
    case kSle: return emit(Opcode::kSetGreaterEqual, b[i], a[i]);
    case kSgt: return emit(Opcode::kSetLess, b[i], a[i]);
    case kSge: return emit(Opcode::kSetGreaterEqual, a[i], b[i]);
    case kSeq: return emit(Opcode::kSetEqual, a[i], b[i]);
    case kSne: return emit(Opcode::kSetNotEqual, a[i], b[i]);
    case kDp2: return dot(a, b, 2);
    case kDp3: return dot(a, b, 3);
    case kDp4: return dot(a, b, 4);
    case kDst: return Vector{kOne, multiply(a[1], b[1]), a[2], b[3]}[i];
    case kLit: return lighting(i, a);
    case kExp: return exponential(i, a[0]);
    case kLog: return logarithm(i, a[0]);
    case kRcp: return emit(Opcode::kReciprocal, a[0]);
    case kRsq: return emit(Opcode::kReciprocalSqrt, a[0]);
    case kSqrt: return emit(Opcode::kReciprocal, emit(Opcode::kReciprocalSqrt, a[0]));
    case kEx2: return emit(Opcode::kExp2, a[0]);
    case kLg2: return emit(Opcode::kLog2, a[0]);
    case kPow: return power(a[0], b[0]);
    case kSin: return emit(Opcode::kSine, emit(Opcode::kMultiply, a[0], kTurnsPerRadian));
    case kCos: return emit(Opcode::kCosine, emit(Opcode::kMultiply, a[0], kTurnsPerRadian));
    case kDdx: return emit(Opcode::kDerivativeX, a[i]);
    case kDdy: return emit(Opcode::kDerivativeY, a[i]);
    case kArl: {
      std::map<Operand, Operand> known;
      return address(a[i], known);
    }
    case kArr: return emit(Opcode::kFloatToInt, emit(Opcode::kRound, a[i]));
    case kF2i: return emit(Opcode::kFloatToInt, a[i]);
    case kF2u: return emit(Opcode::kFloatToUint, a[i]);
    case kFslt: return emit(Opcode::kLess, a[i], b[i]);
    case kFsge: return emit(Opcode::kGreaterEqual, a[i], b[i]);
    case kFseq: return emit(Opcode::kEqual, a[i], b[i]);
    case kFsne: return emit(Opcode::kNotEqual, a[i], b[i]);
    case kUcmp: return emit(Opcode::kSelect, a[i], b[i], c[i]);
    default: return a[i];  // MOV
  }
}

}  // namespace rastrum::compiler
