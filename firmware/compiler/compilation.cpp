#include "firmware/compiler/compilation.hpp"

#include <algorithm>
#include <utility>

#include "firmware/compiler/optimise.hpp"
#include "firmware/compiler/texture_fetch.hpp"

namespace rastrum::compiler {
namespace {

auto find_output(const tgsi::Shader& shader, Semantic semantic, int index) {
  return std::ranges::find_if(shader.outputs, [&](const auto& entry) {
    return entry.second.semantic == semantic && entry.second.semantic_index == index;
  });
}

bool reads_driver_constants(const tgsi::Shader& shader) {
  return std::ranges::max(shader.block_sizes) != 0 ||
         std::ranges::any_of(shader.instructions, [](const tgsi::Instruction& instruction) {
           return instruction.texture.target == SamplerTarget::kMultisampleArray;
         });
}

/// Renumbers the driver's constants that `function` still reads, and lists them in that order.
std::vector<DriverConstant> compact_driver_constants(
    Function& function, const std::map<DriverConstant, std::uint32_t>& offered) {
  std::vector<std::vector<Operand*>> readers(offered.size());
  const auto note = [&](Operand& a) {
    if (a.kind == Operand::Kind::kDriverConstant) readers[a.index].push_back(&a);
  };
  std::ranges::for_each(function.outputs, note);
  for (Node& node : function.nodes) std::ranges::for_each(node.source, note);
  std::vector<DriverConstant> kept;
  for (const auto& [constant, index] : offered) {
    for (Operand* a : readers[index]) a->index = kept.size();
    if (!readers[index].empty()) kept.push_back(constant);
  }
  return kept;
}

}  // namespace

Compilation::Compilation(std::string_view text, tgsi::Stage stage)
    : shader_(tgsi::parse(text, stage)), registers_(shader_, builder_) {}

void Compilation::translate(bool has_clip_planes, const Emission& emission) {
  registers_.start(has_clip_planes || !builder_.driver_constants().empty() ||
                   reads_driver_constants(shader_));
  compiler::translate(shader_, registers_, builder_, emission);
}

bool Compilation::declares(Semantic semantic, int index) const {
  return find_output(shader_, semantic, index) != shader_.outputs.end();
}

Vector Compilation::output(Semantic semantic, int index) {
  if (!declares(semantic, index)) return {};
  return registers_.vector(tgsi::File::kOutput, find_output(shader_, semantic, index)->first);
}

Vector Compilation::saturated(Vector value) {
  for (Operand& a : value) a = builder_.saturate(a);
  return value;
}

void Compilation::close(std::span<const Vector> outputs) {
  std::vector<Operand> words;
  for (const Vector& slot : outputs) words.insert(words.end(), slot.begin(), slot.end());
  function_ = builder_.finish(std::move(words));
  function_.counted_outputs = shader_.stage == tgsi::Stage::kGeometry;
  remove_dead_code(function_);
  is_read_.resize(function_.value_count);
  for (const Node& node : function_.nodes) {
    function_.for_each_use(node, [&](Value value) { is_read_[value] = true; });
  }
}

ComponentMask Compilation::components_read(const Vector& input) const {
  ComponentMask mask = 0;
  for (int i = 0; i < 4; ++i) mask |= is_read_[input[i].index] ? 1 << i : 0;
  return mask;
}

std::vector<InputSlot> Compilation::finish(std::span<const Vector> candidates, Program& program) {
  program.driver_constants = compact_driver_constants(function_, builder_.driver_constants());
  std::vector<InputSlot> slots = generate(std::move(function_), candidates,
                                          4 * shader_.size_of(tgsi::File::kConstant), program);
  program.samplers = find_samplers(shader_, program.code);
  program.loaded_blocks = find_loaded_blocks(program.code);
  return slots;
}

}  // namespace rastrum::compiler
