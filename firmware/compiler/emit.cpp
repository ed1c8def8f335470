#include "firmware/compiler/emit.hpp"

#include <set>
#include <utility>

#include "firmware/compiler/error.hpp"
#include "model/arch/instruction.hpp"

namespace rastrum::compiler {
namespace {

using Kind = Node::Kind;

constexpr arch::Operand kNone = {.kind = arch::OperandKind::kZero};
/// A branch's own literal holds its target, which is never address zero.
constexpr arch::Operand kAlways = {.kind = arch::OperandKind::kLiteral};

class Emitter {
 public:
  Emitter(std::span<const Node> nodes, unsigned first_driver_constant)
      : nodes_(nodes),
        first_driver_constant_(first_driver_constant),
        partners_(find_partners(nodes)),
        sleepers_(nodes.size()) {}

  std::vector<arch::Instruction> run() {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      emit_node(i);
      if (code_.size() > arch::kShaderInstructions) refuse_for_length(nodes_[i].line);
    }
    add_skips();
    return std::move(code_);
  }

 private:
  // Sleepers are listed under a node: a kElse, a kEndIf, a kEndLoop if they left the loop, or its
  // kLoop if they wait for the next pass.
  void emit_node(std::uint32_t i) {
    const Node& node = nodes_[i];
    switch (node.kind) {
      case Kind::kStart: break;
      case Kind::kOperation: code_.push_back(encode(node)); break;
      case Kind::kIf:
        branch(encode(node).source[0],
               only_jumps(partners_[i]) ? jump_target(partners_[i] + 1) : partners_[i]);
        break;
      case Kind::kElse:
        if (partners_[i] != i + 1 && !only_jumps(i)) leave_for(partners_[i]);
        join(i);
        break;
      case Kind::kEndIf: join(i); break;
      case Kind::kLoop: loop_starts_.push_back(code_.size()); break;
      case Kind::kEndLoop:
        join(partners_[i]);
        if (reachable_) flow(Opcode::kRepeat, loop_starts_.back());
        loop_starts_.pop_back();
        reachable_ = false;
        join(i);
        break;
      case Kind::kBreak:
      case Kind::kContinue:
        if (!only_jumps(i - 1)) leave_for(jump_target(i));
        break;
      case Kind::kEnd: code_.push_back(encode(node)); break;
    }
  }

  /// Whether node `i` opens a second arm that is one jump, which the kIf's branch then makes.
  bool only_jumps(std::uint32_t i) const {
    return nodes_[i].kind == Kind::kElse && nodes_[i + 1].is_jump();
  }

  std::uint32_t jump_target(std::uint32_t i) const {
    return nodes_[i].kind == Kind::kBreak ? partners_[partners_[i]] : partners_[i];
  }

  void flow(Opcode opcode, std::uint32_t target = 0, arch::Operand condition = kNone) {
    code_.push_back(
        {.opcode = opcode, .source = {condition, kNone, kNone, kNone}, .literal = target});
  }

  void branch(arch::Operand condition, std::uint32_t target) {
    sleepers_[target].push_back(code_.size());
    flow(Opcode::kBranch, 0, condition);
  }

  void leave_for(std::uint32_t target) {
    if (std::exchange(reachable_, false)) branch(kAlways, target);
  }

  void join(std::uint32_t target) {
    if (sleepers_[target].empty()) return;
    if (code_.back().opcode != Opcode::kJoin) flow(Opcode::kJoin);
    for (const std::size_t sleeper : sleepers_[target]) code_[sleeper].literal = code_.size() - 1;
    reachable_ = true;
  }

  // When no thread is awake, the last one fell asleep at an earlier address of this pass, even in
  // a loop. So the nearest target of the branches so far is the first join that matters.
  void add_skips() {
    std::set<std::uint32_t> targets;
    for (std::uint32_t address = 0; address < code_.size(); ++address) {
      arch::Instruction& instruction = code_[address];
      if (instruction.opcode != Opcode::kBranch && instruction.opcode != Opcode::kJoin) continue;
      if (instruction.opcode == Opcode::kBranch) targets.insert(instruction.literal);
      const auto next = targets.upper_bound(address);
      instruction.literal =
          arch::jump_literal(instruction.literal, next == targets.end() ? address + 1 : *next);
    }
  }

  arch::Instruction encode(const Node& node) const {
    arch::Instruction instruction{
        .opcode = node.opcode, .saturate = node.saturate, .literal = node.literal};
    unsigned write_mask = 0;
    for (unsigned i = 0; i < 4; ++i) {
      instruction.source[i] = encode(node.source[i], instruction.literal);
      if (node.result[i] == kNoValue) continue;
      instruction.destination = node.result[i] - i;
      write_mask |= 1U << i;
    }
    if (node.is_fetch()) instruction.literal |= arch::fetch_literal(0, write_mask);
    return instruction;
  }

  arch::Operand encode(const Operand& a, std::uint32_t& literal) const {
    arch::Operand encoded{.kind = arch::OperandKind::kConstant,
                          .index = static_cast<std::uint16_t>(a.index),
                          .absolute = a.absolute,
                          .negate = a.negate};
    switch (a.kind) {
      case Operand::Kind::kValue: encoded.kind = arch::OperandKind::kRegister; break;
      case Operand::Kind::kUserConstant: break;
      case Operand::Kind::kDriverConstant: encoded.index += first_driver_constant_; break;
      case Operand::Kind::kLiteral:
        if (magnitude(a) == Operand{}) {
          return {.kind = arch::OperandKind::kZero, .negate = a.index != 0};
        }
        if (literal == 0) literal = a.index;
        return {.kind = arch::OperandKind::kLiteral, .negate = a.index != literal};
    }
    return encoded;
  }

  std::span<const Node> nodes_;
  unsigned first_driver_constant_;
  std::vector<std::uint32_t> partners_;
  std::vector<std::vector<std::size_t>> sleepers_;  ///< The addresses of their branches.
  std::vector<std::uint32_t> loop_starts_;
  std::vector<arch::Instruction> code_;
  bool reachable_ = true;
};

}  // namespace

void refuse_for_length(unsigned line) {
  refuse(line, "the shader needs more than {} instructions", arch::kShaderInstructions);
}

std::vector<arch::Instruction> emit(std::span<const Node> nodes, unsigned first_driver_constant) {
  return Emitter(nodes, first_driver_constant).run();
}

}  // namespace rastrum::compiler
