// The integer half of setup: which pixels a point, a line or a triangle covers.
#pragma once

#include <array>

#include "model/arch/contract/clipper.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// A position or a direction, in sub-pixels.
struct Subpixels {
  std::int32_t x;
  std::int32_t y;
};

/// Columns or rows from `first` up to but not including `end`.
struct Span {
  std::int32_t first;
  std::int32_t end;
};

/// Every shape is an anchor and two sides. Those of a line are the line itself and its width, along
/// the minor axis or, if it is sampled, at a right angle; those of a point are its width and
/// height.
struct Outline {
  Subpixels anchor;
  Subpixels side1;
  Subpixels side2;
  std::int64_t area;  ///< side1 × side2: negative if counter-clockwise, with row 0 at the top.
  bool front;
  bool faces_away;
  // Of a line.
  bool x_major;
  bool backward;
  Span along;  ///< Its pixels on the major axis, before the scissor.
};

/// Fills `outline`, and the edges, box and anchor of `raster`. Returns false, and leaves `raster`
/// as it was, if the primitive is culled. `size` is a point's or a line's, in sub-pixels.
bool trace_outline(const arch::SetupState& state, arch::Shape shape,
                   const std::array<Subpixels, 3>& vertices, std::int32_t size, Outline& outline,
                   arch::RasterPrimitive& raster);

}  // namespace rastrum::golden
