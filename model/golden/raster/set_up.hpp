#pragma once

#include "model/arch/contract/clipper.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

struct Outline;

/// Turns clipped primitives, or tokens, into what the rasterizer and the interpolator need. Under a
/// polygon mode a triangle takes four passes: itself, and then each edge or corner.
class SetupKernel {
 public:
  static unsigned passes(const arch::SetupState& state, const arch::ClippedPrimitive& primitive) {
    const bool filled =
        state.front.mode == arch::PolygonMode::kFill && state.back.mode == arch::PolygonMode::kFill;
    return filled || primitive.shape != arch::Shape::kTriangle ? 1 : 4;
  }

  /// Returns whether it culled what the pass would have drawn.
  bool set_up(const arch::SetupState& state, const arch::ClippedPrimitive& primitive, unsigned pass,
              arch::RasterPrimitive& raster, arch::WeightPlanes& weights);

 private:
  arch::ClippedPrimitive part_of(const arch::ClippedPrimitive& triangle, unsigned edge) const;
  bool draw(const arch::SetupState& state, const arch::ClippedPrimitive& primitive, bool is_part,
            arch::RasterPrimitive& raster, arch::WeightPlanes& weights);
  void stipple(const arch::LineStipple& stipple, const Outline& line,
               arch::RasterPrimitive* raster);

  // What a triangle leaves for its parts.
  arch::Shape part_shape_ = arch::Shape::kNone;
  bool front_ = false;
  bool offsets_ = false;
  float offset_ = 0;

  std::uint32_t stipple_count_ = 0;
};

}  // namespace rastrum::golden
