#include "model/golden/raster/outline.hpp"

#include <algorithm>
#include <cstdlib>

#include "model/golden/raster/plane.hpp"

namespace rastrum::golden {
namespace {

using arch::Shape;

/// Columns or rows from `first` up to but not including `end`.
struct Span {
  std::int32_t first;
  std::int32_t end;
};

struct Box {
  Span x;
  Span y;
};

Subpixels operator-(Subpixels a, Subpixels b) { return {a.x - b.x, a.y - b.y}; }
Subpixels operator+(Subpixels a, Subpixels b) { return {a.x + b.x, a.y + b.y}; }

/// The first pixel whose centre is at `position` or beyond it; strictly beyond if `open`.
std::int32_t first_centre(std::int32_t position, bool open) {
  return (position + kHalfPixel - (open ? 0 : 1)) >> arch::kSubpixelBits;
}

/// The pixels with centres in [low, high), or in (low, high] if `open`.
Span centres(std::int32_t low, std::int32_t high, bool open) {
  return {first_centre(low, open), first_centre(high, open)};
}

/// Whether a position, nudged left as OpenGL prescribes, is in the diamond of its pixel.
bool in_diamond(Subpixels position) {
  const std::int32_t x = ((position.x - 1) & (kPixel - 1)) + 1 - kHalfPixel;
  const std::int32_t y = (position.y & (kPixel - 1)) - kHalfPixel;
  return std::abs(x) + std::abs(y) < kHalfPixel + (x > 0 ? 1 : 0);
}

/// A line draws the pixels whose diamonds it leaves, which fixes its span on the major axis.
Box line_box(Subpixels from, Subpixels to, bool x_major, std::int32_t width) {
  const auto major = [&](Subpixels p) { return x_major ? p.x : p.y; };
  const auto minor = [&](Subpixels p) { return x_major ? p.y : p.x; };
  const bool backward = major(to) < major(from);
  // A wide line repeats a thin one that lies (width - 1) / 2 to its side.
  const std::int32_t aside = (width - kPixel) / 2;
  const auto boundary = [&](Subpixels end) {
    if (!in_diamond(end - (x_major ? Subpixels{0, aside} : Subpixels{aside, 0}))) {
      return first_centre(major(end), false);
    }
    return ((major(end) - 1) >> arch::kSubpixelBits) + (backward ? 1 : 0);
  };
  const Span along{boundary(backward ? to : from), boundary(backward ? from : to)};
  const std::int32_t reach = width / 2 + kHalfPixel;
  const Span across{first_centre(std::min(minor(from), minor(to)) - reach, false),
                    first_centre(std::max(minor(from), minor(to)) + reach, true)};
  return x_major ? Box{along, across} : Box{across, along};
}

/// OpenGL gives a point on a pixel's border to the pixel above it and to its right.
Box point_box(Subpixels centre, std::int32_t size, bool bottom_edge_rule) {
  const Subpixels low = centre - Subpixels{size / 2, size / 2};
  return {centres(low.x, low.x + size, true), centres(low.y, low.y + size, !bottom_edge_rule)};
}

Box triangle_box(const std::array<Subpixels, 3>& v, bool bottom_edge_rule) {
  return {centres(std::min({v[0].x, v[1].x, v[2].x}), std::max({v[0].x, v[1].x, v[2].x}), false),
          centres(std::min({v[0].y, v[1].y, v[2].y}), std::max({v[0].y, v[1].y, v[2].y}),
                  bottom_edge_rule)};
}

Span scissored(Span span, std::int32_t first, std::int32_t end) {
  return {std::max(span.first, first),
          std::min({span.end, end, static_cast<std::int32_t>(arch::kMaxSurfaceSize)})};
}

arch::EdgeFunction edge_function(Subpixels from, Subpixels along, bool counter_clockwise,
                                 bool bottom_edge_rule) {
  const std::int32_t per_x = counter_clockwise ? along.y : -along.y;
  const std::int32_t per_y = counter_clockwise ? -along.x : along.x;
  const bool owns_ties = (per_x > 0) | ((per_x == 0) & ((per_y < 0) == bottom_edge_rule));
  const std::int64_t at_first_centre =
      std::int64_t{per_x} * (kHalfPixel - from.x) + std::int64_t{per_y} * (kHalfPixel - from.y);
  // Steps are whole pixels, so the low bits never change, and rounding them away keeps every sign.
  return {(at_first_centre - (owns_ties ? 0 : 1)) >> arch::kSubpixelBits, per_x, per_y};
}

}  // namespace

bool trace_outline(const arch::SetupState& state, Shape shape,
                   const std::array<Subpixels, 3>& vertices, std::int32_t size, Outline& outline,
                   arch::RasterPrimitive& raster) {
  const bool bottom = state.bottom_edge_rule;
  const Subpixels anchor = vertices[0];
  Subpixels side1 = vertices[1] - anchor;
  Subpixels side2 = vertices[2] - anchor;
  Box box{};
  if (shape == Shape::kTriangle) {
    box = triangle_box(vertices, bottom);
  } else if (shape == Shape::kLine) {
    const bool x_major = std::abs(side1.x) >= std::abs(side1.y);
    const std::int32_t width = (size + kHalfPixel) & -kPixel;
    side2 = x_major ? Subpixels{0, width} : Subpixels{width, 0};
    box = line_box(anchor, vertices[1], x_major, width);
  } else {
    side1 = {size, 0};
    side2 = {0, size};
    box = point_box(anchor, size, bottom);
  }
  const std::int64_t area = std::int64_t{side1.x} * side2.y - std::int64_t{side2.x} * side1.y;
  const bool front = shape != Shape::kTriangle || (area < 0) == state.front_ccw;
  if (shape == Shape::kTriangle && (front ? state.cull_front : state.cull_back)) return false;
  const Span x = scissored(box.x, state.scissor_x0, state.scissor_x1);
  const Span y = scissored(box.y, state.scissor_y0, state.scissor_y1);
  if (area == 0 || x.first >= x.end || y.first >= y.end) return false;

  const auto edge = [&](Subpixels from, Subpixels along) {
    return edge_function(from, along, area < 0, bottom);
  };
  if (shape == Shape::kTriangle) {
    raster.edges = {edge(anchor, side1), edge(vertices[1], side2 - side1),
                    edge(vertices[2], Subpixels{} - side2)};
  } else if (shape == Shape::kLine) {
    const Subpixels half{side2.x / 2, side2.y / 2};
    raster.edges = {edge(anchor - half, side1), edge(anchor + half, Subpixels{} - side1), {}};
  }
  raster.anchor_x = anchor.x;
  raster.anchor_y = anchor.y;
  raster.x0 = x.first;
  raster.y0 = y.first;
  raster.x1 = x.end;
  raster.y1 = y.end;
  raster.front = front;
  // Each band costs a cycle for every row of tiles, which a sliver would not repay.
  raster.banded =
      std::abs(area) >= std::int64_t{y.end - y.first} * arch::kBandPixels * kPixel * kPixel;
  outline = {anchor, side1, side2, area};
  return true;
}

}  // namespace rastrum::golden
