// Passes that add the moves that the core's rules call for.
#pragma once

#include <vector>

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

/// Leaves each node at most one literal, up to its sign, and none if its literal is taken.
void limit_literals(Function& function);

/// A value that keeps its register to itself from one node to another, both included.
struct Pin {
  Value value;
  std::uint32_t first;
  std::uint32_t last;
};

/// A fetch or a derivative reads its sources in sleeping lanes too. Inside control flow, each such
/// source is pinned for the whole outermost block, and zeroed before it unless it is older.
/// With `funnel`, the younger ones are copied through a few shared registers instead.
std::vector<Pin> define_sleeping_lanes(Function& function, bool funnel);

}  // namespace rastrum::compiler
