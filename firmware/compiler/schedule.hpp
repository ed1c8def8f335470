#pragma once

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// The most fetches that the core lets a warp start between two waits.
inline constexpr int kMaxFetchGroup = 4;

/// Brings up to `group_size` independent fetches together, and puts a wait after each group, as
/// late as their results allow.
void schedule_fetches(Function& function, int group_size);

}  // namespace rastrum::compiler
