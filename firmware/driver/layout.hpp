// The ROP and the host's transfers know only tiles. If the texture unit is configured for another
// layout, it samples copies.
#pragma once

#include "firmware/driver/batch.hpp"
#include "firmware/driver/surface.hpp"
#include "model/arch/texture_layout.hpp"

namespace rastrum::driver {

/// A copy of `surface` in `layout`. Submits the batch if that holds writes to the surface.
Storage lay_out(const Surface& surface, arch::Layout layout, Heap& heap, Batch& batch);

}  // namespace rastrum::driver
