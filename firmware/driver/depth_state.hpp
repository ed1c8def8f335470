// The registers of the depth and stencil tests, and the choice between early and late.
#pragma once

#include <vector>

#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/targets.hpp"
#include "model/arch/contract/command.hpp"
#include "model/arch/contract/config.hpp"

namespace rastrum::driver {

struct DepthRange {
  float min;
  float max;
};

/// What depths are clamped to: the viewport's range under depth clamp, and else [0, 1].
DepthRange clamped_depth_range(const api::State& state);

bool writes_stencil(const arch::DepthStencilState& tests);

/// Every test passes, nothing is written, and depths are clamped to [0, 1].
arch::DepthStencilState idle_depth_stencil();

/// Sets `depth_stencil` and `rop.late_tests`, and appends the use of the depth target. A target
/// that the draw neither tests nor writes is left out.
void set_depth_state(const api::State& state, const compiler::FragmentProgram& fragment,
                     const Targets& targets, const arch::Config& config, arch::Registers& registers,
                     std::vector<Use>& uses);

}  // namespace rastrum::driver
