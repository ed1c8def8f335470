#include "sim/record/state_objects.hpp"

#include <algorithm>

#include "sim/record/formats.hpp"

namespace rastrum::record {
namespace {

api::SetStencilTest decode_stencil(Bits bits) {
  if (!bits.flag()) return {};
  api::SetStencilTest test{.enable = true, .compare = bits.take<api::Compare>(3)};
  test.fail = bits.take<api::StencilOp>(3);
  test.pass = bits.take<api::StencilOp>(3);
  test.depth_fail = bits.take<api::StencilOp>(3);
  test.value_mask = bits.take(8);
  test.write_mask = bits.take(8);
  return test;
}

void decode_rasterizer_flags(Bits bits, api::SetRasterizer& state) {
  state.flat_shade = bits.flag();
  state.depth_clip = bits.flag();
  state.clip_half_z = bits.flag();
  state.discard = bits.flag();
  state.provoking_first = bits.flag();
  state.two_sided_color = bits.flag();
  state.sprite_origin_lower_left = bits.flag();
  state.point_sprite = bits.flag();
  state.cull = bits.take<api::Cull>(2);
  state.front_mode = bits.take<api::PolygonMode>(2);
  state.back_mode = bits.take<api::PolygonMode>(2);
  state.scissor = bits.flag();
  state.front_ccw = bits.flag();
  state.clamp_vertex_color = bits.flag();
  state.clamp_fragment_color = bits.flag();
  state.offset_line = bits.flag();
  state.offset_point = bits.flag();
  state.offset_fill = bits.flag();
  state.polygon_smooth = bits.flag();
  state.polygon_stipple = bits.flag();
  state.point_smooth = bits.flag();
  state.point_size_per_vertex = bits.flag();
  state.multisample = bits.flag();
  state.line_smooth = bits.flag();
  state.line_stipple = bits.flag();
  state.line_last_pixel = bits.flag();
  state.half_pixel_center = bits.flag();
  state.bottom_edge_rule = bits.flag();
}

api::SetBlend decode_target_blend(Bits target, api::SetBlend blend) {
  blend.enable = target.flag();
  Bits terms(target.take(26));
  blend.write_mask = target.take(4);
  if (!blend.enable) return blend;
  blend.color_equation = terms.take<api::BlendEquation>(3);
  blend.color_source = terms.take<api::BlendFactor>(5);
  blend.color_destination = terms.take<api::BlendFactor>(5);
  blend.alpha_equation = terms.take<api::BlendEquation>(3);
  blend.alpha_source = terms.take<api::BlendFactor>(5);
  blend.alpha_destination = terms.take<api::BlendFactor>(5);
  return blend;
}

}  // namespace

void decode_captures(Words& words, api::CreateShader& shader) {
  std::uint32_t count = words.word();
  if (count == 0) return;
  const std::span<const std::uint32_t> strides = words.take(api::kStreamOutputs);
  shader.capture_strides_words.assign(strides.begin(), strides.end());
  for (; count != 0; --count) {
    Bits bits(words.take(2)[0]);  // The second word is the stream, always 0.
    shader.captures.push_back(
        {bits.take(8), bits.take(2), bits.take(3), bits.take(3), bits.take(16)});
  }
}

Blending decode_blend(Words words) {
  Bits flags = words.bits();
  const bool independent = flags.flag();
  api::SetBlend shared{.logic_op_enable = flags.flag(), .dither = flags.flag()};
  Blending blending{.alpha_to_coverage = flags.flag(), .alpha_to_one = flags.flag()};
  const auto logic_op = words.bits().take<api::LogicOp>(4);
  if (shared.logic_op_enable) shared.logic_op = logic_op;
  const std::span<const std::uint32_t> targets = words.take(api::kColorTargets);
  for (; shared.slot < targets.size(); ++shared.slot) {
    blending.targets[shared.slot] =
        decode_target_blend(Bits(targets[independent ? shared.slot : 0]), shared);
  }
  return blending;
}

api::SetRasterizer decode_rasterizer(Words words) {
  api::SetRasterizer state;
  decode_rasterizer_flags(words.bits(), state);
  state.point_size = words.real();
  state.sprite_coord_mask = words.word();
  Bits bits = words.bits();
  state.line_stipple_pattern = bits.take(16);
  state.line_stipple_repeat = bits.take(8) + 1;
  state.clip_plane_mask = bits.take(8);
  state.line_width = words.real();
  state.offset_units = words.real();
  state.offset_scale = words.real();
  state.offset_clamp = words.real();
  return state;
}

FragmentTests decode_fragment_tests(Words words) {
  FragmentTests tests;
  Bits bits = words.bits();
  if (Bits depth(bits.take(8)); depth.flag()) {
    tests.depth = {.enable = true, .write = depth.flag(), .compare = depth.take<api::Compare>(3)};
  }
  for (api::SetStencilTest& face : tests.stencil) face = decode_stencil(words.bits());
  if (bits.flag()) {
    tests.alpha = {
        .enable = true, .compare = bits.take<api::Compare>(3), .reference = words.real()};
  }
  return tests;
}

VertexElements decode_vertex_elements(Words words) {
  VertexElements elements;
  while (!words.empty()) {
    const std::span<const std::uint32_t> element = words.take(4);
    api::SetVertexAttribute& attribute = elements.emplace_back(vertex_format(element[3]));
    attribute.offset_bytes = element[0];
    attribute.instance_divisor = element[1];
    attribute.buffer = element[2];
  }
  return elements;
}

api::SetTexture decode_sampler(Words words) {
  api::SetTexture sampler;
  Bits bits = words.bits();
  sampler.wrap_s = bits.take<api::Wrap>(3);
  sampler.wrap_t = bits.take<api::Wrap>(3);
  sampler.wrap_r = bits.take<api::Wrap>(3);
  sampler.min_filter = bits.take<api::Filter>(2);
  sampler.mip_filter = bits.take<api::MipFilter>(2);
  sampler.mag_filter = bits.take<api::Filter>(2);
  sampler.compare_enable = bits.flag();
  const auto compare = bits.take<api::Compare>(3);
  if (sampler.compare_enable) sampler.compare = compare;
  sampler.seamless_cube = bits.flag();
  sampler.max_anisotropy = std::max(bits.take(6), 1U);
  sampler.lod_bias = words.real();
  sampler.min_lod = words.real();
  sampler.max_lod = words.real();
  sampler.border_color = words.vec4();
  return sampler;
}

View decode_sampler_view(Words words) {
  View view{.handle = words.word(),
            .virgl_format = words.bits().take(24),
            .first_element = words.word(),
            .last_element = words.word()};
  Bits levels(view.last_element);
  view.first_level = levels.take(8);
  view.last_level = levels.take(8);
  Bits swizzles = words.bits();
  for (api::Swizzle& swizzle : view.swizzle) swizzle = swizzles.take<api::Swizzle>(3);
  view.swizzle = view_swizzle(view.virgl_format, view.swizzle);
  return view;
}

View decode_surface(Words words) {
  View view{.handle = words.word(), .virgl_format = words.word(), .first_level = words.word()};
  Bits layers = words.bits();
  view.layer = layers.take(16);
  view.last_layer = layers.take(16);
  return view;
}

}  // namespace rastrum::record
