// The hardware's float arithmetic, on vectors of any width and on scalars. See docs/numbers.md.
#pragma once

#include <cstdint>

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden::fp {

inline constexpr std::int32_t kSignBit = INT32_MIN;
inline constexpr std::int32_t kInfinityBits = 0x7f800000;
inline constexpr std::int32_t kNanBits = 0x7fc00000;
inline constexpr std::int32_t kOneBits = 0x3f800000;
inline constexpr std::int32_t kSmallestNormalBits = 0x00800000;
inline constexpr std::int32_t kFractionMask = 0x007fffff;

/// A denormal becomes a zero of its sign.
template <Vector V>
HWY_INLINE V flush(V x) {
  const auto bits = as_ints(x);
  const auto tiny = hn::Eq(hn::And(bits, splat_like(bits, kInfinityBits)), splat_like(bits, 0));
  return as_floats(hn::IfThenElse(tiny, hn::And(bits, splat_like(bits, kSignBit)), bits));
}

/// `x`, but the canonical NaN in the lanes of `mask`.
template <class Mask, Vector V>
HWY_INLINE V nan_where(Mask mask, V x) {
  return choose(mask, as_floats(splat_like(as_ints(x), kNanBits)), x);
}

/// Turns the result of a host operation into the hardware's.
template <Vector V>
HWY_INLINE V canonical(V x) {
  return nan_where(hn::IsNaN(x), flush(x));
}

template <Vector V>
HWY_INLINE V add(V a, V b) {
  return canonical(hn::Add(flush(a), flush(b)));
}

template <Vector V>
HWY_INLINE V subtract(V a, V b) {
  return canonical(hn::Sub(flush(a), flush(b)));
}

template <Vector V>
HWY_INLINE V multiply(V a, V b) {
  return canonical(hn::Mul(flush(a), flush(b)));
}

/// a × b + c, rounded twice.
template <Vector V>
HWY_INLINE V multiply_add(V a, V b, V c) {
  return add(hn::Mul(flush(a), flush(b)), c);
}

/// A NaN loses to a number, and -0 is below +0.
template <Vector V>
HWY_INLINE V minimum(V a, V b) {
  const V x = flush(a);
  const V y = flush(b);
  const V least = hn::IfThenElse(hn::Or(hn::Lt(x, y), hn::IsNaN(y)), x, y);
  return nan_where(hn::IsNaN(least), hn::IfThenElse(hn::Eq(x, y), hn::Or(x, y), least));
}

template <Vector V>
HWY_INLINE V maximum(V a, V b) {
  const V x = flush(a);
  const V y = flush(b);
  const V most = hn::IfThenElse(hn::Or(hn::Lt(y, x), hn::IsNaN(y)), x, y);
  return nan_where(hn::IsNaN(most), hn::IfThenElse(hn::Eq(x, y), hn::And(x, y), most));
}

/// Comparisons give a mask, false where either side is NaN.
template <Vector V>
HWY_INLINE auto less(V a, V b) {
  return hn::Lt(flush(a), flush(b));
}

template <Vector V>
HWY_INLINE auto less_equal(V a, V b) {
  return hn::Le(flush(a), flush(b));
}

template <Vector V>
HWY_INLINE auto equal(V a, V b) {
  return hn::Eq(flush(a), flush(b));
}

// In these three, CopySign keeps the sign of a zero on targets that emulate rounding.
template <Vector V>
HWY_INLINE V floor(V x) {
  return nan_where(hn::IsNaN(x), hn::CopySign(hn::Floor(flush(x)), x));
}

template <Vector V>
HWY_INLINE V truncate(V x) {
  return nan_where(hn::IsNaN(x), hn::CopySign(hn::Trunc(x), x));
}

/// Ties go to even.
template <Vector V>
HWY_INLINE V round(V x) {
  return nan_where(hn::IsNaN(x), hn::CopySign(hn::Round(x), x));
}

/// Clamps to [0, 1]; NaN and -0 give +0.
template <Vector V>
HWY_INLINE V saturate(V x) {
  const auto positive = hn::Ge(x, splat_like(x, 0x1p-126F));
  return hn::IfThenElseZero(positive, hn::Min(x, splat_like(x, 1)));
}

inline float flush(float x) { return hn::GetLane(flush(one_lane(x))); }
inline float canonical(float x) { return hn::GetLane(canonical(one_lane(x))); }
inline float add(float a, float b) { return hn::GetLane(add(one_lane(a), one_lane(b))); }
inline float subtract(float a, float b) { return hn::GetLane(subtract(one_lane(a), one_lane(b))); }
inline float multiply(float a, float b) { return hn::GetLane(multiply(one_lane(a), one_lane(b))); }
inline float multiply_add(float a, float b, float c) {
  return hn::GetLane(multiply_add(one_lane(a), one_lane(b), one_lane(c)));
}
inline float minimum(float a, float b) { return hn::GetLane(minimum(one_lane(a), one_lane(b))); }
inline float maximum(float a, float b) { return hn::GetLane(maximum(one_lane(a), one_lane(b))); }
inline bool less(float a, float b) { return flush(a) < flush(b); }
inline bool less_equal(float a, float b) { return flush(a) <= flush(b); }
inline bool equal(float a, float b) { return flush(a) == flush(b); }
inline float floor(float x) { return hn::GetLane(floor(one_lane(x))); }
inline float truncate(float x) { return hn::GetLane(truncate(one_lane(x))); }
inline float round(float x) { return hn::GetLane(round(one_lane(x))); }
inline float saturate(float x) { return hn::GetLane(saturate(one_lane(x))); }

}  // namespace rastrum::golden::fp
