// The integer half of setup: which pixels a point, a line or a triangle covers.
#pragma once

#include <array>

#include "model/arch/contract/primitive.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// A position or a direction, in sub-pixels.
struct Subpixels {
  std::int32_t x;
  std::int32_t y;
};

/// Every shape is an anchor and two sides. Those of a line are the line itself and its width along
/// the minor axis; those of a point are its width and its height.
struct Outline {
  Subpixels anchor;
  Subpixels side1;
  Subpixels side2;
  std::int64_t area;  ///< side1 × side2: negative if counter-clockwise, with row 0 at the top.
};

/// Fills `outline`, and all of `raster` but its depth and id. Returns false, and leaves `raster`
/// as it was, if the primitive is culled. `size` is a point's or a line's, in sub-pixels.
bool trace_outline(const arch::SetupState& state, arch::Shape shape,
                   const std::array<Subpixels, 3>& vertices, std::int32_t size, Outline& outline,
                   arch::RasterPrimitive& raster);

}  // namespace rastrum::golden
