#include "model/golden/shader/program.hpp"

#include <algorithm>

#include "model/arch/bits.hpp"

namespace rastrum::golden {
namespace {

using arch::Opcode;

Source decode(const arch::Operand& operand, std::uint32_t literal) {
  constexpr std::uint32_t kSign = 0x80000000;
  const std::uint32_t mask = operand.absolute ? ~kSign : ~0U;
  Source source{.flip = operand.negate ? kSign : 0};
  switch (operand.kind) {
    case arch::OperandKind::kLiteral: source.flip ^= literal & mask; break;
    case arch::OperandKind::kRegister:
      source.register_index = operand.index % arch::kShaderRegisters;
      source.register_mask = mask;
      break;
    case arch::OperandKind::kConstant:
      source.constant_index = operand.index;
      source.constant_mask = mask;
      break;
    case arch::OperandKind::kZero: break;
  }
  return source;
}

std::uint8_t issue_cycles(Opcode opcode) {
  switch (opcode) {
    case Opcode::kReciprocal:
    case Opcode::kReciprocalSqrt:
    case Opcode::kExp2:
    case Opcode::kLog2:
    case Opcode::kSine:
    case Opcode::kCosine: return arch::kTranscendentalCycles;
    case Opcode::kDiscard:
    case Opcode::kBranch:
    case Opcode::kJoin: return arch::kConditionCycles;
    case Opcode::kLoadConstant: return arch::kLoadConstantCycles;
    case Opcode::kLoadLocal: return arch::kLoadLocalCycles;
    default: return arch::kAluCycles;
  }
}

}  // namespace

std::vector<Operation> decode(std::span<const arch::Instruction> code) {
  std::vector<Operation> operations;
  operations.reserve(code.size());
  for (const arch::Instruction& instruction : code) {
    Operation& operation = operations.emplace_back();
    for (std::size_t i = 0; i < operation.sources.size(); ++i) {
      operation.sources[i] = decode(instruction.source[i], instruction.literal);
    }
    operation.instruction = instruction;
    operation.issue_cycles = issue_cycles(instruction.opcode);
  }
  return operations;
}

Program ProgramCache::fetch(const arch::Memory& memory, const arch::ShaderState& state) {
  const std::uint64_t key = std::uint64_t{state.instruction_count} << 32 | state.program_address;
  const auto [entry, is_new] = decoded_.try_emplace(key);
  if (is_new) {
    std::vector<arch::Instruction> code(state.instruction_count);
    for (std::size_t i = 0; i < code.size(); ++i) {
      code[i] = arch::unpack<arch::Instruction>(memory.load<arch::Packed<arch::Instruction>>(
          state.program_address + i * arch::kInstructionBytes));
    }
    entry->second = decode(code);
  }
  constants_.assign(state.constant_count + 1, 0);
  const auto bytes =
      memory.view(state.constants_address, state.constant_count * sizeof(std::uint32_t));
  std::copy_n(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(constants_.data()));
  return {entry->second, constants_};
}

}  // namespace rastrum::golden
