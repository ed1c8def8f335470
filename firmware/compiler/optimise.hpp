// Passes that make a function shorter without changing a bit of its results.
#pragma once

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// Keeps what outputs, stores and discards depend on, and every loop, since it may never end.
void remove_dead_code(Function& function);

/// Folds a product into its only sum, and a result into its only saturation. This leaves dead code.
void fuse_operations(Function& function);

}  // namespace rastrum::compiler
