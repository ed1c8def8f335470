#include "firmware/driver/drawer.hpp"

#include <algorithm>

#include "firmware/api/format.hpp"
#include "firmware/driver/raster_state.hpp"
#include "firmware/driver/refuse.hpp"
#include "firmware/driver/rop_state.hpp"

namespace rastrum::driver {
namespace {

constexpr auto kVertex = static_cast<std::size_t>(api::Stage::Vertex);
constexpr auto kFragment = static_cast<std::size_t>(api::Stage::Fragment);

}  // namespace

void Drawer::draw(const api::Draw& draw) {
  if (draw.count == 0 || draw.instance_count == 0) return;
  const Indices indices(draw, state_.index_buffer, resources_, batch_);
  const Targets targets = bound_targets(state_, resources_);
  const arch::Shape shape = shape_of(draw.primitive);
  const api::Rect area = drawable_area(state_, shape, targets.area());
  if (is_empty(area)) return;
  refuse_if(draw.instance_count > 1, "instancing");

  FragmentProgram& fragment = fragment_program(shape, targets.color.format);
  VertexProgram& vertex = vertex_program(shape, fragment);

  arch::Registers registers{.rop = rop_state(state_, targets)};
  link(vertex, fragment, state_.rasterizer.flat_shade, registers);
  set_raster_state(state_, draw.primitive, area, targets.depth.surface.format, registers);
  uses_.clear();
  add_target_uses(registers.rop, targets.color.surface, targets.depth.surface, uses_);
  const TextureIds texture_ids = textures_.bind(vertex, fragment, registers, uses_);
  uses_.push_back(fetch_all(vertex.storage));
  uses_.push_back(fetch_all(fragment.storage));
  indices.add_use(uses_);

  const std::size_t shared_uses = uses_.size();
  for (std::uint32_t start = 0; start < draw.count; start += registers.index_fetch.count + 1) {
    registers.index_fetch = indices.run_from(start);
    if (registers.index_fetch.count == 0) continue;
    if (batch_.is_full()) batch_.submit();
    registers.vertex_shader.constants_address = place_constants(vertex);
    registers.fragment_shader.constants_address = place_constants(fragment, targets.area().y1);
    uses_.resize(shared_uses);
    set_attributes(vertex, draw, indices.vertices(registers.index_fetch), registers.vertex_fetch);
    batch_.draw(registers, uses_, texture_ids);
  }
  textures_.release();
}

FragmentProgram& Drawer::fragment_program(arch::Shape shape, api::Format target_format) {
  const api::SetRasterizer& rasterizer = state_.rasterizer;
  const bool sprites = shape == arch::Shape::kPoint && rasterizer.point_sprite;
  return programs_.fragment(
      state_.shaders[kFragment].id,
      {.two_sided_colour = rasterizer.two_sided_color && shape == arch::Shape::kTriangle,
       .clamp_colour = rasterizer.clamp_fragment_color,
       .sprite_texcoords = static_cast<std::uint8_t>(sprites ? rasterizer.sprite_coord_mask : 0),
       .alpha_copies = hardware_format(target_format).moved_alpha()});
}

VertexProgram& Drawer::vertex_program(arch::Shape shape, const FragmentProgram& fragment) {
  const api::SetRasterizer& rasterizer = state_.rasterizer;
  vertex_key_.varyings = fragment.varyings;
  vertex_key_.per_vertex_point_size =
      rasterizer.point_size_per_vertex && shape == arch::Shape::kPoint;
  vertex_key_.clamp_colour = rasterizer.clamp_vertex_color;
  vertex_key_.clip_planes = rasterizer.clip_plane_mask;
  return programs_.vertex(state_.shaders[kVertex].id, vertex_key_);
}

void Drawer::set_attributes(const VertexProgram& vertex, const api::Draw& draw,
                            VertexRange vertices, arch::VertexFetchState& fetch) {
  for (std::size_t slot = 0; slot < vertex.inputs.size(); ++slot) {
    const compiler::VertexInput& input = vertex.inputs[slot];
    if (input.mask == 0) continue;
    try {
      fetch.attributes[slot] =
          attribute_state(state_.attributes.at(input.attribute), draw, vertices, resources_, uses_);
    } catch (const InputError& error) {
      throw InputError("attribute {}: {}", input.attribute, error.what());
    }
  }
}

void Drawer::gather_user_constants(api::Stage stage, const compiler::Program& program) {
  const std::vector<float>& values = state_.constants[static_cast<std::size_t>(stage)].values;
  constants_.assign(values.begin(),
                    values.begin() + std::min<std::size_t>(values.size(), program.user_constants));
  constants_.resize(program.user_constants);
}

std::uint32_t Drawer::place_constants(const VertexProgram& vertex) {
  gather_user_constants(api::Stage::Vertex, vertex);
  if (vertex.clip_plane_constant) {
    constants_.resize(*vertex.clip_plane_constant);
    for (const api::SetClipPlane& set : state_.clip_planes) {
      if ((state_.rasterizer.clip_plane_mask >> set.slot & 1) == 0) continue;
      constants_.insert(constants_.end(), set.plane.begin(), set.plane.end());
    }
  }
  constants_.resize(vertex.constants);
  return batch_.place(constants_, vertex_constants_);
}

std::uint32_t Drawer::place_constants(const FragmentProgram& fragment, std::int32_t target_height) {
  gather_user_constants(api::Stage::Fragment, fragment);
  constants_.resize(fragment.constants);
  if (fragment.height_constant) {
    constants_.at(*fragment.height_constant) = static_cast<float>(target_height);
  }
  return batch_.place(constants_, fragment_constants_);
}

}  // namespace rastrum::driver
