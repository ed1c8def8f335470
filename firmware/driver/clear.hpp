#pragma once

#include "firmware/driver/painter.hpp"
#include "firmware/driver/targets.hpp"

namespace rastrum::driver {

/// Paints every plane of the targets that `clear` names.
void clear(const api::Clear& clear, const Targets& targets, Painter& painter);

}  // namespace rastrum::driver
