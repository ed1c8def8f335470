#include "firmware/driver/drawer.hpp"

#include <algorithm>

#include "firmware/driver/depth_state.hpp"
#include "firmware/driver/raster_state.hpp"
#include "firmware/driver/rop_state.hpp"
#include "firmware/driver/vertex_state.hpp"

namespace rastrum::driver {

using api::Stage;

void Drawer::draw(const api::Draw& draw) {
  if ((draw.count == 0 && draw.count_from == 0) || draw.instance_count == 0) return;
  const Targets targets = bound_targets(state_, resources_);
  const std::uint32_t geometry_id = shader_id(Stage::Geometry);
  const arch::Shape shape = drawn_shape(
      draw.primitive, geometry_id != 0 ? &programs_.geometry(geometry_id, {}) : nullptr);
  const api::Rect area = drawable_area(state_, shape, targets.area());

  Linked programs{.captures = active_captures()};
  if (!is_empty(area) && !state_.rasterizer.discard) {
    programs.fragment =
        &programs_.fragment(shader_id(Stage::Fragment), fragment_key(state_, shape, targets));
  } else if (programs.captures == nullptr &&
             state_.queries[static_cast<std::size_t>(api::Query::PrimitivesGenerated)].buffer ==
                 0) {
    return;
  }
  link_vertex_stages(draw.primitive, shape, programs);

  arch::Registers registers{};
  uses_.clear();
  if (programs.fragment != nullptr) set_pixel_stages(shape, programs, targets, area, registers);
  set_geometry_state(state_, draw.primitive, *programs.vertex, programs.geometry, programs.fragment,
                     programs.captures, resources_, registers, uses_);

  TextureIds ids;
  const auto bind = [&](Stage stage, auto* program, arch::ShaderState& shader,
                        arch::TextureState& textures, std::span<std::uint32_t> texture_ids,
                        Constants& constants) {
    if (program == nullptr) return;
    shader = shader_state(*program);
    uses_.push_back(fetch_all(program->storage));
    textures_.bind(stage, *program, textures, texture_ids, uses_);
    constants.gather(*program, targets.area().y1);
  };
  textures_.release();
  bind(Stage::Vertex, programs.vertex, registers.vertex_shader, registers.vertex_texture,
       ids.vertex, vertex_constants_);
  bind(Stage::Geometry, programs.geometry, registers.geometry_shader, registers.geometry_texture,
       ids.geometry, geometry_constants_);
  bind(Stage::Fragment, programs.fragment, registers.fragment_shader, registers.texture,
       ids.fragment, fragment_constants_);
  set_vertex_state(state_, draw, *programs.vertex, resources_, batch_, registers, uses_);

  // Nothing submits from here on.
  registers.vertex_shader.constants_address = vertex_constants_.place();
  if (programs.geometry != nullptr)
    registers.geometry_shader.constants_address = geometry_constants_.place();
  if (programs.fragment != nullptr)
    registers.fragment_shader.constants_address = fragment_constants_.place();
  batch_.draw(registers, uses_, ids, DrawKind::kUser);
  textures_.release();
}

const Captures* Drawer::active_captures() {
  const auto is_bound = [](const api::SetStreamOutput& output) { return output.buffer != 0; };
  if (std::ranges::none_of(state_.stream_outputs, is_bound)) return nullptr;
  const Stage last = shader_id(Stage::Geometry) != 0 ? Stage::Geometry : Stage::Vertex;
  const Captures& captures = programs_.captures(shader_id(last), last);
  return captures.list.empty() ? nullptr : &captures;
}

void Drawer::link_vertex_stages(api::Primitive primitive, arch::Shape shape, Linked& programs) {
  const std::uint32_t geometry_id = shader_id(Stage::Geometry);
  key_.varyings.clear();
  if (programs.fragment != nullptr) key_.varyings = programs.fragment->varyings;
  key_.captured_outputs.clear();
  if (programs.captures != nullptr) key_.captured_outputs = programs.captures->outputs;
  key_.per_vertex_point_size = wants_point_size(state_, shape);
  const bool has_edge_flags = primitive == api::Primitive::Triangles ||
                              primitive == api::Primitive::Quads ||
                              primitive == api::Primitive::Polygon;
  key_.edge_flag = geometry_id == 0 && has_edge_flags && wants_edge_flags(state_, shape);
  key_.clamp_colour = state_.rasterizer.clamp_vertex_color;
  key_.clip_planes = state_.rasterizer.clip_plane_mask;
  if (geometry_id == 0) {
    programs.vertex = &programs_.vertex(shader_id(Stage::Vertex), key_);
    return;
  }
  programs.geometry = &programs_.geometry(geometry_id, key_);
  programs.vertex = &programs_.vertex(
      shader_id(Stage::Vertex), {.varyings = programs.geometry->inputs, .feeds_geometry = true});
}

void Drawer::set_pixel_stages(arch::Shape shape, const Linked& programs, const Targets& targets,
                              const api::Rect& area, arch::Registers& registers) {
  const compiler::VertexLayout& layout =
      programs.geometry != nullptr ? programs.geometry->layout : programs.vertex->layout;
  set_raster_state(state_, shape, layout, *programs.fragment, targets, area, registers);
  set_rop_state(state_, *programs.fragment, targets, registers, uses_);
  set_depth_state(state_, *programs.fragment, targets, config_, registers, uses_);
}

}  // namespace rastrum::driver
