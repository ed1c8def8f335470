#include "firmware/compiler/fold.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rastrum::compiler {
namespace {

/// The smallest normal is left out, because whether it is flushed depends on the order of rounding.
bool is_ordinary(float number) {
  return number == 0 ||
         (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::min());
}

std::optional<float> evaluate(Opcode opcode, float a, float b, float c) {
  switch (opcode) {
    case Opcode::kMove: return a;
    case Opcode::kAdd: return a + b;
    case Opcode::kMultiply: return a * b;
    case Opcode::kMultiplyZero: return a == 0 || b == 0 ? 0.0F : a * b;
    case Opcode::kMultiplyAdd: return is_ordinary(a * b) ? std::optional(a * b + c) : std::nullopt;
    case Opcode::kMinimum: return a != b ? std::optional(std::min(a, b)) : std::nullopt;
    case Opcode::kMaximum: return a != b ? std::optional(std::max(a, b)) : std::nullopt;
    case Opcode::kFloor: return std::floor(a);
    case Opcode::kTruncate: return std::trunc(a);
    case Opcode::kRound: return std::nearbyint(a);
    case Opcode::kSetLess: return a < b ? 1.0F : 0.0F;
    case Opcode::kSetGreaterEqual: return a >= b ? 1.0F : 0.0F;
    case Opcode::kSetEqual: return a == b ? 1.0F : 0.0F;
    case Opcode::kSetNotEqual: return a != b ? 1.0F : 0.0F;
    default: return std::nullopt;
  }
}

constexpr std::uint32_t mask(bool condition) { return condition ? ~0U : 0; }

/// The operations that read integers.
std::optional<std::uint32_t> evaluate_bits(Opcode opcode, std::uint32_t a, std::uint32_t b) {
  const auto signed_a = static_cast<std::int32_t>(a);
  switch (opcode) {
    case Opcode::kIntToFloat: return literal(static_cast<float>(signed_a)).index;
    case Opcode::kUintToFloat: return literal(static_cast<float>(a)).index;
    case Opcode::kIntAdd: return a + b;
    case Opcode::kIntSubtract: return a - b;
    case Opcode::kIntMultiply: return a * b;
    case Opcode::kUintMultiplyHigh: return std::uint64_t{a} * b >> 32;
    case Opcode::kIntEqual: return mask(a == b);
    case Opcode::kIntLess: return mask(signed_a < static_cast<std::int32_t>(b));
    case Opcode::kUintLess: return mask(a < b);
    case Opcode::kBitAnd: return a & b;
    case Opcode::kBitOr: return a | b;
    case Opcode::kBitXor: return a ^ b;
    case Opcode::kShiftLeft: return a << b % 32;
    case Opcode::kShiftRight: return a >> b % 32;
    case Opcode::kShiftRightSigned: return signed_a >> b % 32;
    default: return std::nullopt;
  }
}

/// The operations that read floats and give integers.
std::optional<std::uint32_t> evaluate_to_bits(Opcode opcode, float a, float b) {
  switch (opcode) {
    case Opcode::kLess: return mask(a < b);
    case Opcode::kGreaterEqual: return mask(a >= b);
    case Opcode::kEqual: return mask(a == b);
    case Opcode::kNotEqual: return mask(a != b);
    case Opcode::kFloatToInt:
      if (std::abs(a) < 0x1p31F) return static_cast<std::int32_t>(a);
      break;
    case Opcode::kFloatToUint:
      if (a < 0x1p32F) return static_cast<std::uint32_t>(std::max(a, 0.0F));
      break;
    default: break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Operand> fold(const Node& node) {
  if (!std::ranges::all_of(node.source, &Operand::is_literal)) return std::nullopt;
  if (const auto bits = evaluate_bits(node.opcode, node.source[0].index, node.source[1].index)) {
    return literal_bits(*bits);
  }
  const auto a = std::bit_cast<float>(node.source[0].index);
  const auto b = std::bit_cast<float>(node.source[1].index);
  const auto c = std::bit_cast<float>(node.source[2].index);
  if (!is_ordinary(a) || !is_ordinary(b) || !is_ordinary(c)) return std::nullopt;
  if (const auto bits = evaluate_to_bits(node.opcode, a, b)) return literal_bits(*bits);
  const std::optional<float> result = evaluate(node.opcode, a, b, c);
  if (!result || !is_ordinary(*result)) return std::nullopt;
  if (node.saturate) return literal(*result > 0 ? std::min(*result, 1.0F) : 0.0F);
  return literal(*result);
}

}  // namespace rastrum::compiler
