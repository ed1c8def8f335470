#include "firmware/compiler/backend.hpp"

#include <algorithm>
#include <utility>

#include "firmware/compiler/allocate.hpp"
#include "firmware/compiler/emit.hpp"
#include "firmware/compiler/error.hpp"
#include "firmware/compiler/legalise.hpp"
#include "firmware/compiler/liveness.hpp"
#include "firmware/compiler/optimise.hpp"
#include "firmware/compiler/schedule.hpp"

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
    if (mask == 0) continue;
    slots.push_back({candidate, mask});
    for (const Operand& a : candidates[candidate]) {
      function.inputs.push_back(used[a.index] ? a.index : kNoValue);
    }
  }
  if (function.inputs.size() > arch::kShaderRegisters) refuse_for_registers(1);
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

/// A `frugal` function is slower, but needs fewer registers.
Function allocated(Function function, bool frugal, Program& program) {
  schedule_fetches(function, frugal ? 1 : kMaxFetchGroup);
  limit_literals(function);
  const std::vector<Pin> pins = define_sleeping_lanes(function, frugal);
  program.output_base = allocate_registers(function, find_live_ranges(function, pins));
  return function;
}

unsigned count_registers(const Function& function, unsigned output_base) {
  unsigned count = std::max(function.inputs.size(), output_base + function.outputs.size());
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
  try {
    function = allocated(function, false, program);
  } catch (const InputError&) {
    function = allocated(function, true, program);
  }
  program.code = emit(function.nodes, program.user_constants);
  program.registers = count_registers(function, program.output_base);
  program.output_masks.resize(function.outputs.size() / 4);
  for (std::size_t i = 0; i < function.outputs.size(); ++i) {
    if (function.outputs[i] != Operand{}) program.output_masks[i / 4] |= 1 << i % 4;
  }
  return slots;
}

}  // namespace rastrum::compiler
