#include "firmware/driver/depth_state.hpp"

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"

namespace rastrum::driver {
namespace {

using arch::Compare;
using arch::StencilOp;

/// Compare and StencilOp list the same things in the same order on both sides.
void set_stencil(const api::SetStencilTest& test, Compare depth_compare, arch::StencilFace& face) {
  if (!test.enable) return;
  const auto compare = static_cast<Compare>(test.compare);
  // An outcome that cannot happen must not make the draw late, or keep hierarchical Z from it.
  const auto op = [](bool happens, api::StencilOp wanted) {
    return happens ? static_cast<StencilOp>(wanted) : StencilOp::kKeep;
  };
  const bool agrees = compare != Compare::kNever;
  face = {.value = test.reference,
          .read_mask = test.value_mask,
          .write_mask = test.write_mask,
          .compare = compare,
          .on_fail = op(compare != Compare::kAlways, test.fail),
          .on_depth_fail = op(agrees && depth_compare != Compare::kAlways, test.depth_fail),
          .on_pass = op(agrees && depth_compare != Compare::kNever, test.pass)};
}

/// Whether the shader's results can take samples from a quad.
bool may_lose_samples(const api::State& state, const compiler::FragmentProgram& fragment,
                      const Targets& targets) {
  return fragment.discards ||
         (state.alpha_test.enable && state.alpha_test.compare != api::Compare::Always) ||
         (state.multisample.alpha_to_coverage && state.rasterizer.multisample &&
          targets.samples() > 1);
}

}  // namespace

DepthRange clamped_depth_range(const api::State& state) {
  if (state.rasterizer.depth_clip) return {0, 1};
  const float scale = state.viewport.scale[2];
  const float near = state.viewport.translate[2] - (state.rasterizer.clip_half_z ? 0 : scale);
  const float far = state.viewport.translate[2] + scale;
  return {saturate(std::min(near, far)), saturate(std::max(near, far))};
}

bool writes_stencil(const arch::DepthStencilState& tests) {
  const auto writes = [](const arch::StencilFace& face) {
    constexpr auto kKeep = StencilOp::kKeep;
    return face.write_mask != 0 &&
           (face.on_fail != kKeep || face.on_depth_fail != kKeep || face.on_pass != kKeep);
  };
  return writes(tests.stencil_front) || writes(tests.stencil_back);
}

arch::DepthStencilState idle_depth_stencil() {
  return {.depth_max = 1,
          .depth_compare = Compare::kAlways,
          .stencil_front = {.compare = Compare::kAlways},
          .stencil_back = {.compare = Compare::kAlways}};
}

void set_depth_state(const api::State& state, const compiler::FragmentProgram& fragment,
                     const Targets& targets, const arch::Config& config, arch::Registers& registers,
                     std::vector<Use>& uses) {
  arch::DepthStencilState& unit = registers.depth_stencil;
  unit = idle_depth_stencil();
  registers.rop.late_tests = false;
  if (!targets.depth) return;

  if (state.depth_test.enable) {
    unit.depth_compare = static_cast<Compare>(state.depth_test.compare);
    unit.depth_write = state.depth_test.write && unit.depth_compare != Compare::kNever;
  }
  if (api::info(targets.depth.format).stencil) {
    set_stencil(state.stencil_tests[0], unit.depth_compare, unit.stencil_front);
    set_stencil(state.stencil_tests[1], unit.depth_compare, unit.stencil_back);
  }
  const bool writes_target = unit.depth_write || writes_stencil(unit);
  const bool uses_depth = unit.depth_write || unit.depth_compare != Compare::kAlways;
  if (!writes_target && !uses_depth && unit.stencil_front.compare == Compare::kAlways &&
      unit.stencil_back.compare == Compare::kAlways) {
    return;
  }

  unit.target = targets.depth.surface.target();
  unit.samples = sample_pattern(targets.samples(), state.rasterizer.multisample);
  const DepthRange range = clamped_depth_range(state);
  unit.depth_min = range.min;
  unit.depth_max = range.max;
  unit.late = config.depth_stencil.early == 0 || (fragment.writes_depth && uses_depth) ||
              (writes_target && may_lose_samples(state, fragment, targets));
  registers.rop.late_tests = unit.late;
  uses.push_back(target_use(targets.depth.surface, Client::kDepth, writes_target));
}

}  // namespace rastrum::driver
