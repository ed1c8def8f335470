#include "firmware/driver/raster_state.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/driver/formats.hpp"
#include "firmware/driver/refuse.hpp"
#include "firmware/driver/surface.hpp"

namespace rastrum::driver {
namespace {

using arch::Shape;

constexpr float kGuardBand = arch::kGuardBandPixels;

/// The hardware's pixel centres are at +0.5.
api::SetViewport hardware_viewport(const api::State& state) {
  api::SetViewport viewport = state.viewport;
  for (int axis = 0; axis < 3; ++axis) {
    if (!std::isfinite(viewport.scale[axis]) || !std::isfinite(viewport.translate[axis])) {
      throw InputError("the viewport is not finite");
    }
    if (axis < 2 && !state.rasterizer.half_pixel_center) viewport.translate[axis] += 0.5F;
  }
  return viewport;
}

/// The first pixel whose centre is at or after one edge of the viewport.
std::int32_t edge(const api::SetViewport& viewport, int axis, float side) {
  const float position = viewport.translate[axis] + side * std::abs(viewport.scale[axis]);
  return static_cast<std::int32_t>(std::ceil(std::clamp(position, 0.0F, kGuardBand) - 0.5F));
}

float guard_band(const api::SetViewport& viewport, int axis) {
  const float half_size = std::abs(viewport.scale[axis]);
  const float room = kGuardBand - std::abs(viewport.translate[axis]);
  if (half_size > room) {
    throw InputError("the viewport reaches more than {} pixels from 0", arch::kGuardBandPixels);
  }
  // The spare pixels take up the clipper's rounding.
  constexpr float kSparePixels = 16;
  return std::max(1.0F, (room - kSparePixels) / std::max(half_size, 0.5F));
}

float checked_size(float pixels, std::string_view what) {
  if (!(pixels >= 0) || std::isinf(pixels)) throw InputError("the {} is {}", what, pixels);
  return pixels;
}

void set_point_state(const api::SetRasterizer& state, arch::Registers& registers) {
  refuse_if(state.point_smooth && !state.point_sprite, "smooth points");
  const float size = checked_size(state.point_size, "point size");
  // OpenGL 2.1, 3.3.1: only sprites have fractional sizes.
  registers.clipper.point_size = state.point_sprite ? size : std::round(size);
  registers.setup.sprite_flip = state.sprite_origin_lower_left;
}

void set_line_state(const api::SetRasterizer& state, arch::SetupState& setup) {
  refuse_if(state.line_smooth, "smooth lines");
  refuse_if(state.line_stipple && state.line_stipple_pattern != 0xffff, "line stipple");
  refuse_if(state.line_last_pixel, "drawing a line's last pixel");
  setup.line_width = checked_size(state.line_width, "line width");
}

void set_triangle_state(const api::State& all, arch::Format depth_format, arch::SetupState& setup) {
  const api::SetRasterizer& state = all.rasterizer;
  setup.front_ccw = state.front_ccw;
  setup.cull_front = state.cull == api::Cull::Front;
  setup.cull_back = state.cull == api::Cull::Back;
  refuse_if((!setup.cull_front && state.front_mode != api::PolygonMode::Fill) ||
                (!setup.cull_back && state.back_mode != api::PolygonMode::Fill),
            "the polygon modes Line and Point");
  refuse_if(state.polygon_smooth, "smooth polygons");
  const auto has_gaps = [](std::uint32_t row) { return row != ~0U; };
  refuse_if(state.polygon_stipple && std::ranges::any_of(all.polygon_stipple.rows, has_gaps),
            "polygon stipple");
  if (!state.offset_fill) return;
  if (!std::isfinite(state.offset_units) || !std::isfinite(state.offset_scale)) {
    throw InputError("the polygon offset is not finite");
  }
  refuse_if(state.offset_clamp != 0 && (state.offset_units != 0 || state.offset_scale != 0),
            "a clamp on the polygon offset");
  // One unit must always be resolved, and a float's rounding can swallow a single 24-bit step.
  const float units_per_range = depth_format == arch::Format::kZ16 ? 0xffff : 1 << 23;
  setup.offset_constant = state.offset_units / units_per_range;
  setup.offset_slope = state.offset_scale;
}

arch::RasterizerState depth_range(const api::State& state) {
  if (state.rasterizer.depth_clip) return {.depth_min = 0, .depth_max = 1};
  const float scale = state.viewport.scale[2];
  const float near = state.viewport.translate[2] - (state.rasterizer.clip_half_z ? 0 : scale);
  const float far = state.viewport.translate[2] + scale;
  return {.depth_min = saturate(std::min(near, far)), .depth_max = saturate(std::max(near, far))};
}

}  // namespace

Shape shape_of(api::Primitive primitive) {
  if (primitive == api::Primitive::Points) return Shape::kPoint;
  return primitive < api::Primitive::Triangles ? Shape::kLine : Shape::kTriangle;
}

api::Rect drawable_area(const api::State& state, Shape shape, const api::Rect& target) {
  const api::SetRasterizer& rasterizer = state.rasterizer;
  if (rasterizer.discard || (shape == Shape::kTriangle && rasterizer.cull == api::Cull::Both)) {
    return {};
  }
  const api::Rect area = rasterizer.scissor ? intersect(target, state.scissor.rect) : target;
  const api::SetViewport viewport = hardware_viewport(state);
  // A point is clipped by its centre, and may reach past the viewport.
  if (shape == Shape::kPoint) return area;
  return intersect(area, {edge(viewport, 0, -1), edge(viewport, 1, -1), edge(viewport, 0, 1),
                          edge(viewport, 1, 1)});
}

void set_window(const api::SetViewport& viewport, const api::Rect& area,
                arch::Registers& registers) {
  registers.clipper.guard_band_x = guard_band(viewport, 0);
  registers.clipper.guard_band_y = guard_band(viewport, 1);
  arch::SetupState& setup = registers.setup;
  setup.viewport_scale = viewport.scale;
  setup.viewport_translate = viewport.translate;
  setup.scissor_x0 = area.x0;
  setup.scissor_y0 = area.y0;
  setup.scissor_x1 = area.x1;
  setup.scissor_y1 = area.y1;
}

void set_raster_state(const api::State& state, api::Primitive primitive, const api::Rect& area,
                      arch::Format depth_format, arch::Registers& registers) {
  const api::SetRasterizer& rasterizer = state.rasterizer;
  refuse_if(rasterizer.clip_half_z && rasterizer.depth_clip, "a near plane at z = 0 (clip_half_z)");
  set_window(hardware_viewport(state), area, registers);
  // The two enums list the same things in the same order.
  registers.primitive_assembly.topology = static_cast<arch::Topology>(primitive);
  registers.primitive_assembly.provoking_first = rasterizer.provoking_first;
  registers.clipper.shape = shape_of(primitive);
  registers.clipper.clip_depth = rasterizer.depth_clip;
  registers.setup.bottom_edge_rule = rasterizer.bottom_edge_rule;
  registers.rasterizer = depth_range(state);
  switch (registers.clipper.shape) {
    case Shape::kPoint: return set_point_state(rasterizer, registers);
    case Shape::kLine: return set_line_state(rasterizer, registers.setup);
    default: return set_triangle_state(state, depth_format, registers.setup);
  }
}

}  // namespace rastrum::driver
