// Conversions between the hardware's float and integers, fixed point, UNORM and half floats.
#pragma once

#include <bit>
#include <cstdint>

#include "model/golden/numeric/arithmetic.hpp"

namespace rastrum::golden::fp {

/// For exponents from -126 to 127.
constexpr float power_of_two(int exponent) { return std::bit_cast<float>((exponent + 127) << 23); }

/// From int32 or uint32 lanes, to nearest even.
template <Vector V>
HWY_INLINE auto from_int(V n) {
  return hn::ConvertTo(TagLike<float, V>{}, n);
}

/// To int32 lanes: truncates and saturates; NaN gives 0.
template <Vector V>
HWY_INLINE auto to_int(V x) {
  return hn::ConvertTo(TagLike<std::int32_t, V>{}, hn::IfThenZeroElse(hn::IsNaN(x), x));
}

/// To uint32 lanes: truncates and saturates; NaN gives 0.
template <Vector V>
HWY_INLINE auto to_uint(V x) {
  const V half_range = splat_like(x, 0x1p31F);
  const auto low = as_uints(hn::Max(to_int(x), hn::Zero(TagLike<std::int32_t, V>{})));
  const auto high = as_uints(to_int(hn::Sub(x, half_range)));
  return choose(hn::Ge(x, half_range), hn::Or(high, splat_like(high, 0x80000000U)), low);
}

/// x × 2^fraction_bits (0 to 63) in int32 lanes: rounds to nearest even and saturates; NaN gives 0.
template <Vector V>
HWY_INLINE auto to_fixed(V x, int fraction_bits) {
  const V scaled = hn::Mul(x, splat_like(x, power_of_two(fraction_bits)));
  return hn::NearestInt(hn::IfThenZeroElse(hn::IsNaN(x), scaled));
}

/// ⌊saturate(x) × (2^bits - 1) + ½⌋ in exact arithmetic, in uint32 lanes. `bits` is 1 to 24.
template <Vector V>
HWY_INLINE auto to_unorm(V x, int bits) {
  // x × 2^bits = whole + rest exactly, which leaves rest - x to round to -1, 0 or 1. Taking ½ from
  // either is exact whenever the difference is not negative, so both comparisons are exact.
  const TagLike<std::int32_t, V> ints;
  const V unit = saturate(x);
  const V half = splat_like(x, 0.5F);
  const V scaled = hn::Mul(unit, splat_like(x, power_of_two(bits)));
  const V whole = hn::Floor(scaled);
  const V rest = hn::Sub(scaled, whole);
  const auto up = hn::VecFromMask(ints, hn::RebindMask(ints, hn::Ge(hn::Sub(rest, half), unit)));
  const auto down = hn::VecFromMask(ints, hn::RebindMask(ints, hn::Lt(rest, hn::Sub(unit, half))));
  return as_uints(hn::Add(hn::Sub(hn::ConvertTo(ints, whole), up), down));
}

/// n / (2^bits - 1), correctly rounded. `bits` is 1 to 24, and n is below 2^bits.
template <Vector V>
HWY_INLINE auto from_unorm(V n, int bits) {
  const auto x = from_int(as_ints(n));
  return hn::Div(x, splat_like(x, static_cast<float>((1 << bits) - 1)));
}

/// From the binary16 in the low half of each 32-bit lane. Exact, for its denormals too.
template <Vector V>
HWY_INLINE auto from_half(V half) {
  const auto bits = as_ints(half);
  const auto constant = [&](std::int32_t value) { return splat_like(bits, value); };
  const auto size = hn::And(bits, constant(0x7fff));
  const auto count = from_int(size);
  const auto denormal = as_ints(hn::Mul(count, splat_like(count, 0x1p-24F)));
  auto result = hn::Add(hn::ShiftLeft<13>(size), constant((127 - 15) << 23));
  result = hn::IfThenElse(hn::Lt(size, constant(0x0400)), denormal, result);
  result = hn::IfThenElse(hn::Eq(size, constant(0x7c00)), constant(kInfinityBits), result);
  result = hn::Or(result, hn::And(hn::ShiftLeft<16>(bits), constant(kSignBit)));
  return nan_where(hn::Gt(size, constant(0x7c00)), as_floats(result));
}

inline float from_int(std::int32_t n) { return static_cast<float>(n); }
inline float from_int(std::uint32_t n) { return static_cast<float>(n); }
inline float from_int64(std::int64_t n) { return static_cast<float>(n); }
inline std::int32_t to_int(float x) { return hn::GetLane(to_int(one_lane(x))); }
inline std::uint32_t to_uint(float x) { return hn::GetLane(to_uint(one_lane(x))); }
inline std::int32_t to_fixed(float x, int fraction_bits) {
  return hn::GetLane(to_fixed(one_lane(x), fraction_bits));
}
inline std::uint32_t to_unorm(float x, int bits) {
  return hn::GetLane(to_unorm(one_lane(x), bits));
}
inline float from_unorm(std::uint32_t n, int bits) {
  return hn::GetLane(from_unorm(one_lane(n), bits));
}
inline float from_half(std::uint32_t half) { return hn::GetLane(from_half(one_lane(half))); }

}  // namespace rastrum::golden::fp
