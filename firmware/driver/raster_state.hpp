// The registers from primitive assembly to the rasterizer.
#pragma once

#include "firmware/api/state.hpp"
#include "model/arch/contract/command.hpp"

namespace rastrum::driver {

arch::Shape shape_of(api::Primitive primitive);

/// The pixels of `target` that a draw may touch; empty if the state drops all that it draws.
api::Rect drawable_area(const api::State& state, arch::Shape shape, const api::Rect& target);

/// Sets the viewport, its guard band, and the scissor.
void set_window(const api::SetViewport& viewport, const api::Rect& area,
                arch::Registers& registers);

void set_raster_state(const api::State& state, api::Primitive primitive, const api::Rect& area,
                      arch::Format depth_format, arch::Registers& registers);

}  // namespace rastrum::driver
