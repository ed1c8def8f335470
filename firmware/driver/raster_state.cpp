#include "firmware/driver/raster_state.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "firmware/driver/depth_state.hpp"
#include "firmware/driver/surface.hpp"
#include "model/arch/error.hpp"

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

/// Whether a draw of `shape` may end up as `drawn`, through the polygon modes.
bool draws(const api::SetRasterizer& state, Shape shape, Shape drawn) {
  if (shape != Shape::kTriangle) return shape == drawn;
  const api::PolygonMode mode = drawn == Shape::kTriangle ? api::PolygonMode::Fill
                                : drawn == Shape::kLine   ? api::PolygonMode::Line
                                                          : api::PolygonMode::Point;
  return (state.cull != api::Cull::Front && state.front_mode == mode) ||
         (state.cull != api::Cull::Back && state.back_mode == mode);
}

bool is_smooth(const api::SetRasterizer& state, Shape drawn) {
  if (drawn == Shape::kPoint) return state.point_smooth && !state.point_sprite;
  return drawn == Shape::kLine ? state.line_smooth : state.polygon_smooth;
}

/// Whether coverage goes into alpha. A target with samples of its own is never smoothed.
bool smooths(const api::SetRasterizer& state, Shape shape, const Targets& targets) {
  const auto smooth = [&](Shape drawn) {
    return is_smooth(state, drawn) && draws(state, shape, drawn);
  };
  return (smooth(Shape::kPoint) || smooth(Shape::kLine) || smooth(Shape::kTriangle)) &&
         targets.samples() == 1;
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

void set_samples(const api::State& all, Shape shape, const Targets& targets,
                 arch::Registers& registers) {
  const api::SetRasterizer& state = all.rasterizer;
  const bool multisamples = state.multisample && targets.samples() > 1;
  const bool smooth = smooths(state, shape, targets);
  const auto sampled = [&](Shape drawn) {
    return multisamples || (smooth && is_smooth(state, drawn));
  };
  registers.setup.sampled_points = sampled(Shape::kPoint);
  registers.setup.sampled_lines = sampled(Shape::kLine);
  registers.setup.sampled_triangles = sampled(Shape::kTriangle);
  registers.rasterizer.smooths = smooth;
  registers.rasterizer.samples = smooth ? sample_pattern(arch::kMaxSamples, true)
                                        : sample_pattern(targets.samples(), multisamples);
  if (!multisamples) return;
  registers.rasterizer.dropped_samples = ~all.multisample.sample_mask;
  registers.interpolator.samples = registers.rasterizer.samples;
}

void set_point_state(const api::SetRasterizer& state, arch::Registers& registers) {
  const float size = checked_size(state.point_size, "point size");
  // OpenGL 2.1, 3.3.1: plain points have whole sizes.
  registers.clipper.point_size =
      state.point_sprite || registers.setup.sampled_points ? size : std::round(size);
  registers.setup.sprite_flip = state.sprite_origin_lower_left;
  registers.setup.round_points = !state.point_sprite;
}

void set_line_state(const api::SetRasterizer& state, arch::Registers& registers) {
  registers.setup.line_width = checked_size(state.line_width, "line width");
  registers.setup.last_pixel = state.line_last_pixel;
  if (!state.line_stipple) return;
  const std::uint32_t repeat = std::clamp(state.line_stipple_repeat, 1U, 256U);
  registers.setup.stipple = registers.rasterizer.stipple = {
      .inverse = ((1U << arch::kStippleInverseBits) + repeat - 1) / repeat,
      .repeat_pixels = static_cast<std::uint16_t>(repeat),
      .pattern = state.line_stipple_pattern};
}

void set_polygon_stipple(const api::SetPolygonStipple& stipple, arch::RasterizerState& rasterizer) {
  for (std::size_t y = 0; y < std::min(stipple.rows.size(), rasterizer.polygon_gaps.size()); ++y) {
    for (unsigned x = 0; x < 32; ++x)
      rasterizer.polygon_gaps[y] |= (~stipple.rows[y] >> (31 - x) & 1) << x;
  }
}

arch::PolygonFace face_of(const api::SetRasterizer& state, api::PolygonMode mode, bool culled) {
  const bool offsets = state.offset_units != 0 || state.offset_scale != 0;
  // A culled face is filled, so that it does not cost the other one four passes.
  if (culled) return {};
  switch (mode) {
    case api::PolygonMode::Line: return {arch::PolygonMode::kLine, offsets && state.offset_line};
    case api::PolygonMode::Point: return {arch::PolygonMode::kPoint, offsets && state.offset_point};
    default: return {arch::PolygonMode::kFill, offsets && state.offset_fill};
  }
}

void set_polygon_state(const api::SetRasterizer& state, arch::Format depth_format,
                       arch::SetupState& setup) {
  setup.front_ccw = state.front_ccw;
  setup.cull_front = state.cull == api::Cull::Front;
  setup.cull_back = state.cull == api::Cull::Back;
  setup.front = face_of(state, state.front_mode, setup.cull_front);
  setup.back = face_of(state, state.back_mode, setup.cull_back);
  if (!setup.front.offset && !setup.back.offset) return;
  if (!std::isfinite(state.offset_units) || !std::isfinite(state.offset_scale)) {
    throw InputError("the polygon offset is not finite");
  }
  // One unit must always be resolved, and a float's rounding can swallow a single 24-bit step.
  const float units_per_range = depth_format == arch::Format::kZ16 ? 0xffff : 1 << 23;
  setup.float_depth = depth_format == arch::Format::kR32 || depth_format == arch::Format::kR32g32;
  setup.offset_constant = state.offset_units / units_per_range;
  setup.offset_slope = state.offset_scale;
  setup.offset_clamp = std::isnan(state.offset_clamp) ? 0 : state.offset_clamp;
}

void set_depth_range(const api::State& state, std::int32_t samples,
                     arch::RasterizerState& rasterizer) {
  if (samples > 1) {
    // The depth tests clamp each sample.
    rasterizer.depth_max = std::numeric_limits<float>::max();
    rasterizer.depth_min = -rasterizer.depth_max;
  } else {
    const DepthRange range = clamped_depth_range(state);
    rasterizer.depth_min = range.min;
    rasterizer.depth_max = range.max;
  }
}

arch::InputSource source_of(const compiler::FragmentInput& input, bool flat_colors) {
  using enum arch::InputSource;
  using Source = compiler::FragmentInput::Source;
  switch (input.source) {
    case Source::kPosition: return kPosition;
    case Source::kFace: return kFace;
    case Source::kSpriteCoordinate: return kSprite;
    case Source::kCoverage: return kCoverage;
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

void set_inputs(const compiler::FragmentProgram& fragment, bool flat_colors,
                arch::InterpolatorState& interpolator) {
  interpolator.input_count = fragment.inputs.size();
  for (std::size_t slot = 0; slot < fragment.inputs.size(); ++slot) {
    const compiler::FragmentInput& input = fragment.inputs[slot];
    interpolator.inputs[slot] = {.source = source_of(input, flat_colors),
                                 .varying = input.varying,
                                 .components = input.mask,
                                 .centroid = input.centroid};
  }
}

}  // namespace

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

bool wants_edge_flags(const api::State& state, Shape shape) {
  return shape == Shape::kTriangle && (draws(state.rasterizer, shape, Shape::kLine) ||
                                       draws(state.rasterizer, shape, Shape::kPoint));
}

bool wants_point_size(const api::State& state, Shape shape) {
  return state.rasterizer.point_size_per_vertex && draws(state.rasterizer, shape, Shape::kPoint);
}

compiler::FragmentKey fragment_key(const api::State& state, Shape shape, const Targets& targets) {
  using Smoothing = compiler::FragmentKey::Smoothing;
  const api::SetRasterizer& rasterizer = state.rasterizer;
  const bool sprites = rasterizer.point_sprite && draws(rasterizer, shape, Shape::kPoint) &&
                       !draws(rasterizer, shape, Shape::kLine) &&
                       !draws(rasterizer, shape, Shape::kTriangle);
  return {
      .two_sided_colour = rasterizer.two_sided_color && shape == Shape::kTriangle,
      .clamp_colour = rasterizer.clamp_fragment_color,
      .sprite_texcoords = static_cast<std::uint8_t>(sprites ? rasterizer.sprite_coord_mask : 0),
      .smoothing = smooths(rasterizer, shape, targets) ? Smoothing::kCoverage : Smoothing::kNone};
}

void set_raster_state(const api::State& state, Shape shape, const compiler::VertexLayout& layout,
                      const compiler::FragmentProgram& fragment, const Targets& targets,
                      const api::Rect& area, arch::Registers& registers) {
  const api::SetRasterizer& rasterizer = state.rasterizer;
  registers.clipper = {
      .shape = shape,
      .has_extras = layout.has_extras,
      .has_point_size = layout.has_point_size,
      .has_edge_flag = layout.has_edge_flag,
      .last_layer = static_cast<std::uint16_t>(layout.has_layer ? targets.layers() - 1 : 0),
      .distance_count = static_cast<std::uint8_t>(layout.clip_distances),
      .clip_depth = rasterizer.depth_clip,
      .half_z = rasterizer.clip_half_z};
  registers.setup = {.bottom_edge_rule = rasterizer.bottom_edge_rule};
  registers.rasterizer = {};
  registers.interpolator = {};
  set_window(hardware_viewport(state), area, registers);
  set_depth_range(state, targets.samples(), registers.rasterizer);
  set_samples(state, shape, targets, registers);
  set_inputs(fragment, rasterizer.flat_shade, registers.interpolator);
  registers.interpolator.varying_count = layout.varying_count;
  if (draws(rasterizer, shape, Shape::kPoint)) set_point_state(rasterizer, registers);
  if (draws(rasterizer, shape, Shape::kLine)) set_line_state(rasterizer, registers);
  if (shape != Shape::kTriangle) return;
  set_polygon_state(rasterizer, targets.depth.surface.format, registers.setup);
  if (rasterizer.polygon_stipple) set_polygon_stipple(state.polygon_stipple, registers.rasterizer);
}

void set_paint_raster(const api::Rect& area, float depth, const compiler::FragmentProgram& fragment,
                      arch::Registers& registers) {
  const auto half = [](std::int32_t pixels) { return 0.5F * static_cast<float>(pixels); };
  registers.clipper.shape = Shape::kTriangle;
  set_window({.scale = {half(area.x1 - area.x0), half(area.y1 - area.y0), 0},
              .translate = {half(area.x1 + area.x0), half(area.y1 + area.y0), 0}},
             area, registers);
  registers.rasterizer = {.depth_min = depth, .depth_max = depth};
  set_inputs(fragment, false, registers.interpolator);
}

}  // namespace rastrum::driver
