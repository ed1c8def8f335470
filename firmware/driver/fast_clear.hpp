// Clears that only tell a pixel cache the bits that a painted clear would store.
#pragma once

#include "firmware/driver/batch.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// Both return false, with nothing done, if the clear must be painted.
bool fast_clear_color(const api::Clear& clear, const View& target, Batch& batch);
bool fast_clear_depth(const api::Clear& clear, const View& target, Batch& batch);

/// The depth that a clear stores, before it is encoded.
float clear_depth(const api::Clear& clear);

}  // namespace rastrum::driver
