#pragma once

#include <span>
#include <vector>

#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

struct InputSlot {
  std::size_t candidate;
  ComponentMask mask;
};

/// Turns `function` into code, and fills all of `program` but its samplers. Of the vectors in
/// `candidates`, those that the code reads become the input slots, which are returned.
std::vector<InputSlot> generate(Function function, std::span<const Vector> candidates,
                                unsigned declared_constants, Program& program);

}  // namespace rastrum::compiler
