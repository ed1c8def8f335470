#pragma once

#include <optional>
#include <vector>

#include "firmware/compiler/ir.hpp"
#include "firmware/compiler/liveness.hpp"

namespace rastrum::compiler {

/// Renames each value to its register, drops the moves that do nothing, and adds those that bring
/// the outputs into their slots. Returns the first register of the outputs, or nothing if the
/// registers run out.
std::optional<unsigned> allocate_registers(Function& function, std::vector<LiveRange> ranges);

}  // namespace rastrum::compiler
