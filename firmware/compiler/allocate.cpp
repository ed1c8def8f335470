#include "firmware/compiler/allocate.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

namespace rastrum::compiler {
namespace {

constexpr int kRegisters = arch::kShaderRegisters;
constexpr int kNoRegister = -1;
using RegisterSet = std::bitset<kRegisters>;

/// Gives one name to the two sides of each copy whose lives do not overlap. An input's register
/// and a fetch's neighbours are fixed, so two such values stay apart.
void coalesce(Function& function, std::vector<LiveRange>& ranges) {
  std::vector<Value> names(function.value_count);
  std::iota(names.begin(), names.end(), 0);
  const auto name_of = [&](Value value) {
    while (names[value] != value) value = names[value] = names[names[value]];
    return value;
  };
  std::vector<bool> is_fixed(function.value_count);
  for (const Value input : function.inputs) {
    if (input != kNoValue) is_fixed[input] = true;
  }
  for (const Node& node : function.nodes) {
    if (node.is_fetch()) for_each_result(node, [&](Value value) { is_fixed[value] = true; });
  }

  // Backwards, so that the copies inside a loop come before those that enter it.
  for (const Node& node : std::views::reverse(function.nodes)) {
    if (!node.is_copy()) continue;
    Value kept = name_of(node.result[0]);
    Value lost = name_of(node.source[0].index);
    if (is_fixed[lost]) std::swap(kept, lost);
    if (kept == lost || is_fixed[lost]) continue;
    LiveRange both(ranges[kept].size() + ranges[lost].size());
    std::ranges::merge(ranges[kept], ranges[lost], both.begin());
    if (std::ranges::adjacent_find(both) != both.end()) continue;
    ranges[kept] = std::move(both);
    ranges[lost] = {};
    names[lost] = kept;
  }
  function.rename(name_of);
}

/// One attempt to give every value a register.
class Assignment {
 public:
  Assignment(const Function& function, const std::vector<LiveRange>& ranges)
      : function_(function),
        ranges_(ranges),
        busy_(function.nodes.size()),
        registers_(function.value_count, kNoRegister),
        fetch_of_(function.value_count) {
    for (const Node& node : function.nodes) {
      if (node.is_fetch()) for_each_result(node, [&](Value value) { fetch_of_[value] = &node; });
    }
    take(function.inputs, 0);
  }

  /// Puts outputs straight into their slots where that is possible. Returns how many are elsewhere.
  int place_outputs(int base) {
    int misplaced = 0;
    for (int i = 0; i < std::ssize(function_.outputs); ++i) {
      const Operand& output = function_.outputs[i];
      if (!output.is_plain_value()) continue;
      if (registers_[output.index] == kNoRegister) {
        const std::span<const Value> group = group_of(output.index);
        const int first = base + i - (std::ranges::find(group, output.index) - group.begin());
        if (first >= 0 && !blocked(group)[first]) take(group, first);
      }
      misplaced += registers_[output.index] != base + i ? 1 : 0;
    }
    return misplaced;
  }

  /// Gives the others the lowest free registers. Returns whether all found one.
  bool place_rest() {
    for (const Node& node : function_.nodes) {
      for (const Value& value : node.result) {
        if (value == kNoValue || registers_[value] != kNoRegister) continue;
        const std::span<const Value> group = group_of(value);
        const RegisterSet taken = blocked(group);
        if (taken.all()) return false;
        int first = 0;
        while (taken[first]) ++first;
        take(group, first);
      }
    }
    return true;
  }

  Value register_of(Value value) const { return registers_[value]; }

 private:
  /// The values that need consecutive registers, with gaps of kNoValue.
  std::span<const Value> group_of(const Value& value) const {
    if (fetch_of_[value] != nullptr) return fetch_of_[value]->result;
    return {&value, 1};
  }

  /// The registers at which `group` cannot start.
  RegisterSet blocked(std::span<const Value> group) const {
    RegisterSet result = ~(~RegisterSet() >> (group.size() - 1));
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (group[i] == kNoValue) continue;
      RegisterSet taken;
      for (const std::uint32_t node : ranges_[group[i]]) taken |= busy_[node];
      result |= taken >> i;
    }
    return result;
  }

  void take(std::span<const Value> group, int first) {
    for (int i = 0; i < std::ssize(group); ++i) {
      if (group[i] == kNoValue) continue;
      registers_[group[i]] = first + i;
      for (const std::uint32_t node : ranges_[group[i]]) busy_[node].set(first + i);
    }
  }

  const Function& function_;
  const std::vector<LiveRange>& ranges_;
  std::vector<RegisterSet> busy_;  ///< After each node.
  std::vector<int> registers_;
  std::vector<const Node*> fetch_of_;
};

/// Over the inputs, after them, or wherever an input that passes through is already in place.
std::set<int> promising_bases(const Function& function) {
  const int highest = kRegisters - std::ssize(function.outputs);
  std::set<int> bases = {0, std::min<int>(std::ssize(function.inputs), highest), highest};
  for (int i = 0; i < std::ssize(function.outputs); ++i) {
    const auto input = std::ranges::find(function.inputs, function.outputs[i].index);
    if (!function.outputs[i].is_plain_value() || input == function.inputs.end()) continue;
    const int base = (input - function.inputs.begin()) - i;
    if (base >= 0 && base <= highest && base % 4 == 0) bases.insert(base);
  }
  return bases;
}

/// Appends moves that act as if all outputs went to their slots at once.
void move_outputs(const Function& function, Value base, unsigned line, std::vector<Node>& nodes) {
  std::vector<Node> moves;
  for (Value i = 0; i < function.outputs.size(); ++i) {
    const Operand& output = function.outputs[i];
    if (output != Operand{} && output != value_operand(base + i)) {
      moves.push_back(move_node(base + i, output, line));
    }
  }
  const auto reads = [](const Node& move, Value target) {
    return move.source[0].is_value() && move.source[0].index == target;
  };
  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](const Node& move) {
      return std::ranges::none_of(moves, [&](const Node& other) {
        return &other != &move && reads(other, move.result[0]);
      });
    });
    if (ready != moves.end()) {
      nodes.push_back(*ready);
      moves.erase(ready);
      continue;
    }
    // Only cycles among the slots are left, so every register outside the slots is free.
    const Value spare = base > 0 ? 0 : function.outputs.size();
    Value& saved = moves.front().source[0].index;
    nodes.push_back(move_node(spare, value_operand(saved), line));
    saved = spare;
  }
}

/// Returns the base that needs the fewest moves, and renames the values.
std::optional<int> assign(Function& function, const std::vector<LiveRange>& ranges) {
  std::set<std::pair<int, int>> moves_and_bases;
  for (const int base : promising_bases(function)) {
    moves_and_bases.emplace(Assignment(function, ranges).place_outputs(base), base);
  }
  for (const auto& [moves, base] : moves_and_bases) {
    Assignment assignment(function, ranges);
    assignment.place_outputs(base);
    if (!assignment.place_rest()) continue;
    function.rename([&](Value value) { return assignment.register_of(value); });
    return base;
  }
  Assignment assignment(function, ranges);
  if (!assignment.place_rest()) return std::nullopt;
  function.rename([&](Value value) { return assignment.register_of(value); });
  return 0;
}

}  // namespace

std::optional<unsigned> allocate_registers(Function& function, std::vector<LiveRange> ranges) {
  coalesce(function, ranges);
  const std::optional<int> base = assign(function, ranges);
  if (!base) return std::nullopt;
  std::vector<Node>& nodes = function.nodes;
  std::erase_if(nodes, [](const Node& node) {
    return node.is_copy() && node.source[0].index == node.result[0];
  });
  const Node end = nodes.back();
  nodes.pop_back();
  move_outputs(function, *base, end.line, nodes);
  nodes.push_back(end);
  return *base;
}

}  // namespace rastrum::compiler
