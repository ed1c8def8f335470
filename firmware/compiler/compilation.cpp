#include "firmware/compiler/compilation.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "firmware/compiler/error.hpp"
#include "firmware/compiler/translate.hpp"
#include "model/arch/instruction.hpp"

namespace rastrum::compiler {
namespace {

auto find_output(const tgsi::Shader& shader, Semantic semantic, int index) {
  return std::ranges::find_if(shader.outputs, [&](const auto& entry) {
    return entry.second.semantic == semantic && entry.second.semantic_index == index;
  });
}

std::vector<SamplerUse> find_samplers(const tgsi::Shader& shader,
                                      std::span<const arch::Instruction> code) {
  std::map<int, SamplerTarget> targets;
  for (const tgsi::Instruction& instruction : shader.instructions) {
    if (!tgsi::is_fetch(instruction.opcode)) continue;
    const int unit = instruction.sources[1].index;
    if (targets.try_emplace(unit, instruction.target).first->second != instruction.target) {
      refuse(instruction.line, "SAMP[{}] is used with two texture targets", unit);
    }
  }
  std::vector<SamplerUse> samplers;
  for (const auto& entry : targets) {
    const SamplerUse use{static_cast<std::uint8_t>(entry.first), entry.second};
    const auto fetches = [&](const arch::Instruction& instruction) {
      return arch::is_fetch(instruction.opcode) && arch::sampler_of(instruction) == use.unit;
    };
    if (std::ranges::any_of(code, fetches)) samplers.push_back(use);
  }
  return samplers;
}

}  // namespace

Compilation::Compilation(std::string_view text, tgsi::Stage stage)
    : shader_(tgsi::parse(text, stage)), registers_(shader_, builder_) {}

void Compilation::set_input(int index, const Vector& value) {
  registers_.vector(tgsi::File::kInput, index) = value;
}

void Compilation::translate() { compiler::translate(shader_, registers_, builder_); }

bool Compilation::declares(Semantic semantic, int index) const {
  return find_output(shader_, semantic, index) != shader_.outputs.end();
}

Vector Compilation::output(Semantic semantic, int index) {
  if (!declares(semantic, index)) return {};
  return registers_.vector(tgsi::File::kOutput, find_output(shader_, semantic, index)->first);
}

void Compilation::add_output(const Vector& value, ComponentMask mask, bool clamp) {
  for (int i = 0; i < 4; ++i) {
    const Operand a = (mask >> i & 1) != 0 ? value[i] : Operand{};
    outputs_.push_back(clamp ? builder_.saturate(a) : a);
  }
}

std::vector<InputSlot> Compilation::finish(Program& program) {
  std::vector<InputSlot> slots = generate(builder_.finish(std::move(outputs_)), candidates_,
                                          4 * shader_.size_of(tgsi::File::kConstant), program);
  program.samplers = find_samplers(shader_, program.code);
  return slots;
}

}  // namespace rastrum::compiler
