// The ROP's registers.
#pragma once

#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/targets.hpp"

namespace rastrum::driver {

/// Sets all but `late_tests`. A target that the draw does not write is left out.
void set_rop_state(const api::State& state, const compiler::FragmentProgram& fragment,
                   const Targets& targets, arch::Registers& registers, std::vector<Use>& uses);

/// The same for the painter, whose shader gives linear RGBA, or integers. `target` may be absent.
void set_paint_rop(const View& target, std::uint8_t rgba_mask, bool alpha_blend,
                   const compiler::FragmentProgram& fragment, arch::Registers& registers,
                   std::vector<Use>& uses);

}  // namespace rastrum::driver
