#pragma once

#include <span>
#include <vector>

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// Encodes nodes whose values are registers, and turns their blocks into branches and joins.
std::vector<arch::Instruction> emit(std::span<const Node> nodes, unsigned first_driver_constant);

[[noreturn]] void refuse_for_length(unsigned line);

}  // namespace rastrum::compiler
