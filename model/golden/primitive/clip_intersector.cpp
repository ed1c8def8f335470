#include "model/golden/primitive/clip_intersector.hpp"

#include <bit>
#include <cmath>

#include "model/golden/numeric/transcendental.hpp"

namespace rastrum::golden {
namespace {

/// The bits of the distance's size. They sort as it does; an overflow reads as 2¹²⁸.
std::int32_t distance_bits(const arch::ClipperState& state, int plane, const ClipVertex& vertex) {
  const auto [x, y, z, w] = vertex.position;
  const auto size = [w = w](float scale, float term) {
    return std::bit_cast<std::int32_t>(fp::multiply_add(scale, w, term)) & ~fp::kSignBit;
  };
  switch (plane) {
    case kNear: return size(state.half_z ? 0 : 1, z);
    case kFar: return size(1, -z);
    case kEye: return size(1, -kSmallestW);
    case kLeft: return size(state.guard_band_x, x);
    case kBottom: return size(state.guard_band_y, y);
    case kRight: return size(state.guard_band_x, -x);
    case kTop: return size(state.guard_band_y, -y);
    default: return size(0, vertex.distances[plane - kFirstUserPlane]);
  }
}

/// 2 × smaller / (smaller + larger). Both are first scaled to bring the larger into [1, 2).
float twice_fraction(std::int32_t smaller, std::int32_t larger) {
  const std::int64_t shift = fp::kOneBits - (larger & fp::kInfinityBits);
  const bool vanishes = smaller == 0 || smaller + shift < fp::kSmallestNormalBits;
  const auto part = std::bit_cast<float>(static_cast<std::int32_t>(vanishes ? 0 : smaller + shift));
  const auto rest = std::bit_cast<float>(static_cast<std::int32_t>(larger + shift));
  return fp::multiply(part, fp::reciprocal(fp::add(part, rest) / 2));
}

/// Halves cannot overflow when they are subtracted. One that would be denormal is +0.
Floats halve(Floats x) {
  const Ints bits = as_ints(x);
  const Ints unit = splat_like(bits, fp::kSmallestNormalBits);
  const auto is_large = hn::Gt(hn::And(bits, splat_like(bits, fp::kInfinityBits)), unit);
  return as_floats(hn::IfThenElseZero(is_large, hn::Sub(bits, unit)));
}

ClipVertex interpolate(const ClipVertex& from, const ClipVertex& to, float twice_t) {
  using Components = std::array<float, 16>;
  const auto starts = std::bit_cast<Components>(from);
  const auto ends = std::bit_cast<Components>(to);
  const FloatTag tag;
  Components result;
  for (std::size_t i = 0; i < result.size(); i += kLanes) {
    const Floats start = hn::LoadU(tag, &starts[i]);
    const Floats half_step = fp::subtract(halve(hn::LoadU(tag, &ends[i])), halve(start));
    hn::StoreU(fp::multiply_add(hn::Set(tag, twice_t), half_step, start), tag, &result[i]);
  }
  return std::bit_cast<ClipVertex>(result);
}

/// Undoes rounding along one axis: onto the plane being cut, and inside those cut before it.
float settle(float coordinate, float bound, int plane, int low_plane, int high_plane,
             bool from_zero = false) {
  if (!std::isfinite(bound)) return coordinate;
  const float low = from_zero ? 0 : -bound;
  if (plane == low_plane) return low;
  if (plane == high_plane) return bound;
  if (plane > low_plane && coordinate < low) return low;
  if (plane > high_plane && coordinate > bound) return bound;
  return coordinate;
}

}  // namespace

ClipVertex intersect(const arch::ClipperState& state, int plane, const ClipVertex& inside,
                     const ClipVertex& outside) {
  const std::int32_t inside_distance = distance_bits(state, plane, inside);
  const std::int32_t outside_distance = distance_bits(state, plane, outside);
  // Starting from the end nearer the plane keeps the error small when the other is far away.
  ClipVertex vertex =
      outside_distance < inside_distance
          ? interpolate(outside, inside, twice_fraction(outside_distance, inside_distance))
          : interpolate(inside, outside, twice_fraction(inside_distance, outside_distance));
  auto& [x, y, z, w] = vertex.position;
  if (plane == kEye) w = kSmallestW;
  x = settle(x, fp::multiply(state.guard_band_x, w), plane, kLeft, kRight);
  y = settle(y, fp::multiply(state.guard_band_y, w), plane, kBottom, kTop);
  if (state.clip_depth) z = settle(z, w, plane, kNear, kFar, state.half_z);
  return vertex;
}

}  // namespace rastrum::golden
