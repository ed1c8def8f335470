#pragma once

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// Keeps values in new local words until no more than `budget` of the others are live at once.
/// Such a value is stored where it is defined and loaded where it is used, by the threads that are
/// awake there. With `local_inputs`, every input is one, and is in its word already.
/// `function` has no outputs but its stores.
void spill(Function& function, unsigned budget, bool local_inputs);

}  // namespace rastrum::compiler
