#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "firmware/compiler/compiler.hpp"
#include "model/arch/instruction.hpp"

namespace rastrum::compiler {
namespace {

using arch::Opcode;

constexpr bool is_among(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

bool takes_two_integers(Opcode opcode) {
  return is_among(opcode, Opcode::kIntAdd, Opcode::kIntEqual) ||
         is_among(opcode, Opcode::kIntSubtract, Opcode::kShiftRightSigned);
}

int source_count(Opcode opcode) {
  if (takes_two_integers(opcode) || is_among(opcode, Opcode::kSetLess, Opcode::kSetNotEqual) ||
      is_among(opcode, Opcode::kLess, Opcode::kNotEqual)) {
    return 2;
  }
  switch (opcode) {
    case Opcode::kEnd:
    case Opcode::kWait:
    case Opcode::kJoin:
    case Opcode::kRepeat: return 0;
    case Opcode::kAdd:
    case Opcode::kMultiply:
    case Opcode::kMultiplyZero:
    case Opcode::kMinimum:
    case Opcode::kMaximum:
    case Opcode::kStoreLocal: return 2;
    case Opcode::kMultiplyAdd:
    case Opcode::kSelect:
    case Opcode::kSelectNegative: return 3;
    case Opcode::kSample: return 4;
    default: return 1;
  }
}

std::string literal_text(const arch::Instruction& instruction) {
  const auto number = std::bit_cast<float>(instruction.literal);
  if (takes_two_integers(instruction.opcode) || !std::isnormal(number)) {
    return fmt::format("{:#x}", instruction.literal);
  }
  return fmt::format("{}", number);
}

std::string source_text(const arch::Instruction& instruction, const arch::Operand& a) {
  std::string text = "0";
  switch (a.kind) {
    case arch::OperandKind::kRegister: text = fmt::format("r{}", a.index); break;
    case arch::OperandKind::kConstant: text = fmt::format("c{}", a.index); break;
    case arch::OperandKind::kLiteral:
      text = instruction.opcode == Opcode::kBranch ? "always" : literal_text(instruction);
      break;
    case arch::OperandKind::kZero: break;
  }
  if (a.absolute) text = fmt::format("|{}|", text);
  if (!a.negate) return text;
  return text.starts_with('-') ? text.substr(1) : "-" + text;
}

std::string destination_text(const arch::Instruction& instruction) {
  if (!arch::is_fetch(instruction.opcode)) return fmt::format("r{}", instruction.destination);
  std::vector<std::string> registers(4, "_");
  for (unsigned i = 0; i < 4; ++i) {
    if ((arch::write_mask_of(instruction) >> i & 1) != 0) {
      registers[i] = fmt::format("r{}", instruction.destination + i);
    }
  }
  return fmt::format("({})", fmt::join(registers, " "));
}

void add_fetch_fields(const arch::Instruction& fetch, std::vector<std::string>& texts) {
  texts.push_back(fmt::format("s{}", arch::sampler_of(fetch)));
  std::array<int, 3> offset{};
  for (unsigned axis = 0; axis < 3; ++axis) offset[axis] = (arch::offset_of(fetch, axis) ^ 8) - 8;
  if (offset != std::array<int, 3>{}) {
    texts.push_back(fmt::format("offset ({})", fmt::join(offset, " ")));
  }
}

std::string suffix_text(const arch::Instruction& instruction) {
  if (!arch::is_fetch(instruction.opcode)) return instruction.saturate ? ".saturate" : "";
  const arch::SampleOperation operation = arch::operation_of(instruction);
  if (operation == arch::SampleOperation::kDerivatives) return "";
  return fmt::format(".{}", name_of(operation));
}

std::vector<std::string> operand_texts(const arch::Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const int sources = source_count(opcode);
  std::vector<std::string> texts;
  if (sources > 0 && opcode != Opcode::kDiscard && opcode != Opcode::kBranch &&
      opcode != Opcode::kStoreLocal) {
    texts.push_back(destination_text(instruction));
  }
  for (int i = 0; i < sources; ++i)
    texts.push_back(source_text(instruction, instruction.source[i]));
  if (opcode == Opcode::kLoadConstant || arch::is_local_access(opcode)) {
    std::string& index = opcode == Opcode::kStoreLocal ? texts.front() : texts.back();
    index = fmt::format("{}[{}{:+}]", opcode == Opcode::kLoadConstant ? 'c' : 'l', index,
                        static_cast<int>(instruction.literal));
  }
  if (arch::is_fetch(opcode)) add_fetch_fields(instruction, texts);
  if (opcode == Opcode::kBranch || opcode == Opcode::kRepeat) {
    texts.push_back(fmt::format("to {}", arch::target_of(instruction)));
  }
  if (opcode == Opcode::kBranch || opcode == Opcode::kJoin) {
    texts.push_back(fmt::format("skip {}", arch::skip_of(instruction)));
  }
  return texts;
}

}  // namespace

std::string disassemble(std::span<const arch::Instruction> code) {
  std::string text;
  for (std::size_t address = 0; address < code.size(); ++address) {
    const arch::Instruction& instruction = code[address];
    const std::vector<std::string> operands = operand_texts(instruction);
    text += fmt::format("{:4}: {}{}{}{}\n", address, name_of(instruction.opcode),
                        suffix_text(instruction), operands.empty() ? "" : " ",
                        fmt::join(operands, ", "));
  }
  return text;
}

}  // namespace rastrum::compiler
