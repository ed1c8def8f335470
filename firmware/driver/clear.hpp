#pragma once

#include "firmware/driver/painter.hpp"
#include "firmware/driver/targets.hpp"

namespace rastrum::driver {

/// Clears every plane of the targets that `clear` names: fast, or else by painting it.
void clear(const api::Clear& clear, const Targets& targets, Painter& painter, Batch& batch);

}  // namespace rastrum::driver
