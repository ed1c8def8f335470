#include "firmware/compiler/spill.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "firmware/compiler/liveness.hpp"
#include "firmware/compiler/local_slots.hpp"

namespace rastrum::compiler {
namespace {

constexpr unsigned kInRegister = ~0U;
/// How many loaded values stay in registers for later nodes to share.
constexpr std::size_t kRecentLoads = 6;
/// How many values are loaded before a block, so that its sleeping lanes have them too.
constexpr std::size_t kHoistedLoads = 16;

/// How much it costs to spill each value: its mentions, of which those in loops count for more.
std::vector<double> find_costs(const Function& function) {
  std::vector<double> costs(function.value_count, 1);
  unsigned loops = 0;
  for (const Node& node : function.nodes) {
    loops += node.kind == Node::Kind::kLoop ? 1 : 0;
    loops -= node.kind == Node::Kind::kEndLoop ? 1 : 0;
    const auto mention = [&](Value value) { costs[value] += 1 << 2 * std::min(loops, 4U); };
    function.for_each_use(node, mention);
    for_each_result(node, mention);
  }
  return costs;
}

/// Registers go first to the values that are mentioned most for the length of their lives.
std::vector<Value> choose_spills(const Function& function, const std::vector<LiveRange>& ranges,
                                 const std::vector<unsigned>& homes, unsigned budget) {
  const std::vector<double> costs = find_costs(function);
  std::vector<std::pair<double, Value>> order;
  for (Value value = 0; value < function.value_count; ++value) {
    if (homes[value] != kInRegister || ranges[value].empty()) continue;
    order.emplace_back(static_cast<double>(ranges[value].size()) / costs[value], value);
  }
  std::ranges::sort(order);
  std::vector<unsigned> pressure(function.nodes.size());
  std::vector<Value> spills;
  for (const auto& entry : order) {
    const LiveRange& range = ranges[entry.second];
    if (std::ranges::any_of(range, [&](std::uint32_t i) { return pressure[i] >= budget; })) {
      spills.push_back(entry.second);
    } else {
      for (const std::uint32_t i : range) ++pressure[i];
    }
  }
  return spills;
}

/// Values whose lives lie apart share a word.
void find_homes(Function& function, const std::vector<LiveRange>& ranges, std::vector<Value> spills,
                std::vector<unsigned>& homes) {
  std::ranges::stable_sort(spills, {}, [&](Value value) { return ranges[value].front(); });
  std::multimap<std::uint32_t, unsigned> words_by_last_node;
  for (const Value value : spills) {
    const auto oldest = words_by_last_node.begin();
    if (oldest != words_by_last_node.end() && oldest->first < ranges[value].front()) {
      homes[value] = oldest->second;
      words_by_last_node.erase(oldest);
    } else {
      homes[value] = function.local_words++;
    }
    words_by_last_node.emplace(ranges[value].back(), homes[value]);
  }
}

/// Adds the loads and the stores.
class Rewriter {
 public:
  Rewriter(Function& function, std::vector<unsigned> homes)
      : function_(function), homes_(std::move(homes)), old_(std::exchange(function.nodes, {})) {}

  void run(bool local_inputs) {
    function_.nodes.push_back(old_.front());
    if (local_inputs) function_.inputs.clear();
    for (const Value input : function_.inputs) {
      if (input != kNoValue && is_spilled(input)) store(input, value_operand(input), 1);
    }
    const std::vector<std::uint32_t> partners = find_partners(old_);
    for (std::size_t i = 1; i < old_.size();) {
      const std::size_t last = end_of_block(old_, partners, i);
      if (last != i) hoist(std::span(old_).subspan(i, last - i + 1));
      for (; i <= last; ++i) rewrite(old_[i]);
      hoisted_.clear();
    }
  }

 private:
  struct Copy {
    Value of;
    Value value;
  };

  bool is_spilled(Value value) const { return homes_[value] != kInRegister; }

  /// Loads, while all threads are awake, what `block` reads across lanes and does not define.
  void hoist(std::span<const Node> block) {
    std::vector<Value> defined;
    for (const Node& node : block) for_each_result(node, [&](Value v) { defined.push_back(v); });
    std::ranges::sort(defined);
    for (const Node& node : block) {
      if (!reads_neighbours(node)) continue;
      function_.for_each_use(node, [&](Value value) {
        if (!is_spilled(value) || hoisted_.size() == kHoistedLoads) return;
        if (std::ranges::binary_search(defined, value)) return;
        if (std::ranges::count(hoisted_, value, &Copy::of) != 0) return;
        hoisted_.push_back({value, load(value, node.line)});
      });
    }
  }

  void remember(Copy copy) {
    if (recent_.size() == kRecentLoads) recent_.erase(recent_.begin());
    recent_.push_back(copy);
  }

  Value load(Value value, unsigned line) {
    for (const std::vector<Copy>* copies : {&hoisted_, &recent_}) {
      const auto copy = std::ranges::find(*copies, value, &Copy::of);
      if (copy != copies->end()) return copy->value;
    }
    remember({value, function_.new_value()});
    append_before_operands(function_.nodes, load_node(recent_.back().value, homes_[value], line));
    return recent_.back().value;
  }

  void store(Value value, Operand from, unsigned line) {
    std::erase_if(recent_, [&](const Copy& copy) { return copy.of == value; });
    function_.nodes.push_back(store_node(homes_[value], from, line));
  }

  void rewrite(Node node) {
    for (Operand& a : node.source) {
      if (a.is_value() && is_spilled(a.index)) a.index = load(a.index, node.line);
    }
    if (node.kind != Node::Kind::kOperation) recent_.clear();
    const auto results = node.result;
    const bool moves = node.opcode == Opcode::kMove && !node.saturate;
    if (moves && results[0] != kNoValue && is_spilled(results[0])) {
      store(results[0], node.source[0], node.line);
      return;
    }
    for (Value& result : node.result) {
      if (result != kNoValue && is_spilled(result)) result = function_.new_value();
    }
    function_.nodes.push_back(node);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i] == node.result[i]) continue;
      store(results[i], value_operand(node.result[i]), node.line);
      remember({results[i], node.result[i]});
    }
  }

  Function& function_;
  std::vector<unsigned> homes_;  ///< The local word of each value that the function had before.
  std::vector<Node> old_;
  std::vector<Copy> hoisted_;
  std::vector<Copy> recent_;
};

}  // namespace

void spill(Function& function, unsigned budget, bool local_inputs) {
  const Liveness liveness =
      find_liveness(function, {}, arch::kShaderRegisters + arch::kShaderLocalWords);
  if (liveness.crowded != nullptr) refuse_for_local_words(liveness.crowded->line);
  std::vector<unsigned> homes(function.value_count, kInRegister);
  for (unsigned word = 0; local_inputs && word < function.inputs.size(); ++word) {
    if (function.inputs[word] != kNoValue) homes[function.inputs[word]] = word;
  }
  find_homes(function, liveness.ranges, choose_spills(function, liveness.ranges, homes, budget),
             homes);
  Rewriter(function, std::move(homes)).run(local_inputs);
}

}  // namespace rastrum::compiler
