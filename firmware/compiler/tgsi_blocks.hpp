#pragma once

#include "firmware/compiler/tgsi.hpp"

namespace rastrum::compiler::tgsi {

/// Refuses blocks that do not nest, turns each SWITCH into a loop, and sets each block's `closer`.
void match_blocks(Shader& shader);

}  // namespace rastrum::compiler::tgsi
