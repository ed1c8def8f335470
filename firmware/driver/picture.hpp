#pragma once

#include "firmware/driver/driver.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// Throws InputError unless a display could show the view's format.
void check_displayable(const View& view);

/// What a display would show of a finished surface.
Image picture(const View& view, const api::EndFrame& end);

}  // namespace rastrum::driver
