#pragma once

#include <span>

#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler::tgsi {

/// Sets each block's `closer`, and refuses blocks that do not nest.
void match_blocks(std::span<Instruction> code);

}  // namespace rastrum::compiler::tgsi
