#include "firmware/compiler/optimise.hpp"

#include <utility>

namespace rastrum::compiler {
namespace {

using Kind = Node::Kind;

/// For each node, the kIf or kLoop that it lies in or closes. At the top level, the kStart.
std::vector<std::uint32_t> find_parents(std::span<const Node> nodes) {
  std::vector<std::uint32_t> parents(nodes.size());
  std::uint32_t open = 0;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    parents[i] = open;
    if (nodes[i].kind == Kind::kIf || nodes[i].kind == Kind::kLoop) open = i;
    if (nodes[i].kind == Kind::kEndIf || nodes[i].kind == Kind::kEndLoop) open = parents[open];
  }
  return parents;
}

bool is_root(const Node& node) {
  return node.kind == Kind::kEnd || node.kind == Kind::kEndLoop || node.is_jump() ||
         node.opcode == Opcode::kDiscard || node.opcode == Opcode::kStoreLocal;
}

bool can_saturate(const Node& node) {
  const auto is_among = [&](Opcode first, Opcode last) {
    return node.opcode >= first && node.opcode <= last;
  };
  return is_among(Opcode::kMove, Opcode::kSelectNegative) ||
         is_among(Opcode::kReciprocal, Opcode::kDerivativeY) ||
         node.opcode == Opcode::kIntToFloat || node.opcode == Opcode::kUintToFloat;
}

}  // namespace

void remove_dead_code(Function& function) {
  std::vector<Node>& nodes = function.nodes;
  const std::vector<std::uint32_t> parents = find_parents(nodes);
  std::vector<std::vector<std::uint32_t>> definitions(function.value_count);
  std::vector<std::uint32_t> work;
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    for_each_result(nodes[i], [&](Value value) { definitions[value].push_back(i); });
    if (is_root(nodes[i])) work.push_back(i);
  }

  std::vector<bool> needed(nodes.size());
  std::vector<bool> used(function.value_count);
  while (!work.empty()) {
    const std::uint32_t i = work.back();
    work.pop_back();
    if (needed[i]) continue;
    needed[i] = true;
    work.push_back(parents[i]);
    if (nodes[i].is_fetch() && nodes[i - 1].is_fetch_operand()) work.push_back(i - 1);
    function.for_each_use(nodes[i], [&](Value value) {
      if (!used[value])
        work.insert(work.end(), definitions[value].begin(), definitions[value].end());
      used[value] = true;
    });
  }

  std::size_t kept = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const bool closes = nodes[i].kind == Kind::kElse || nodes[i].kind == Kind::kEndIf;
    if (!needed[closes ? parents[i] : i]) continue;
    for (Value& result : nodes[i].result) {
      if (result != kNoValue && !used[result]) result = kNoValue;
    }
    nodes[kept++] = nodes[i];
  }
  nodes.resize(kept);
}

void fuse_operations(Function& function) {
  std::vector<unsigned> mentions(function.value_count);
  std::vector<Node*> makers(function.value_count);
  for (Node& node : function.nodes) {
    function.for_each_use(node, [&](Value value) { ++mentions[value]; });
    for_each_result(node, [&](Value value) {
      ++mentions[value];
      makers[value] = &node;
    });
  }
  const auto private_maker = [&](const Operand& a) {
    const bool is_private = a.is_value() && !a.absolute && mentions[a.index] == 2;
    return is_private ? makers[a.index] : nullptr;
  };

  for (Node& node : function.nodes) {
    for (int i = 0; i < 2 && node.opcode == Opcode::kAdd; ++i) {
      const Node* product = private_maker(node.source[i]);
      if (product == nullptr || product->opcode != Opcode::kMultiply || product->saturate) continue;
      const Operand factor = node.source[i].negate ? -product->source[0] : product->source[0];
      node.opcode = Opcode::kMultiplyAdd;
      node.source = {factor, product->source[1], node.source[1 - i]};
    }
    if (node.opcode == Opcode::kMove && node.saturate && !node.source[0].negate) {
      Node* maker = private_maker(node.source[0]);
      if (maker == nullptr || !can_saturate(*maker)) continue;
      maker->saturate = true;
      std::swap(maker->result, node.result);
      makers[maker->result[0]] = maker;
    }
  }
}

}  // namespace rastrum::compiler
