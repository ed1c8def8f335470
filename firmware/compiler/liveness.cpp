#include "firmware/compiler/liveness.hpp"

#include <algorithm>
#include <utility>

namespace rastrum::compiler {
namespace {

using NodeLists = std::vector<std::vector<std::uint32_t>>;

NodeLists find_predecessors(std::span<const Node> nodes) {
  const std::vector<std::uint32_t> partners = find_partners(nodes);
  NodeLists predecessors(nodes.size());
  for (std::uint32_t i = 0; i + 1 < nodes.size(); ++i) {
    std::uint32_t next = i + 1;
    switch (nodes[i].kind) {
      case Node::Kind::kIf: predecessors[partners[i] + 1].push_back(i); break;
      case Node::Kind::kBreak: next = partners[partners[i]] + 1; break;
      case Node::Kind::kElse:
      case Node::Kind::kContinue:
      case Node::Kind::kEndLoop: next = partners[i]; break;
      default: break;
    }
    predecessors[next].push_back(i);
  }
  return predecessors;
}

}  // namespace

Liveness find_liveness(const Function& function, std::span<const Pin> pins, unsigned limit) {
  const std::vector<Node>& nodes = function.nodes;
  const NodeLists predecessors = find_predecessors(nodes);
  NodeLists uses(function.value_count);
  NodeLists definitions(function.value_count);
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    function.for_each_use(nodes[i], [&](Value value) { uses[value].push_back(i); });
    for_each_result(nodes[i], [&](Value value) { definitions[value].push_back(i); });
  }
  std::vector<std::vector<Pin>> pins_of(function.value_count);
  for (const Pin& pin : pins) pins_of[pin.value].push_back(pin);

  std::vector<LiveRange> ranges(function.value_count);
  std::vector<Value> last_seen(nodes.size(), kNoValue);
  std::vector<unsigned> pressure(nodes.size());
  const Node* crowded = nullptr;
  for (Value value = 0; value < function.value_count && crowded == nullptr; ++value) {
    const auto include = [&](std::uint32_t i) {
      if (last_seen[i] == value) return false;
      last_seen[i] = value;
      ranges[value].push_back(i);
      if (++pressure[i] > limit) crowded = &nodes[i];
      return true;
    };
    // The walk back from the uses stops at the definitions, because they are included first.
    for (const std::uint32_t i : definitions[value]) include(i);
    for (std::vector<std::uint32_t>& work = uses[value]; !work.empty();) {
      const std::uint32_t i = work.back();
      work.pop_back();
      for (const std::uint32_t before : predecessors[i]) {
        if (include(before)) work.push_back(before);
      }
    }
    for (const Pin& pin : pins_of[value]) {
      for (std::uint32_t i = pin.first; i <= pin.last; ++i) include(i);
    }
    if (ranges[value].empty()) continue;
    // A range is nearly dense, so reading it off in order is quicker than sorting it.
    const auto [first, last] = std::ranges::minmax(ranges[value]);
    ranges[value].clear();
    for (std::uint32_t i = first; i <= last; ++i) {
      if (last_seen[i] == value) ranges[value].push_back(i);
    }
  }
  return {std::move(ranges), crowded};
}

}  // namespace rastrum::compiler
