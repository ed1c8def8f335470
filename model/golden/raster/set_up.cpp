// The float half of setup: projection, and the planes.
#include "model/golden/raster/set_up.hpp"

#include <algorithm>
#include <cmath>

#include "model/golden/common/transpose.hpp"
#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/raster/outline.hpp"
#include "model/golden/raster/plane.hpp"

namespace rastrum::golden {
namespace {

using arch::Shape;
using Four = std::array<float, 4>;

constexpr Float4Tag kFour;
constexpr std::int32_t kGuardBand = arch::kGuardBandPixels * kPixel;
constexpr std::int32_t kLargestSize = arch::kMaxSurfaceSize * kPixel;

HWY_INLINE Float4 four(float a, float b, float c, float d) {
  const auto pair = [](float low, float high) {
    return hn::InterleaveLower(kFour, hn::Set(kFour, low), hn::Set(kFour, high));
  };
  return hn::ConcatLowerLower(kFour, pair(c, d), pair(a, b));
}

template <Vector V>
HWY_INLINE auto lanes_of(V vector) {
  std::array<hn::TFromV<V>, 4> lanes;
  hn::StoreU(vector, hn::DFromV<V>{}, lanes.data());
  return lanes;
}

/// One member of the three vertices, a lane each.
HWY_INLINE Float4 across(const arch::ClippedPrimitive& primitive, auto member) {
  const auto& v = primitive.vertices;
  return flushed(four(member(v[0]), member(v[1]), member(v[2]), 1));
}

/// The depth, 1 / w, i / w and j / w of each vertex, from those of the three vertices.
HWY_INLINE std::array<Float4, 3> by_vertex(Float4 depth, Float4 inverse_w, Float4 i, Float4 j) {
  std::array<Uint4, 4> rows{as_uints(depth), as_uints(inverse_w), as_uints(i), as_uints(j)};
  transpose(rows[0], rows[1], rows[2], rows[3]);
  return {as_floats(rows[0]), as_floats(rows[1]), as_floats(rows[2])};
}

/// The four planes that change by `rise1` and `rise2` along the outline's sides.
HWY_INLINE std::array<arch::Plane, 4> planes_of(const Outline& outline, Float4 value, Float4 rise1,
                                                Float4 rise2) {
  // None of these can leave the normal range.
  const float scale = fp::reciprocal(fp::from_int64(outline.area)) * kPixel;
  const auto gradient = [&](std::int32_t of_rise1, std::int32_t of_rise2) {
    return lanes_of(
        fp::canonical(hn::Add(times(rise1, hn::Set(kFour, fp::from_int(of_rise1) * scale)),
                              times(rise2, hn::Set(kFour, fp::from_int(of_rise2) * scale)))));
  };
  const Four values = lanes_of(fp::canonical(value));
  const Four per_x = gradient(outline.side2.y, -outline.side1.y);
  const Four per_y = gradient(-outline.side2.x, outline.side1.x);
  const auto plane = [&](int k) { return arch::Plane{values[k], per_x[k], per_y[k]}; };
  return {plane(0), plane(1), plane(2), plane(3)};
}

/// `depths` are those of the triangle's vertices.
float polygon_offset(const arch::SetupState& state, float slope, const Four& depths) {
  float constant = state.offset_constant;
  if (state.float_depth) {
    const auto exponent = [&](int v) {
      return std::bit_cast<std::int32_t>(depths[v]) & fp::kInfinityBits;
    };
    constant = fp::multiply(
        constant, std::bit_cast<float>(std::max({exponent(0), exponent(1), exponent(2)})));
  }
  const float offset = fp::multiply_add(slope, state.offset_slope, constant);
  if (fp::equal(state.offset_clamp, 0.0F)) return offset;
  return std::signbit(state.offset_clamp) ? fp::maximum(offset, state.offset_clamp)
                                          : fp::minimum(offset, state.offset_clamp);
}

/// 1 + the number of the unclipped triangle's corner, or 0 for a vertex that a cut made.
std::uint8_t corner_of(const arch::ClippedVertex& vertex) {
  const auto i = std::bit_cast<std::int32_t>(vertex.i);
  const auto j = std::bit_cast<std::int32_t>(vertex.j);
  if (j == 0) return i == 0 ? 1 : i == fp::kOneBits ? 2 : 0;
  return i == 0 && j == fp::kOneBits ? 3 : 0;
}

}  // namespace

bool SetupKernel::set_up(const arch::SetupState& state, const arch::ClippedPrimitive& primitive,
                         unsigned pass, arch::RasterPrimitive& raster,
                         arch::WeightPlanes& weights) {
  raster = {.primitive_id = primitive.primitive_id, .token = primitive.token};
  weights = {.primitive_id = primitive.primitive_id,
             .token = primitive.token,
             .last = primitive.last && pass + 1 == passes(state, primitive)};
  if (pass == 0) {
    if (!primitive.continues) stipple_count_ = 0;
    return draw(state, primitive, false, raster, weights);
  }
  const arch::ClippedPrimitive part = part_of(primitive, pass - 1);
  const bool culled = draw(state, part, true, raster, weights);
  if (weights.point) weights.corner = corner_of(part.vertices[0]);
  return culled;
}

arch::ClippedPrimitive SetupKernel::part_of(const arch::ClippedPrimitive& triangle,
                                            unsigned edge) const {
  arch::ClippedPrimitive part = triangle;
  part.vertices = {triangle.vertices[edge], triangle.vertices[(edge + 1) % 3]};
  part.shape = (triangle.boundary >> edge & 1) != 0 ? part_shape_ : Shape::kNone;
  if (part.shape == Shape::kPoint) {
    const std::uint8_t corner = corner_of(part.vertices[0]);
    if (corner == 0) {
      part.shape = Shape::kNone;
    } else {
      part.point_sizes[0] = triangle.point_sizes[corner - 1];
    }
  }
  return part;
}

/// Counts a line's pixels, even if the scissor leaves no `raster` of it.
void SetupKernel::stipple(const arch::LineStipple& stipple, const Outline& line,
                          arch::RasterPrimitive* raster) {
  if (raster != nullptr) {
    raster->stipple_origin =
        stipple_count_ + (line.backward ? line.along.end - 1 : -line.along.first);
    raster->y_major = !line.x_major;
    raster->backward = line.backward;
  }
  const std::uint16_t count = stipple_count_ + std::max(line.along.end - line.along.first, 0);
  const std::uint64_t periods =
      std::uint64_t{count} * stipple.inverse >> (arch::kStippleInverseBits + 4);
  stipple_count_ = (count - periods * 16 * stipple.repeat_pixels) & 0xfff;
}

bool SetupKernel::draw(const arch::SetupState& state, const arch::ClippedPrimitive& primitive,
                       bool is_part, arch::RasterPrimitive& raster, arch::WeightPlanes& weights) {
  const Shape shape = primitive.shape;
  if (shape == Shape::kNone) return false;

  const auto position = [&](int axis) {
    return across(primitive, [&](const auto& vertex) { return vertex.position[axis]; });
  };
  const Float4 inverse_w = fp::reciprocal(position(3));
  const auto window = [&](int axis) {
    return plus(times(times(position(axis), inverse_w),
                      fp::flush(hn::Set(kFour, state.viewport_scale[axis]))),
                fp::flush(hn::Set(kFour, state.viewport_translate[axis])));
  };
  const auto snapped = [&](int axis) {
    const Int4 fixed = fp::to_fixed(window(axis), arch::kSubpixelBits);
    return lanes_of(
        hn::Min(hn::Max(fixed, splat_like(fixed, -kGuardBand)), splat_like(fixed, kGuardBand - 1)));
  };
  const auto x = snapped(0);
  const auto y = snapped(1);
  std::int32_t size = 0;
  if (shape != Shape::kTriangle) {
    const float pixels = shape == Shape::kPoint ? primitive.point_sizes[0] : state.line_width;
    size = std::clamp(fp::to_fixed(pixels, arch::kSubpixelBits), kPixel, kLargestSize);
  }
  Outline outline;
  const bool visible = trace_outline(state, shape, {{{x[0], y[0]}, {x[1], y[1]}, {x[2], y[2]}}},
                                     size, outline, raster);
  bool outlined = false;
  if (shape == Shape::kTriangle) {
    const arch::PolygonFace face = outline.front ? state.front : state.back;
    outlined = face.mode != arch::PolygonMode::kFill && !outline.faces_away;
    const Shape part = face.mode == arch::PolygonMode::kLine ? Shape::kLine : Shape::kPoint;
    part_shape_ = outlined ? part : Shape::kNone;
    offsets_ = face.offset;
  } else if (!is_part) {
    offsets_ = false;
  }
  if (!is_part) front_ = outline.front;
  if (shape == Shape::kLine && state.stipple.repeat_pixels != 0) {
    stipple(state.stipple, outline, visible ? &raster : nullptr);
  }
  if (!visible && !outlined) return true;

  const auto values = by_vertex(
      window(2), inverse_w, times(across(primitive, [](const auto& v) { return v.i; }), inverse_w),
      times(across(primitive, [](const auto& v) { return v.j; }), inverse_w));
  Float4 value = values[0];
  Float4 rise1 = flushed(hn::Sub(values[1], value));
  Float4 rise2 = shape == Shape::kTriangle ? flushed(hn::Sub(values[2], value)) : hn::Zero(kFour);
  if (shape == Shape::kPoint) {
    value = hn::ConcatLowerLower(kFour, hn::Set(kFour, 0.5F), value);
    rise1 = four(0, 0, 1, 0);
    rise2 = four(0, 0, 0, state.sprite_flip ? -1 : 1);
  }
  const auto planes = planes_of(outline, value, rise1, rise2);
  if (shape == Shape::kTriangle && offsets_) {
    const float slope = fp::maximum(std::abs(planes[0].per_x), std::abs(planes[0].per_y));
    offset_ = polygon_offset(state, outline.area == 0 ? 0 : slope, lanes_of(window(2)));
  }
  if (outlined) {
    raster = {.primitive_id = primitive.primitive_id};
    return false;
  }
  raster.depth = planes[0];
  if (offsets_) raster.depth.value = fp::add(planes[0].value, offset_);
  raster.front = front_;
  raster.layer = primitive.layer;
  weights.planes = {planes[1], planes[2], planes[3]};
  weights.point = shape == Shape::kPoint;
  weights.w1 = weights.point ? 1 : primitive.w1;
  weights.w2 = weights.point ? 1 : primitive.w2;
  weights.anchor_x = outline.anchor.x;
  weights.anchor_y = outline.anchor.y;
  weights.visible = true;
  return false;
}

}  // namespace rastrum::golden
