#pragma once

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// The most fetches that the core lets a warp start between two waits.
inline constexpr int kMaxFetchGroup = 4;

/// Brings up to `group_size` independent fetches together, and puts a wait right after the last:
/// the core then sends that fetch while it runs another warp. A fetch's operands count too,
/// but never part from it.
void schedule_fetches(Function& function, int group_size);

}  // namespace rastrum::compiler
