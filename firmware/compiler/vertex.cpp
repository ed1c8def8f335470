// Links a vertex shader to the attributes before it, and the clipper and the varyings after it.
#include "firmware/compiler/arithmetic.hpp"
#include "firmware/compiler/compilation.hpp"
#include "firmware/compiler/compiler.hpp"
#include "model/arch/error.hpp"

namespace rastrum::compiler {
namespace {

/// The planes are the driver's constants, unless the shader works out the distances itself.
std::vector<Operand> clip_distances(Compilation& compilation, std::uint8_t planes) {
  const bool has_distances = compilation.declares(Semantic::kClipDistance, 0) ||
                             compilation.declares(Semantic::kClipDistance, 1);
  const Vector vertex = compilation.output(
      compilation.declares(Semantic::kClipVertex) ? Semantic::kClipVertex : Semantic::kPosition);
  Arithmetic arithmetic(compilation.builder(), false);
  std::vector<Operand> distances;
  std::uint32_t constant = 0;
  for (unsigned plane = 0; plane < kMaxClipPlanes; ++plane) {
    if ((planes >> plane & 1) == 0) continue;
    Vector equation;
    for (Operand& a : equation) a = {Operand::Kind::kDriverConstant, constant++};
    distances.push_back(has_distances
                            ? compilation.output(Semantic::kClipDistance, plane / 4)[plane % 4]
                            : arithmetic.dot(vertex, equation, 4));
  }
  return distances;
}

void add_varying(Compilation& compilation, const Varying& varying, bool clamp_colour) {
  Semantic semantic = varying.semantic;
  // Without a colour of its own, the back has the front's.
  if (semantic == Semantic::kBackColour && !compilation.declares(semantic, varying.index)) {
    semantic = Semantic::kColour;
  }
  const bool is_colour = semantic == Semantic::kColour || semantic == Semantic::kBackColour;
  compilation.add_output(compilation.output(semantic, varying.index), varying.mask,
                         clamp_colour && is_colour);
}

}  // namespace

VertexProgram compile_vertex(std::string_view tgsi, const VertexKey& key) {
  if (key.varyings.size() > kMaxVaryings) throw InputError("more than {} varyings", kMaxVaryings);
  Compilation compilation(tgsi, tgsi::Stage::kVertex);
  std::vector<std::uint8_t> attributes;
  for (const auto& [index, port] : compilation.shader().inputs) {
    compilation.set_input(index, compilation.new_candidate());
    attributes.push_back(index);
  }
  compilation.translate(key.clip_planes != 0);

  VertexProgram program;
  compilation.add_output(compilation.output(Semantic::kPosition));
  program.has_point_size = key.per_vertex_point_size && compilation.declares(Semantic::kPointSize);
  if (program.has_point_size) compilation.add_output(compilation.output(Semantic::kPointSize), 1);
  std::vector<Operand> distances = clip_distances(compilation, key.clip_planes);
  program.clip_distances = distances.size();
  distances.resize((distances.size() + 3) / 4 * 4);
  for (std::size_t i = 0; i < distances.size(); i += 4) {
    compilation.add_output({distances[i], distances[i + 1], distances[i + 2], distances[i + 3]});
  }
  for (const Varying& varying : key.varyings) add_varying(compilation, varying, key.clamp_colour);

  for (const InputSlot& slot : compilation.finish(program)) {
    program.inputs.push_back({attributes[slot.candidate], slot.mask});
  }
  if (program.inputs.empty()) program.inputs.emplace_back();
  program.first_varying_slot = program.output_masks.size() - key.varyings.size();
  if (program.constants > program.user_constants) {
    program.clip_plane_constant = program.user_constants;
  }
  return program;
}

}  // namespace rastrum::compiler
