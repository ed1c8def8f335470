// Reciprocal, reciprocal square root, exp2, log2, sine and cosine, from the shared tables.
#pragma once

#include <cstdint>

#include "model/golden/numeric/convert.hpp"
#include "model/golden/numeric/tables.hpp"

namespace rastrum::golden::fp {
namespace detail {

template <Vector I>
HWY_INLINE I look_up(const std::uint32_t* table, I index) {
  if constexpr (hn::MaxLanes(hn::DFromV<I>{}) == 1) {
    return splat_like(index, static_cast<std::int32_t>(table[hn::GetLane(index)]));
  } else {
    return as_ints(hn::GatherIndex(TagLike<std::uint32_t, I>{}, table, index));
  }
}

/// A curve at the fraction in the low 23 bits of `position`, with 30 fraction bits.
/// The top 8 bits pick a segment. Its start has 30 fraction bits; its word of slopes holds
/// the slope at the start (low 20 bits) and the signed change to the chord's, with 18 each.
template <Vector I>
HWY_INLINE I interpolate(I curve, I position) {
  const auto constant = [&](std::int32_t value) { return splat_like(position, value); };
  const I segment = hn::And(hn::ShiftRight<15>(position), constant(0xff));
  const I index = hn::Or(hn::ShiftLeft<8>(curve), segment);
  const I offset = hn::And(position, constant(0x7fff));
  const I slopes = look_up(tables::kSlopes, index);
  const I bend = hn::ShiftRight<15>(hn::Mul(hn::ShiftRight<20>(slopes), offset));
  const I fine_slope = hn::Add(hn::And(slopes, constant(0xfffff)), bend);
  const I slope = hn::ShiftRight<2>(hn::Add(fine_slope, constant(2)));
  const auto rise = hn::ShiftRight<9>(hn::Mul(as_uints(slope), as_uints(offset)));
  return hn::Add(look_up(tables::kStarts, index), as_ints(rise));
}

/// The same, rounded to the 23 bits of a float's fraction.
template <Vector I>
HWY_INLINE I fraction(I curve, I position) {
  return hn::ShiftRight<7>(hn::Add(interpolate(curve, position), splat_like(position, 64)));
}

/// The sine of |turns|, `quarters` quarter turns further on. A zero is +0.
template <Vector V>
HWY_INLINE V wave(V turns, int quarters) {
  const V size = hn::Abs(turns);
  const auto steps = to_int(hn::Mul(hn::Sub(size, hn::Floor(size)), splat_like(size, 0x1p25F)));
  const auto phase = hn::Add(steps, splat_like(steps, quarters << 23));
  const auto falling = hn::BroadcastSignBit(hn::ShiftLeft<8>(phase));
  const auto negative = hn::BroadcastSignBit(hn::ShiftLeft<7>(phase));
  const auto height = fraction(splat_like(phase, tables::kSineCurve), hn::Xor(phase, falling));
  const auto value = hn::Sub(hn::Xor(height, negative), negative);
  return hn::Mul(from_int(value), splat_like(size, 0x1p-23F));
}

}  // namespace detail

template <Vector V>
HWY_INLINE V reciprocal(V x) {
  const auto bits = as_ints(x);
  const auto constant = [&](std::int32_t value) { return splat_like(bits, value); };
  const auto exponent = hn::And(bits, constant(kInfinityBits));
  auto result = hn::Sub(hn::Sub(constant(254 << 23), exponent),
                        detail::fraction(constant(tables::kReciprocalCurve), bits));
  result = hn::IfThenZeroElse(hn::Lt(result, constant(kSmallestNormalBits)), result);
  result = hn::IfThenElse(hn::Eq(exponent, constant(0)), constant(kInfinityBits), result);
  return nan_where(hn::IsNaN(x), hn::CopySignToAbs(as_floats(result), x));
}

template <Vector V>
HWY_INLINE V reciprocal_sqrt(V x) {
  const auto bits = as_ints(flush(x));
  const auto constant = [&](std::int32_t value) { return splat_like(bits, value); };
  const auto exponent = hn::Sub(hn::ShiftRight<23>(bits), constant(127));
  const auto curve =
      hn::IfThenElse(hn::TestBit(exponent, constant(1)), constant(tables::kOddRootCurve),
                     constant(tables::kEvenRootCurve));
  auto result = hn::ShiftLeft<23>(hn::Sub(constant(127), hn::ShiftRight<1>(exponent)));
  result = hn::Sub(result, detail::fraction(curve, bits));
  result = hn::IfThenZeroElse(hn::Eq(bits, constant(kInfinityBits)), result);
  const V zero = splat_like(x, 0);
  result = choose(hn::Eq(as_floats(bits), zero), hn::Or(bits, constant(kInfinityBits)), result);
  return nan_where(hn::Not(hn::Ge(as_floats(bits), zero)), as_floats(result));
}

template <Vector V>
HWY_INLINE V exp2(V x) {
  const auto fixed = to_fixed(x, 23);
  const auto constant = [&](std::int32_t value) { return splat_like(fixed, value); };
  auto result = hn::Add(hn::AndNot(constant(kFractionMask), fixed), constant(kOneBits));
  result = hn::Add(result, detail::fraction(constant(tables::kExp2Curve), fixed));
  result = hn::IfThenZeroElse(hn::Lt(fixed, constant(-(126 << 23))), result);
  result = hn::IfThenElse(hn::Lt(fixed, constant(128 << 23)), result, constant(kInfinityBits));
  return nan_where(hn::IsNaN(x), as_floats(result));
}

template <Vector V>
HWY_INLINE V log2(V x) {
  const auto bits = as_ints(flush(x));
  const auto constant = [&](std::int32_t value) { return splat_like(bits, value); };
  const auto whole = hn::ShiftLeft<24>(hn::Sub(hn::ShiftRight<23>(bits), constant(127)));
  const auto part = hn::ShiftRight<6>(detail::interpolate(constant(tables::kLog2Curve), bits));
  V result = hn::Mul(from_int(hn::Add(whole, part)), splat_like(x, 0x1p-24F));
  result = choose(hn::Eq(bits, constant(kInfinityBits)), x, result);
  const V zero = splat_like(x, 0);
  const V lowest = as_floats(constant(kSignBit | kInfinityBits));
  result = hn::IfThenElse(hn::Eq(as_floats(bits), zero), lowest, result);
  return nan_where(hn::Not(hn::Ge(as_floats(bits), zero)), result);
}

/// sin(2π × turns).
template <Vector V>
HWY_INLINE V sine(V turns) {
  const V sign = hn::And(turns, splat_like(turns, -0.0F));
  return nan_where(hn::Not(hn::IsFinite(turns)), hn::Xor(detail::wave(turns, 0), sign));
}

/// cos(2π × turns).
template <Vector V>
HWY_INLINE V cosine(V turns) {
  return nan_where(hn::Not(hn::IsFinite(turns)), detail::wave(turns, 1));
}

inline float reciprocal(float x) { return hn::GetLane(reciprocal(one_lane(x))); }
inline float reciprocal_sqrt(float x) { return hn::GetLane(reciprocal_sqrt(one_lane(x))); }
inline float exp2(float x) { return hn::GetLane(exp2(one_lane(x))); }
inline float log2(float x) { return hn::GetLane(log2(one_lane(x))); }
inline float sine(float turns) { return hn::GetLane(sine(one_lane(turns))); }
inline float cosine(float turns) { return hn::GetLane(cosine(one_lane(turns))); }

}  // namespace rastrum::golden::fp
