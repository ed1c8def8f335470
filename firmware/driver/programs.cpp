#include "firmware/driver/programs.hpp"

#include "model/arch/bits.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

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
arch::ShaderState describe(const Program& program) {
  arch::ShaderState state{};
  state.program_address = program.storage.address();
  std::ranges::copy(program.output_masks, state.output_components.begin());
  state.instruction_count = program.code.size();
  state.constant_count = program.constants;
  state.local_words = program.local_words;
  state.output_base = program.output_base;
  state.input_count = program.inputs.size();
  state.output_count = program.output_masks.size();
  state.local_inputs = program.local_inputs;
  state.local_outputs = program.local_outputs;
  return state;
}

Captures captures_of(const api::CreateShader& shader) {
  Captures captures{shader.captures, shader.capture_strides_words};
  for (const api::Capture& capture : shader.captures) {
    if (capture.output > 0xff)
      throw InputError("shader {} has no output {}", shader.id, capture.output);
    if (std::ranges::count(captures.outputs, capture.output) == 0)
      captures.outputs.push_back(capture.output);
  }
  return captures;
}

}  // namespace

Storage store(Heap& heap, std::span<const arch::Instruction> code) {
  static_assert(sizeof(arch::Packed<arch::Instruction>) == arch::kInstructionBytes);
  Storage storage(heap, code.size() * arch::kInstructionBytes);
  for (std::size_t i = 0; i < code.size(); ++i) {
    heap.memory().store(storage.address() + i * arch::kInstructionBytes, arch::pack(code[i]));
  }
  return storage;
}

const char* stage_name(api::Stage stage) {
  return std::array{"vertex", "fragment", "geometry"}.at(static_cast<std::size_t>(stage));
}

void Programs::create(const api::CreateShader& shader) {
  if (shader.id == 0) throw InputError("a shader's id cannot be 0");
  if (!shaders_.emplace(shader.id, Shader{shader.stage, shader.text, captures_of(shader)}).second) {
    throw InputError("shader {} exists already", shader.id);
  }
}

void Programs::destroy(std::uint32_t id) {
  if (shaders_.erase(id) == 0) throw InputError("shader {} does not exist", id);
}

Programs::Shader& Programs::at(std::uint32_t id, api::Stage stage) {
  const char* const kind = stage_name(stage);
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

GeometryProgram& Programs::geometry(std::uint32_t id, const compiler::VertexKey& key) {
  Shader& shader = at(id, api::Stage::Geometry);
  return variant(shader.geometry_variants, id, key,
                 [&] { return load(heap_, compiler::compile_geometry(shader.text, key)); });
}

FragmentProgram& Programs::fragment(std::uint32_t id, const compiler::FragmentKey& key) {
  Shader& shader = at(id, api::Stage::Fragment);
  return variant(shader.fragment_variants, id, key,
                 [&] { return load(heap_, compiler::compile_fragment(shader.text, key)); });
}

arch::ShaderState shader_state(const VertexProgram& program) {
  arch::ShaderState state = describe(program);
  // With more, the core could wait for vertices that the full post-T&L queue holds back.
  if (!program.samplers.empty() || program.loaded_blocks != 0) state.live_warp_limit = 2;
  return state;
}

arch::ShaderState shader_state(const GeometryProgram& program) {
  arch::ShaderState state = describe(program);
  state.input_count = 1 + program.input_vertices * program.inputs.size();
  state.output_count =
      1 + program.max_vertices * (program.layout.first_varying_slot + program.layout.varying_count);
  state.counted_outputs = true;
  return state;
}

arch::ShaderState shader_state(const FragmentProgram& program) { return describe(program); }

}  // namespace rastrum::driver
