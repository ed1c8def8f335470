#pragma once

#include <optional>

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// The result of an operation on literals, if IEEE 754 leaves the hardware no choice: operands and
/// result are zero or normal, and no table is involved.
std::optional<Operand> fold(const Node& node);

}  // namespace rastrum::compiler
