#include "firmware/compiler/schedule.hpp"

#include <algorithm>
#include <utility>

namespace rastrum::compiler {
namespace {

/// How far a fetch may move up. The values that it passes stay in registers meanwhile.
constexpr std::size_t kWindow = 256;

class Scheduler {
 public:
  Scheduler(Function& function, int group_size)
      : function_(function), group_size_(group_size), awaited_in_(function.value_count) {}

  void run() {
    std::vector<Node>& nodes = function_.nodes;
    std::vector<Node> scheduled;
    for (std::size_t i = 0; i < nodes.size();) {
      const bool fetches = nodes[i].is_fetch();
      const std::size_t count = fetches ? gather(std::span(nodes).subspan(i)) : 1;
      scheduled.insert(scheduled.end(), &nodes[i], &nodes[i] + count);
      if (fetches) scheduled.push_back({.opcode = Opcode::kWait, .line = nodes[i].line});
      i += count;
    }
    nodes = std::move(scheduled);
  }

 private:
  /// `nodes` starts with a fetch. Moves its group, with what that needs, to the front, and counts
  /// it.
  std::size_t gather(std::span<Node> nodes) {
    ++group_;
    std::vector<bool> must_wait;
    std::size_t past_last_fetch = 0;
    int fetches = 0;
    bool local_access_waits = false;
    while (must_wait.size() < kWindow && nodes[must_wait.size()].kind == Node::Kind::kOperation) {
      // A fetch and its operands move as one.
      const std::span<const Node> rest = nodes.subspan(must_wait.size());
      int size = 1;
      while (rest[size - 1].is_fetch_operand()) ++size;
      const Node& node = rest[size - 1];
      // Accesses to local memory keep their order.
      bool waits = node.is_local_access() && local_access_waits;
      for (const Node& part : rest.first(size)) {
        function_.for_each_use(part, [&](Value value) { waits |= awaited_in_[value] == group_; });
      }
      local_access_waits |= waits && node.is_local_access();
      if (node.is_fetch() && !waits) {
        if (fetches > 0 && fetches + size > group_size_) break;
        fetches += size;
        past_last_fetch = must_wait.size() + size;
      }
      if (waits || node.is_fetch()) {
        for_each_result(node, [&](Value value) { awaited_in_[value] = group_; });
      }
      must_wait.insert(must_wait.end(), size, waits);
    }

    // The moves that end a path come after its fetches, and so never overtake anything.
    std::vector<Node> later;
    std::size_t count = 0;
    for (std::size_t i = 0; i < past_last_fetch; ++i) {
      (must_wait[i] ? later.emplace_back() : nodes[count++]) = nodes[i];
    }
    std::ranges::copy(later, nodes.subspan(count).begin());
    return count;
  }

  Function& function_;
  int group_size_;
  unsigned group_ = 0;
  std::vector<unsigned> awaited_in_;  ///< For each value, the last group that it depended on.
};

}  // namespace

void schedule_fetches(Function& function, int group_size) { Scheduler(function, group_size).run(); }

}  // namespace rastrum::compiler
