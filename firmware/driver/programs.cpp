#include "firmware/driver/programs.hpp"

#include "model/arch/bits.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

Storage store(Heap& heap, const std::vector<arch::Instruction>& code) {
  static_assert(sizeof(arch::Packed<arch::Instruction>) == arch::kInstructionBytes);
  Storage storage(heap, code.size() * arch::kInstructionBytes);
  for (std::size_t i = 0; i < code.size(); ++i) {
    heap.memory().store(storage.address() + i * arch::kInstructionBytes, arch::pack(code[i]));
  }
  return storage;
}

template <class Key, class Program>
Program& variant(std::map<Key, Program>& variants, std::uint32_t id, const Key& key, auto make) {
  const auto known = variants.find(key);
  if (known != variants.end()) return known->second;
  try {
    return variants.emplace(key, make()).first->second;
  } catch (const InputError& error) {
    throw InputError("shader {}: {}", id, error.what());
  }
}

template <class Program>
void describe(const Program& program, arch::ShaderState& state) {
  state.program_address = program.storage.address();
  std::ranges::copy(program.output_masks, state.output_components.begin());
  state.instruction_count = program.code.size();
  state.constant_count = program.constants;
  state.output_base = program.output_base;
  state.input_count = program.inputs.size();
  state.output_count = program.output_masks.size();
}

arch::InputSource source_of(const compiler::FragmentInput& input, bool flat_colors) {
  using enum arch::InputSource;
  using Source = compiler::FragmentInput::Source;
  switch (input.source) {
    case Source::kPosition: return kPosition;
    case Source::kFace: return kFace;
    case Source::kSpriteCoordinate: return kSprite;
    case Source::kVarying: break;
  }
  switch (input.interpolation) {
    case compiler::Interpolation::kLinear: return kAffine;
    case compiler::Interpolation::kConstant: return kFlat;
    case compiler::Interpolation::kColour: return flat_colors ? kFlat : kPerspective;
    case compiler::Interpolation::kPerspective: break;
  }
  return kPerspective;
}

}  // namespace

VertexProgram load(Heap& heap, compiler::VertexProgram program) {
  Storage storage = store(heap, program.code);
  return {std::move(program), std::move(storage)};
}

FragmentProgram load(Heap& heap, compiler::FragmentProgram program) {
  Storage storage = store(heap, program.code);
  return {std::move(program), std::move(storage)};
}

void Programs::create(const api::CreateShader& shader) {
  if (shader.id == 0) throw InputError("a shader's id cannot be 0");
  if (!shaders_.emplace(shader.id, Shader{shader.stage, shader.text}).second) {
    throw InputError("shader {} exists already", shader.id);
  }
}

void Programs::destroy(std::uint32_t id) {
  if (shaders_.erase(id) == 0) throw InputError("shader {} does not exist", id);
}

Programs::Shader& Programs::at(std::uint32_t id, api::Stage stage) {
  const char* const kind = stage == api::Stage::Vertex ? "vertex" : "fragment";
  if (id == 0) throw InputError("no {} shader is set", kind);
  const auto found = shaders_.find(id);
  if (found == shaders_.end()) throw InputError("shader {} does not exist", id);
  if (found->second.stage != stage) throw InputError("shader {} is not a {} shader", id, kind);
  return found->second;
}

VertexProgram& Programs::vertex(std::uint32_t id, const compiler::VertexKey& key) {
  Shader& shader = at(id, api::Stage::Vertex);
  return variant(shader.vertex_variants, id, key,
                 [&] { return load(heap_, compiler::compile_vertex(shader.text, key)); });
}

FragmentProgram& Programs::fragment(std::uint32_t id, const compiler::FragmentKey& key) {
  Shader& shader = at(id, api::Stage::Fragment);
  return variant(shader.fragment_variants, id, key,
                 [&] { return load(heap_, compiler::compile_fragment(shader.text, key)); });
}

void link(const VertexProgram& vertex, const FragmentProgram& fragment, bool flat_colors,
          arch::Registers& registers) {
  describe(vertex, registers.vertex_shader);
  // With more, the core could wait for vertices that the full post-T&L queue holds back.
  if (!vertex.samplers.empty()) registers.vertex_shader.live_warp_limit = 2;
  describe(fragment, registers.fragment_shader);
  registers.vertex_fetch.attribute_count = vertex.inputs.size();
  registers.primitive_assembly.position_slots = vertex.first_varying_slot;
  registers.primitive_assembly.varying_count = fragment.varyings.size();
  registers.clipper.has_point_size = vertex.has_point_size;
  registers.clipper.distance_count = vertex.clip_distances;
  registers.interpolator.input_count = fragment.inputs.size();
  registers.interpolator.varying_count = fragment.varyings.size();
  for (std::size_t slot = 0; slot < fragment.inputs.size(); ++slot) {
    const compiler::FragmentInput& input = fragment.inputs[slot];
    registers.interpolator.inputs[slot] = {.source = source_of(input, flat_colors),
                                           .varying = input.varying,
                                           .components = input.mask};
  }
  registers.rop.output_count = fragment.output_masks.size();
  registers.rop.shader_depth = fragment.writes_depth;
}

}  // namespace rastrum::driver
