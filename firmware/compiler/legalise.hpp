// Passes that add the moves that the core's rules call for.
#pragma once

#include <vector>

#include "firmware/compiler/ir.hpp"

namespace rastrum::compiler {

inline bool reads_neighbours(const Node& node) {
  return node.is_fetch() || node.opcode == Opcode::kDerivativeX ||
         node.opcode == Opcode::kDerivativeY;
}

/// The node that closes the block that node `i` opens, or else `i`.
inline std::size_t end_of_block(std::span<const Node> nodes,
                                std::span<const std::uint32_t> partners, std::size_t i) {
  if (nodes[i].kind == Node::Kind::kIf) return partners[partners[i]];
  return nodes[i].kind == Node::Kind::kLoop ? partners[i] : i;
}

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
