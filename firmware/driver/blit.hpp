// Blits and copies: checked, and turned into draws.
#pragma once

#include "firmware/driver/painter.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

void blit(const api::Blit& blit, Resources& resources, Painter& painter);
void copy(const api::Copy& copy, Resources& resources, Painter& painter);

}  // namespace rastrum::driver
