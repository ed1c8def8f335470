#include "firmware/compiler/backend.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "firmware/compiler/allocate.hpp"
#include "firmware/compiler/emit.hpp"
#include "firmware/compiler/error.hpp"
#include "firmware/compiler/legalise.hpp"
#include "firmware/compiler/liveness.hpp"
#include "firmware/compiler/local_slots.hpp"
#include "firmware/compiler/optimise.hpp"
#include "firmware/compiler/schedule.hpp"
#include "firmware/compiler/spill.hpp"

namespace rastrum::compiler {
namespace {

/// Spares the slower passes a function that cannot fit. Copies and block ends may still vanish.
void check_size(const Function& function) {
  std::size_t certain = 0;
  std::size_t all = 0;
  for (const Node& node : function.nodes) {
    const bool computes = node.kind == Node::Kind::kOperation && !node.is_copy();
    if (computes || node.kind == Node::Kind::kIf) ++certain;
    if (certain > arch::kShaderInstructions || ++all > 8 * arch::kShaderInstructions) {
      refuse_for_length(node.line);
    }
  }
}

std::vector<InputSlot> choose_inputs(Function& function, std::span<const Vector> candidates) {
  std::vector<bool> used(function.value_count);
  for (const Node& node : function.nodes) {
    function.for_each_use(node, [&](Value value) { used[value] = true; });
  }
  std::vector<InputSlot> slots;
  for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate) {
    ComponentMask mask = 0;
    for (int i = 0; i < 4; ++i) mask |= used[candidates[candidate][i].index] ? 1 << i : 0;
    if (mask == 0 && !function.counted_outputs) continue;
    slots.push_back({candidate, mask});
    for (const Operand& a : candidates[candidate]) {
      function.inputs.push_back(used[a.index] ? a.index : kNoValue);
    }
  }
  return slots;
}

void count_constants(const Function& function, unsigned declared_constants, Program& program) {
  unsigned driver_constants = 0;
  const auto count = [&](const Operand& a) {
    if (a.kind == Operand::Kind::kUserConstant) {
      program.user_constants = std::max(program.user_constants, a.index + 1);
    } else if (a.kind == Operand::Kind::kDriverConstant) {
      driver_constants = std::max(driver_constants, a.index + 1);
    }
  };
  std::ranges::for_each(function.outputs, count);
  for (const Node& node : function.nodes) {
    std::ranges::for_each(node.source, count);
    if (node.opcode == Opcode::kLoadConstant) program.user_constants = declared_constants;
  }
  program.constants = program.user_constants + driver_constants;
}

/// A function whose values are registers.
struct Allocation {
  Function function;
  unsigned output_base = 0;
};

/// A `frugal` function is slower, but needs fewer registers.
std::optional<Allocation> try_allocation(Function function, bool frugal) {
  schedule_fetches(function, frugal ? 1 : kMaxFetchGroup);
  limit_literals(function);
  const std::vector<Pin> pins = define_sleeping_lanes(function, frugal);
  Liveness liveness = find_liveness(function, pins, arch::kShaderRegisters);
  if (liveness.crowded != nullptr) return std::nullopt;
  const std::optional<unsigned> base = allocate_registers(function, std::move(liveness.ranges));
  if (!base) return std::nullopt;
  return Allocation{std::move(function), *base};
}

std::optional<Allocation> try_allocation(const Function& function) {
  std::optional<Allocation> allocation = try_allocation(function, false);
  return allocation ? std::move(allocation) : try_allocation(function, true);
}

/// Uses as little local memory as it can: none, then for the outputs, then for spills too.
Allocation allocate(Function function, Program& program) {
  program.local_inputs = function.inputs.size() > arch::kShaderRegisters;
  program.local_outputs = function.counted_outputs;
  const unsigned first_own_word = program.local_inputs ? make_room_for_inputs(function) : 0;
  program.output_base = first_own_word;
  // Moving the outputs into their slots may take one more register.
  if (!program.local_inputs && function.outputs.size() < arch::kShaderRegisters) {
    if (std::optional<Allocation> allocation = try_allocation(function)) return *allocation;
  }
  if (!function.outputs.empty()) {
    program.local_outputs = true;
    program.output_base = store_outputs(function);
  }
  // What is left of the registers goes to reloads, literals, fetches and their sleeping lanes.
  for (const unsigned budget : {120, 96, 64, 0}) {
    Function spilled = function;
    spill(spilled, budget, program.local_inputs);
    if (std::optional<Allocation> allocation = try_allocation(spilled)) return *allocation;
  }
  refuse(function.nodes.back().line, "the shader needs more than {} registers",
         arch::kShaderRegisters);
}

unsigned count_registers(const Allocation& allocation) {
  const Function& function = allocation.function;
  unsigned count =
      std::max(function.inputs.size(), allocation.output_base + function.outputs.size());
  for (const Node& node : function.nodes) {
    for_each_result(node, [&](Value result) { count = std::max(count, result + 1); });
  }
  return count;
}

}  // namespace

std::vector<InputSlot> generate(Function function, std::span<const Vector> candidates,
                                unsigned declared_constants, Program& program) {
  remove_dead_code(function);
  fuse_operations(function);
  remove_dead_code(function);
  check_size(function);
  std::vector<InputSlot> slots = choose_inputs(function, candidates);
  count_constants(function, declared_constants, program);
  program.output_masks.resize(function.outputs.size() / 4);
  for (std::size_t i = 0; i < function.outputs.size(); ++i) {
    if (function.outputs[i] != Operand{}) program.output_masks[i / 4] |= 1 << i % 4;
  }
  const Allocation allocation = allocate(std::move(function), program);
  const std::vector<Node>& nodes = allocation.function.nodes;
  if (!program.local_outputs) program.output_base = allocation.output_base;
  program.local_words = allocation.function.local_words;
  if (program.local_words > arch::kShaderLocalWords) refuse_for_local_words(nodes.back().line);
  program.code = emit(nodes, program.user_constants);
  program.registers = count_registers(allocation);
  return slots;
}

}  // namespace rastrum::compiler
