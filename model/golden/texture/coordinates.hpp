// From a shader's floats to a face or a layer, and a fixed-point position on it.
#pragma once

#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/texture/plan.hpp"
#include "model/golden/texture/quad_group.hpp"

namespace rastrum::golden::texture {

/// Fraction bits of a position; 1 is the far edge of the texture.
inline constexpr int kPositionBits = 24;
inline constexpr std::int32_t kPositionOne = 1 << kPositionBits;
/// So far out that no offset brings a position back onto a texture.
inline constexpr std::int32_t kFarPosition = 32 * kPositionOne;
/// Short of 1, so that a nearest fetch on the edge of a face does not wrap.
inline constexpr std::int32_t kFaceEnd = kPositionOne - 2;
/// Beyond every texel and layer.
inline constexpr std::int32_t kFarIndex = 1 << 20;
/// Unnormalised coordinates are positions in a texture of the largest size.
inline constexpr int kLargestSizeShift = std::countr_zero(arch::kMaxSurfaceSize);

using Point = std::array<Floats, 3>;
/// Along the screen's x, then y.
using Gradients = std::array<Point, 2>;

HWY_INLINE Ints magnitude_bits(Floats x) { return as_ints(x) & ints(INT32_MAX); }

/// Right modulo 2 if the wrap repeats. NaN gives 0, as does an infinity that repeats.
HWY_INLINE Ints flat_position(Floats x, arch::Wrap wrap, bool counts_texels) {
  if (!repeats(wrap)) {
    const int bits = kPositionBits - (counts_texels ? kLargestSizeShift : 0);
    return clamp(fp::to_fixed(x, bits), ints(-kFarPosition), ints(kFarPosition));
  }
  const Floats periods = hn::Round(x * floats(0.5F));
  return fp::to_fixed(x - (periods + periods), kPositionBits);  // The difference is exact.
}

/// ⌊x + ½⌋, or 0 if that is negative.
HWY_INLINE Ints nearest_layer(Floats x) {
  return hn::ShiftRight<1>(clamp(fp::to_int(x + x), ints(0), ints(kFarIndex)) + ints(1));
}

/// From the quad's lane 2 to its two neighbours.
HWY_INLINE Gradients differences(const Point& point) {
  const auto steps = each<3>(
      [&](std::size_t axis) { return fp::subtract(point[axis], hn::Broadcast<2>(point[axis])); });
  return {each<3>([&](std::size_t axis) { return hn::Broadcast<3>(steps[axis]); }),
          each<3>([&](std::size_t axis) { return hn::Broadcast<0>(steps[axis]); })};
}

/// The face that each direction points at. Of equal magnitudes x wins, then y.
class CubeFace {
 public:
  HWY_INLINE explicit CubeFace(const Point& direction) {
    const auto size = each<3>([&](std::size_t axis) { return magnitude_bits(direction[axis]); });
    const Ints major = hn::Max(size[0], hn::Max(size[1], size[2]));
    on_x_ = size[0] == major;
    on_y_ = hn::AndNot(on_x_, size[1] == major);
    sign_ = along_major(direction) & floats(-0.0F);
    scale_ = fp::reciprocal(as_floats(major));
    point_ = project(direction);
  }

  HWY_INLINE std::array<Ints, 3> position() const {
    const auto on_face = [](Floats x) {
      const Ints half = ints(kPositionOne / 2);
      return clamp(fp::to_fixed(x, kPositionBits - 1), hn::Neg(half), ints(kFaceEnd) - half) + half;
    };
    const Ints axis = hn::IfThenZeroElse(on_x_, hn::IfThenElse(on_y_, ints(2), ints(4)));
    return {on_face(point_[0]), on_face(point_[1]), axis - hn::BroadcastSignBit(as_ints(sign_))};
  }

  /// The derivative on the face, which is two units wide, by the quotient rule.
  HWY_INLINE Point gradient(const Point& of_direction) const {
    const Point scaled = project(of_direction);
    const auto along = [&](std::size_t axis) {
      return fp::multiply_add(hn::Neg(point_[axis]), scaled[2], scaled[axis]);
    };
    return {along(0), along(1), floats(0)};
  }

 private:
  HWY_INLINE Floats along_major(const Point& v) const {
    return choose(on_x_, v[0], choose(on_y_, v[1], v[2]));
  }

  /// Along the face's s, its t and its normal, over the direction's major component.
  HWY_INLINE Point project(const Point& v) const {
    const Floats s = choose(on_x_, hn::Neg(v[2]) ^ sign_, choose(on_y_, v[0], v[0] ^ sign_));
    const Floats t = choose(on_y_, v[2] ^ sign_, hn::Neg(v[1]));
    return {fp::multiply(s, scale_), fp::multiply(t, scale_),
            fp::multiply(along_major(v) ^ sign_, scale_)};
  }

  LaneMask on_x_;
  LaneMask on_y_;
  Floats sign_;
  Floats scale_;
  Point point_;
};

}  // namespace rastrum::golden::texture
