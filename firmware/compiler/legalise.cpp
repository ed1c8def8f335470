#include "firmware/compiler/legalise.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace rastrum::compiler {
namespace {

using Kind = Node::Kind;

/// How many literals stay in registers for later nodes to share.
constexpr std::size_t kLoadedLiterals = 6;
/// Four for a fetch, and for each of its two gradients.
constexpr Value kFunnelValues = 12;

/// Copies an outermost block, and returns the values that it reads across lanes.
std::set<Value> copy_block(std::span<const Node> block, const std::vector<bool>& is_young,
                           std::optional<Value> funnel, std::vector<Node>& copy) {
  std::set<Value> shared;
  Value operand_values = 0;
  for (Node node : block) {
    for (Value i = 0; i < 4 && reads_neighbours(node); ++i) {
      Operand& a = node.source[i];
      if (!a.is_value()) continue;
      if (funnel && is_young[a.index]) {
        const Value through = *funnel + operand_values + i;
        append_before_operands(
            copy, move_node(through, std::exchange(a, value_operand(through)), node.line));
      }
      shared.insert(a.index);
    }
    copy.push_back(node);
    operand_values = node.is_fetch_operand() ? operand_values + 4 : 0;
  }
  return shared;
}

}  // namespace

void limit_literals(Function& function) {
  struct Loaded {
    Operand literal;
    Value value;
  };
  std::vector<Loaded> loaded;
  std::vector<Node> nodes;
  for (Node node : function.nodes) {
    if (node.kind != Kind::kOperation) loaded.clear();
    if (node.is_local_access() && node.source[0].is_literal()) {
      node.literal += std::exchange(node.source[0], {}).index;
    }
    const auto is_loaded = [&](Operand size) {
      return std::ranges::count(loaded, size, &Loaded::literal) != 0;
    };
    // The instruction keeps a literal that is in no register yet, if it has one.
    Operand kept;
    if (!node.is_fetch() && node.opcode != Opcode::kLoadConstant && !node.is_local_access()) {
      for (const Operand& a : node.source) {
        if (!a.is_literal() || magnitude(a) == Operand{}) continue;
        if (kept == Operand{} || is_loaded(kept)) kept = magnitude(a);
      }
    }
    for (Operand& a : node.source) {
      const Operand size = magnitude(a);
      if (!a.is_literal() || size == Operand{} || size == kept) continue;
      if (!is_loaded(size)) {
        if (loaded.size() == kLoadedLiterals) loaded.erase(loaded.begin());
        loaded.push_back({size, function.new_value()});
        append_before_operands(nodes, move_node(loaded.back().value, size, node.line));
      }
      const Operand held = value_operand(std::ranges::find(loaded, size, &Loaded::literal)->value);
      a = a == size ? held : -held;
    }
    nodes.push_back(node);
  }
  function.nodes = std::move(nodes);
}

std::vector<Pin> define_sleeping_lanes(Function& function, bool funnel) {
  const std::span<const Node> old = function.nodes;
  const std::vector<std::uint32_t> partners = find_partners(old);
  const Value first_funnel = function.value_count;
  function.value_count += kFunnelValues;
  // Young values have no definition before the block at hand.
  std::vector<bool> is_young(function.value_count, true);
  for (const Value input : function.inputs) {
    if (input != kNoValue) is_young[input] = false;
  }

  std::vector<Node> nodes;
  std::vector<Pin> pins;
  for (std::size_t i = 0; i < old.size();) {
    const std::size_t last = end_of_block(old, partners, i);
    if (last == i) {
      nodes.push_back(old[i]);
    } else {
      std::vector<Node> block;
      const std::set<Value> shared =
          copy_block(old.subspan(i, last - i + 1), is_young,
                     funnel ? std::optional(first_funnel) : std::nullopt, block);
      const auto first = static_cast<std::uint32_t>(nodes.size());
      for (const Value value : shared) {
        if (is_young[value]) nodes.push_back(move_node(value, {}, old[i].line));
      }
      nodes.insert(nodes.end(), block.begin(), block.end());
      for (const Value value : shared) {
        pins.push_back({value, first, static_cast<std::uint32_t>(nodes.size() - 2)});
      }
    }
    for (; i <= last; ++i) for_each_result(old[i], [&](Value value) { is_young[value] = false; });
  }
  function.nodes = std::move(nodes);
  return pins;
}

}  // namespace rastrum::compiler
