#include "firmware/driver/rop_state.hpp"

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/driver/refuse.hpp"

namespace rastrum::driver {
namespace {

using api::wire::EnumNameFormat;
using arch::Compare;

/// Compare, StencilOp and BlendEquation list the same things in the same order on both sides.
template <class To, class From>
To same(From value) {
  return static_cast<To>(value);
}

arch::BlendFactor blend_factor(api::BlendFactor factor) {
  using enum api::BlendFactor;
  using enum arch::BlendFactor;
  switch (factor) {
    case Zero: return kZero;
    case One: return kOne;
    case SrcColor: return kSourceColor;
    case InvSrcColor: return kInverseSourceColor;
    case SrcAlpha: return kSourceAlpha;
    case InvSrcAlpha: return kInverseSourceAlpha;
    case DstColor: return kTargetColor;
    case InvDstColor: return kInverseTargetColor;
    case DstAlpha: return kTargetAlpha;
    case InvDstAlpha: return kInverseTargetAlpha;
    case ConstColor: return kConstantColor;
    case InvConstColor: return kInverseConstantColor;
    case ConstAlpha: return kConstantAlpha;
    case InvConstAlpha: return kInverseConstantAlpha;
    case SrcAlphaSaturate: return kSourceAlphaSaturate;
  }
  throw InputError("unknown blend factor {}", static_cast<int>(factor));
}

arch::BlendEquation equation(api::BlendEquation op, api::BlendFactor source,
                             api::BlendFactor target) {
  return {same<arch::BlendOp>(op), blend_factor(source), blend_factor(target)};
}

/// The factor for an alpha that the ROP takes for a colour.
arch::BlendFactor alpha_as_color(arch::BlendFactor factor) {
  using enum arch::BlendFactor;
  switch (factor) {
    case kTargetAlpha: return kTargetColor;
    case kInverseTargetAlpha: return kInverseTargetColor;
    case kSourceAlphaSaturate: return kOne;
    default: return factor;
  }
}

/// A8 and L8A8 keep their alpha in red and in green, which share the colour's equation.
void blend_alpha_as_color(const HardwareFormat& format, arch::RopState& rop) {
  const arch::BlendEquation alpha = {rop.blend_alpha.op, alpha_as_color(rop.blend_alpha.source),
                                     alpha_as_color(rop.blend_alpha.target)};
  const bool has_luminance = format.load[0] != arch::Swizzle::kZero;
  refuse_if(has_luminance && !arch::same_bits(alpha, rop.blend_color),
            "blending into L8A8 with two equations, or by the target's alpha");
  rop.blend_color = alpha;
}

void set_color(const api::State& state, const View& target, arch::RopState& rop) {
  const api::SetBlend& blend = state.blends[0];
  const HardwareFormat format = hardware_format(target.format);
  if (blend.logic_op_enable && blend.logic_op == api::LogicOp::Noop) return;
  rop.color_mask = format.stored_mask(blend.write_mask);
  if (rop.color_mask == 0) return;
  check_drawable(target.format);
  refuse_if(api::info(target.format).srgb, "encoding to sRGB");
  refuse_if(blend.logic_op_enable && blend.logic_op != api::LogicOp::Copy, "logic ops");
  rop.color = target.surface.target();
  rop.opaque_target = format.is_opaque();
  rop.blend = blend.enable && !blend.logic_op_enable;
  if (!rop.blend) return;
  rop.blend_color = equation(blend.color_equation, blend.color_source, blend.color_destination);
  rop.blend_alpha = equation(blend.alpha_equation, blend.alpha_source, blend.alpha_destination);
  rop.blend_constant = format.stored_color(state.blend_color.color);
  if (format.moved_alpha() != 0) blend_alpha_as_color(format, rop);
}

bool writes(const arch::StencilFace& face) {
  constexpr auto kKeep = arch::StencilOp::kKeep;
  return face.write_mask != 0 &&
         (face.on_fail != kKeep || face.on_depth_fail != kKeep || face.on_pass != kKeep);
}

bool writes_depth_target(const arch::RopState& rop) {
  return rop.depth_write || writes(rop.stencil_front) || writes(rop.stencil_back);
}

void set_stencil(const api::SetStencilTest& test, arch::StencilFace& face) {
  if (!test.enable) return;
  face = {.value = test.reference,
          .read_mask = test.value_mask,
          .write_mask = test.write_mask,
          .compare = same<Compare>(test.compare),
          .on_fail = same<arch::StencilOp>(test.fail),
          .on_depth_fail = same<arch::StencilOp>(test.depth_fail),
          .on_pass = same<arch::StencilOp>(test.pass)};
}

void set_depth(const api::State& state, const View& target, arch::RopState& rop) {
  if (state.depth_test.enable) {
    rop.depth_compare = same<Compare>(state.depth_test.compare);
    rop.depth_write = state.depth_test.write;
  }
  if (api::info(target.format).stencil) {
    set_stencil(state.stencil_tests[0], rop.stencil_front);
    set_stencil(state.stencil_tests[1], rop.stencil_back);
  }
  if (writes_depth_target(rop) || rop.depth_compare != Compare::kAlways ||
      rop.stencil_front.compare != Compare::kAlways ||
      rop.stencil_back.compare != Compare::kAlways) {
    check_drawable(target.format);
    rop.depth = target.surface.target();
  }
}

View bound_target(const auto& set, bool depth, Resources& resources) {
  if (set.resource == 0) return {};
  const View view = resources.texture(set.resource).view(set.level, set.layer, set.format);
  if (api::info(view.format).depth != depth || arch::is_compressed(view.surface.format)) {
    throw InputError("resource {} is {}, and cannot be a {} target", set.resource,
                     EnumNameFormat(view.format), depth ? "depth" : "colour");
  }
  return view;
}

Use target_use(const Surface& target, Client client, bool writes) {
  const ByteRange range = target.range();
  return {target.storage,
          range,
          client,
          writes,
          {range.begin % range.size(), range.size(), arch::element_bytes(target.format)}};
}

}  // namespace

api::Rect Targets::area() const {
  if (color && depth) return intersect(color.surface.rect(), depth.surface.rect());
  return (color ? color : depth).surface.rect();
}

Targets bound_targets(const api::State& state, Resources& resources) {
  const Targets targets{bound_target(state.color_targets[0], false, resources),
                        bound_target(state.depth_target, true, resources)};
  if (targets.color && targets.color.surface.storage == targets.depth.surface.storage) {
    throw InputError("resource {} is both the colour and the depth target",
                     state.depth_target.resource);
  }
  return targets;
}

arch::RopState idle_rop() {
  return {.alpha_compare = Compare::kAlways,
          .depth_compare = Compare::kAlways,
          .stencil_front = {.compare = Compare::kAlways},
          .stencil_back = {.compare = Compare::kAlways}};
}

arch::RopState rop_state(const api::State& state, const Targets& targets) {
  arch::RopState rop = idle_rop();
  if (state.alpha_test.enable) {
    rop.alpha_compare = same<Compare>(state.alpha_test.compare);
    rop.alpha_reference = saturate(state.alpha_test.reference);
  }
  if (targets.color) set_color(state, targets.color, rop);
  if (targets.depth) set_depth(state, targets.depth, rop);
  return rop;
}

void add_target_uses(const arch::RopState& rop, const Surface& color, const Surface& depth,
                     std::vector<Use>& uses) {
  if (rop.color.format != arch::Format::kNone) {
    uses.push_back(target_use(color, Client::kColor, true));
  }
  if (rop.depth.format != arch::Format::kNone) {
    uses.push_back(target_use(depth, Client::kDepth, writes_depth_target(rop)));
  }
}

}  // namespace rastrum::driver
