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

}  // namespace

std::optional<Operand> fold(const Node& node) {
  if (!std::ranges::all_of(node.source, &Operand::is_literal)) return std::nullopt;
  if (node.opcode == Opcode::kIntEqual) {
    return literal_bits(node.source[0] == node.source[1] ? ~0U : 0);
  }
  const auto a = std::bit_cast<float>(node.source[0].index);
  const auto b = std::bit_cast<float>(node.source[1].index);
  const auto c = std::bit_cast<float>(node.source[2].index);
  if (!is_ordinary(a) || !is_ordinary(b) || !is_ordinary(c)) return std::nullopt;
  if (node.opcode == Opcode::kFloatToInt && std::abs(a) < 0x1p31F) {
    return literal_bits(static_cast<std::int32_t>(a));
  }
  const std::optional<float> result = evaluate(node.opcode, a, b, c);
  if (!result || !is_ordinary(*result)) return std::nullopt;
  if (node.saturate) return literal(*result > 0 ? std::min(*result, 1.0F) : 0.0F);
  return literal(*result);
}

}  // namespace rastrum::compiler
