#include "model/golden/raster/outline.hpp"

#include <algorithm>
#include <cstdlib>

#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/raster/plane.hpp"

namespace rastrum::golden {
namespace {

using arch::Shape;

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
Span major_span(const Outline& line, std::int32_t width, bool last_pixel) {
  // A wide line repeats a thin one that lies (width - 1) / 2 to its side.
  const std::int32_t aside = (width - kPixel) / 2;
  const auto boundary = [&](Subpixels tip, bool beyond) {
    const std::int32_t major = line.x_major ? tip.x : tip.y;
    if (!in_diamond(tip - (line.x_major ? Subpixels{0, aside} : Subpixels{aside, 0}))) {
      return first_centre(major, false);
    }
    return ((major - 1) >> arch::kSubpixelBits) + (beyond ? 1 : 0);
  };
  const std::int32_t start = boundary(line.anchor, line.backward);
  const std::int32_t stop = boundary(line.anchor + line.side1, line.backward != last_pixel);
  return line.backward ? Span{stop, start} : Span{start, stop};
}

Span minor_span(std::int32_t from, std::int32_t to, std::int32_t width) {
  const std::int32_t reach = width / 2 + kHalfPixel;
  return {first_centre(std::min(from, to) - reach, false),
          first_centre(std::max(from, to) + reach, true)};
}

/// From a line to the side of its rectangle.
Subpixels half_width(Subpixels line, std::int32_t size) {
  const std::int64_t square = std::int64_t{line.x} * line.x + std::int64_t{line.y} * line.y;
  const float scale =
      fp::multiply(fp::reciprocal_sqrt(fp::from_int64(square)), fp::from_int(size) / 2);
  return {fp::to_fixed(fp::multiply(fp::from_int(-line.y), scale), 0),
          fp::to_fixed(fp::multiply(fp::from_int(line.x), scale), 0)};
}

/// Sets a line's second side and its span, and returns the box of its pixel centres.
Box trace_line(const arch::SetupState& state, std::int32_t size, Outline& line) {
  const Subpixels to = line.anchor + line.side1;
  const std::int32_t width = (size + kHalfPixel) & -kPixel;
  line.x_major = std::abs(line.side1.x) >= std::abs(line.side1.y);
  line.backward = (line.x_major ? line.side1.x : line.side1.y) < 0;
  line.along = major_span(line, width, state.last_pixel);
  line.side2 = line.x_major ? Subpixels{0, width} : Subpixels{width, 0};
  if (state.sampled_lines) {
    const Subpixels half = half_width(line.side1, size);
    line.side2 = half + half;
  }
  return line.x_major ? Box{line.along, minor_span(line.anchor.y, to.y, width)}
                      : Box{minor_span(line.anchor.x, to.x, width), line.along};
}

/// The pixels touched by the triangle, or the parallelogram, with two sides from `origin`.
Span touched(std::int32_t origin, std::int32_t side1, std::int32_t side2, bool triangle) {
  const std::int32_t opposite = triangle ? 0 : side1 + side2;
  return {(origin + std::min({0, side1, side2, opposite})) >> arch::kSubpixelBits,
          ((origin + std::max({0, side1, side2, opposite})) >> arch::kSubpixelBits) + 1};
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

HWY_INLINE arch::EdgeFunction edge_function(Subpixels from, Subpixels along, bool counter_clockwise,
                                            bool bottom_edge_rule, bool sampled) {
  const std::int32_t per_x = counter_clockwise ? along.y : -along.y;
  const std::int32_t per_y = counter_clockwise ? -along.x : along.x;
  const bool owns_ties = (per_x > 0) | ((per_x == 0) & ((per_y < 0) == bottom_edge_rule));
  const std::int64_t at_first_centre = std::int64_t{per_x} * (kHalfPixel - from.x) +
                                       std::int64_t{per_y} * (kHalfPixel - from.y) -
                                       (owns_ties ? 0 : 1);
  // Steps are whole pixels or sixteenths, so the bits below never change a sign.
  return {at_first_centre >> arch::kSubpixelBits, per_x, per_y,
          static_cast<std::uint8_t>(sampled ? at_first_centre >> 4 & 15 : 0)};
}

}  // namespace

bool trace_outline(const arch::SetupState& state, Shape shape,
                   const std::array<Subpixels, 3>& vertices, std::int32_t size, Outline& outline,
                   arch::RasterPrimitive& raster) {
  const bool bottom = state.bottom_edge_rule;
  const bool triangle = shape == Shape::kTriangle;
  const Subpixels anchor = vertices[0];
  outline = {.anchor = anchor, .side1 = vertices[1] - anchor, .side2 = vertices[2] - anchor};
  Subpixels origin = anchor;  // The corner where the two sides meet.
  bool sampled = state.sampled_triangles;
  Box box{};
  if (triangle) {
    box = triangle_box(vertices, bottom);
  } else if (shape == Shape::kLine) {
    box = trace_line(state, size, outline);
    origin = anchor - Subpixels{outline.side2.x / 2, outline.side2.y / 2};
    sampled = state.sampled_lines;
  } else {
    outline.side1 = {size, 0};
    outline.side2 = {0, size};
    box = point_box(anchor, size, bottom);
    origin = anchor - Subpixels{size / 2, size / 2};
    sampled = state.sampled_points;
  }
  const Subpixels side1 = outline.side1;
  const Subpixels side2 = outline.side2;
  const std::int64_t area = std::int64_t{side1.x} * side2.y - std::int64_t{side2.x} * side1.y;
  outline.area = area;
  outline.front = !triangle || (area < 0) == state.front_ccw;
  outline.faces_away = triangle && (outline.front ? state.cull_front : state.cull_back);
  if (outline.faces_away) return false;
  if (sampled) {
    box = {touched(origin.x, side1.x, side2.x, triangle),
           touched(origin.y, side1.y, side2.y, triangle)};
  }
  const Span x = scissored(box.x, state.scissor_x0, state.scissor_x1);
  const Span y = scissored(box.y, state.scissor_y0, state.scissor_y1);
  if (area == 0 || x.first >= x.end || y.first >= y.end) return false;

  const auto edge = [&](Subpixels from, Subpixels along) {
    return edge_function(from, along, area < 0, bottom, sampled);
  };
  auto& edges = raster.edges;
  if (triangle || shape == Shape::kLine || sampled) {
    edges[0] = edge(origin, side1);
    edges[1] =
        triangle ? edge(vertices[1], side2 - side1) : edge(origin + side2, Subpixels{} - side1);
  }
  if (triangle || sampled) edges[2] = edge(origin + side2, Subpixels{} - side2);
  if (!triangle && sampled) edges[3] = edge(origin + side1, side2);
  raster.anchor_x = anchor.x;
  raster.anchor_y = anchor.y;
  raster.x0 = x.first;
  raster.y0 = y.first;
  raster.x1 = x.end;
  raster.y1 = y.end;
  raster.shape = shape;
  raster.sampled = sampled;
  raster.round = shape == Shape::kPoint && sampled && state.round_points;
  // Each band costs a cycle for every row of tiles, which a sliver would not repay.
  raster.banded =
      std::abs(area) >= std::int64_t{y.end - y.first} * arch::kBandPixels * kPixel * kPixel;
  return true;
}

}  // namespace rastrum::golden
