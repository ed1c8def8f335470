// Planes at the pixels of quads, for any number of quads to a vector.
#pragma once

#include <array>

#include "model/arch/contract/raster.hpp"
#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden {

inline constexpr std::int32_t kPixel = 1 << arch::kSubpixelBits;
inline constexpr std::int32_t kHalfPixel = kPixel / 2;

/// fp::flush, behind a branch: denormals are rare, and the next operation then need not wait for
/// it.
template <Vector V>
HWY_INLINE V flushed(V x) {
  const auto size = hn::ShiftLeft<1>(as_uints(x));
  const auto denormal =
      hn::Lt(hn::Sub(size, splat_like(size, 1)), splat_like(size, 2 * fp::kFractionMask));
  if (HWY_LIKELY(hn::AllFalse(TagLike<std::uint32_t, V>{}, denormal))) return x;
  return fp::flush(x);
}

/// fp::add and fp::multiply for operands that are flushed already. A chain of them ends with
/// fp::canonical, since a NaN of any kind stays a NaN.
template <Vector V>
HWY_INLINE V plus(V a, V b) {
  return flushed(hn::Add(a, b));
}
template <Vector V>
HWY_INLINE V times(V a, V b) {
  return flushed(hn::Mul(a, b));
}

/// Pixels from `anchor` to the centres of the columns or rows `pixels`. It is exact.
HWY_INLINE Floats from_anchor(Ints pixels, std::int32_t anchor) {
  const Ints subpixels =
      hn::Add(hn::ShiftLeft<arch::kSubpixelBits>(pixels), splat_like(pixels, kHalfPixel - anchor));
  return hn::Mul(fp::from_int(subpixels), hn::Set(FloatTag{}, 1.0F / kPixel));
}

/// A plane, ready to evaluate.
class QuadPlane {
 public:
  QuadPlane() = default;
  HWY_INLINE explicit QuadPlane(const arch::Plane& plane)
      : value_(fp::flush(hn::Set(FloatTag{}, plane.value))),
        per_x_(fp::flush(hn::Set(FloatTag{}, plane.per_x))),
        per_y_(fp::flush(hn::Set(FloatTag{}, plane.per_y))) {
    // Adding -0 changes nothing, not even the sign of a zero.
    const Floats nothing = hn::Set(FloatTag{}, -0.0F);
    const Ints lane = hn::Iota(IntTag{}, 0);
    steps_ = plus(choose(hn::TestBit(lane, splat_like(lane, 1)), per_x_, nothing),
                  choose(hn::TestBit(lane, splat_like(lane, 2)), per_y_, nothing));
  }

  /// All four lanes of a quad hold its first pixel's distance from the anchor.
  HWY_INLINE Floats at(Floats x, Floats y) const { return plus(first(x, y), steps_); }

  /// Each lane lies (dx, dy) from the first pixel's centre.
  HWY_INLINE Floats at(Floats x, Floats y, Floats dx, Floats dy) const {
    return plus(first(x, y), plus(times(per_x_, dx), times(per_y_, dy)));
  }

 private:
  HWY_INLINE Floats first(Floats x, Floats y) const {
    return plus(times(per_x_, x), plus(times(per_y_, y), value_));
  }

  Floats value_;
  Floats per_x_;
  Floats per_y_;
  Floats steps_;
};

}  // namespace rastrum::golden
