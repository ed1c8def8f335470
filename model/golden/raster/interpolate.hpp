#pragma once

#include <array>
#include <span>

#include "model/arch/contract/primitive.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// Any `varying_count` can index it, though only `kMaxVaryings` are legal.
using Varyings = std::array<arch::PrimitiveBeat, 64>;

/// The most quads that one call of `interpolate` takes.
inline constexpr std::size_t kInterpolationBatch = 16;

/// Writes `input_count` beats for each of `quads`, which all belong to the primitive of `weights`.
void interpolate(const arch::InterpolatorState& state, const arch::WeightPlanes& weights,
                 const Varyings& varyings, std::span<const arch::RasterQuad> quads,
                 std::span<arch::QuadBeat> beats);

inline arch::FragmentQuad fragment_of(const arch::RasterQuad& quad) {
  return {quad.depth, quad.depth_per_x, quad.depth_per_y, quad.coverage, quad.primitive_id,
          quad.x,     quad.y,           quad.layer,       quad.token,    quad.front};
}

}  // namespace rastrum::golden
