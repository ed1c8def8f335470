// The registers from the clipper to the interpolator.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/targets.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

/// The pixels of `target` that a draw may touch; empty if the state drops all that it draws.
api::Rect drawable_area(const api::State& state, arch::Shape shape, const api::Rect& target);

bool wants_edge_flags(const api::State& state, arch::Shape shape);
bool wants_point_size(const api::State& state, arch::Shape shape);
compiler::FragmentKey fragment_key(const api::State& state, arch::Shape shape,
                                   const Targets& targets);

void set_raster_state(const api::State& state, arch::Shape shape,
                      const compiler::VertexLayout& layout,
                      const compiler::FragmentProgram& fragment, const Targets& targets,
                      const api::Rect& area, arch::Registers& registers);

/// For the triangle (-1, -1), (3, -1), (-1, 3): `area` of one plane, at a constant depth.
void set_paint_raster(const api::Rect& area, float depth, const compiler::FragmentProgram& fragment,
                      arch::Registers& registers);

}  // namespace rastrum::driver
