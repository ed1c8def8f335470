#pragma once

#include "model/arch/contract/primitive.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// Turns a clipped primitive, or a token, into what the rasterizer and the interpolator need.
/// Returns whether it culled a primitive that the clipper had left.
bool set_up(const arch::SetupState& state, const arch::ClippedPrimitive& primitive,
            arch::RasterPrimitive& raster, arch::WeightPlanes& weights);

}  // namespace rastrum::golden
