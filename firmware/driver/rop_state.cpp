#include "firmware/driver/rop_state.hpp"

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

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
    case Src1Color: return kSecondColor;
    case InvSrc1Color: return kInverseSecondColor;
    case Src1Alpha: return kSecondAlpha;
    case InvSrc1Alpha: return kInverseSecondAlpha;
    case SrcAlphaSaturate: return kSourceAlphaSaturate;
  }
  throw InputError("unknown blend factor {}", static_cast<int>(factor));
}

arch::BlendEquation equation(api::BlendEquation op, api::BlendFactor source,
                             api::BlendFactor target) {
  return {static_cast<arch::BlendOp>(op), blend_factor(source), blend_factor(target)};
}

bool uses_second_color(const arch::BlendEquation& equation) {
  const auto is_second = [](arch::BlendFactor factor) {
    return factor >= arch::BlendFactor::kSecondColor &&
           factor <= arch::BlendFactor::kInverseSecondAlpha;
  };
  return is_second(equation.source) || is_second(equation.target);
}

arch::ColorRule color_rule(const api::SetBlend& blend, api::Format target) {
  const HardwareFormat format = hardware_format(target);
  arch::ColorRule rule{.number = format.number,
                       .order = format.order,
                       .mask = format.write_mask(blend.write_mask),
                       .srgb = api::info(target).srgb,
                       .opaque = format.is_opaque(),
                       .dither = blend.dither};
  if (blend.logic_op_enable) {
    // It turns blending off even for the targets to which it does not apply.
    if (format.number == arch::Number::kFloat || rule.srgb) return rule;
    if (blend.logic_op == api::LogicOp::Noop) return {};
    rule.has_logic_op = blend.logic_op != api::LogicOp::Copy;
    rule.logic_op = static_cast<std::uint8_t>(blend.logic_op) & 0xf;
  } else if (blend.enable && !format.is_integer()) {
    rule.blend = true;
    rule.blend_color = equation(blend.color_equation, blend.color_source, blend.color_destination);
    rule.blend_alpha = equation(blend.alpha_equation, blend.alpha_source, blend.alpha_destination);
  }
  return rule;
}

void set_target(std::size_t slot, const View& target, const api::SetBlend& blend,
                arch::RopState& rop, std::vector<Use>& uses) {
  const arch::ColorRule rule = color_rule(blend, target.format);
  if (rule.mask == 0) return;
  check_drawable(target.format);
  rop.rules[slot] = rule;
  rop.targets[slot] = target.surface.target();
  uses.push_back(target_use(target.surface, Client::kColor, true));
}

/// Every test passes, and no target is written.
arch::RopState& reset(const compiler::FragmentProgram& fragment, std::int32_t samples,
                      arch::RopState& rop) {
  return rop = {.output_count = static_cast<std::uint8_t>(fragment.output_masks.size()),
                .samples_log2 = static_cast<std::uint8_t>(std::countr_zero<unsigned>(samples)),
                .shader_depth = fragment.writes_depth,
                .late_tests = rop.late_tests,
                .alpha_compare = arch::Compare::kAlways};
}

/// A shader with no colour at all gives zeros to the first target.
bool feeds(const compiler::FragmentProgram& fragment, std::size_t slot) {
  return fragment.colour_to_all_targets || (fragment.declared_colours >> slot & 1) != 0 ||
         (slot == 0 && fragment.declared_colours == 0);
}

/// OpenGL skips all three if the first target holds integers.
void set_alpha_operations(const api::State& state, const compiler::FragmentProgram& fragment,
                          const View& first_target, arch::RopState& rop) {
  const HardwareFormat format =
      first_target ? hardware_format(first_target.format) : HardwareFormat{};
  if (format.is_integer()) return;
  if (rop.samples_log2 != 0 && state.rasterizer.multisample) {
    rop.alpha_to_coverage =
        state.multisample.alpha_to_coverage && (fragment.declared_colours & 1) != 0;
    rop.alpha_to_one = state.multisample.alpha_to_one;
  }
  if (!state.alpha_test.enable) return;
  rop.alpha_compare = static_cast<arch::Compare>(state.alpha_test.compare);
  rop.alpha_reference = state.alpha_test.reference;
  rop.unclamped_alpha =
      format.number != arch::Number::kUnorm && !state.rasterizer.clamp_fragment_color;
}

}  // namespace

void set_rop_state(const api::State& state, const compiler::FragmentProgram& fragment,
                   const Targets& targets, arch::Registers& registers, std::vector<Use>& uses) {
  arch::RopState& rop = reset(fragment, targets.samples(), registers.rop);
  set_alpha_operations(state, fragment, targets.colors[0], rop);
  rop.broadcast = fragment.colour_to_all_targets;
  for (std::size_t slot = 0; slot < targets.colors.size() && !rop.dual_source; ++slot) {
    if (!targets.colors[slot] || !feeds(fragment, slot)) continue;
    set_target(slot, targets.colors[slot], state.blends[slot], rop, uses);
    const arch::ColorRule& rule = rop.rules[slot];
    if (rule.blend) rop.blend_constant = state.blend_color.color;
    rop.dual_source = slot == 0 && fragment.colours > 1 &&
                      (uses_second_color(rule.blend_color) || uses_second_color(rule.blend_alpha));
  }
}

void set_paint_rop(const View& target, std::uint8_t rgba_mask, bool alpha_blend,
                   const compiler::FragmentProgram& fragment, arch::Registers& registers,
                   std::vector<Use>& uses) {
  arch::RopState& rop = reset(fragment, /*samples=*/1, registers.rop);
  if (!target) return;
  api::SetBlend blend;
  blend.write_mask = rgba_mask;
  blend.enable = alpha_blend;
  blend.color_source = blend.alpha_source = api::BlendFactor::SrcAlpha;
  blend.color_destination = blend.alpha_destination = api::BlendFactor::InvSrcAlpha;
  set_target(0, target, blend, rop, uses);
}

}  // namespace rastrum::driver
