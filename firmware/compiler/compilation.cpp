#include "firmware/compiler/compilation.hpp"

#include <algorithm>
#include <utility>

#include "firmware/compiler/texture_fetch.hpp"
#include "firmware/compiler/translate.hpp"

namespace rastrum::compiler {
namespace {

auto find_output(const tgsi::Shader& shader, Semantic semantic, int index) {
  return std::ranges::find_if(shader.outputs, [&](const auto& entry) {
    return entry.second.semantic == semantic && entry.second.semantic_index == index;
  });
}

}  // namespace

Compilation::Compilation(std::string_view text, tgsi::Stage stage)
    : shader_(tgsi::parse(text, stage)), registers_(shader_, builder_) {}

void Compilation::set_input(int index, const Vector& value) {
  registers_.vector(tgsi::File::kInput, index) = value;
}

void Compilation::translate(bool has_driver_constants) {
  if (has_driver_constants) registers_.bound_constant_indices();
  compiler::translate(shader_, registers_, builder_);
}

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
