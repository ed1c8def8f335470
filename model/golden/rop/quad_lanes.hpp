// A quad as four lanes. A set of its pixels is four bits, one for each lane.
#pragma once

#include <array>

#include "model/arch/contract/common.hpp"
#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden {

/// What a quad changes in a target.
struct QuadUpdate {
  Uint4 value;  ///< Zero outside `bits`.
  Uint4 bits;
};

HWY_INLINE Uint4 each_pixel(std::uint32_t value) { return hn::Set(Uint4Tag{}, value); }

template <class Mask>
HWY_INLINE unsigned pixels_of(Mask mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Int4Tag{}, hn::RebindMask(Int4Tag{}, mask), bits.data());
  return bits[0];
}

HWY_INLINE auto lanes_of(unsigned pixels) {
  static constexpr std::array<std::uint32_t, 4> kLaneBits{1, 2, 4, 8};
  return hn::TestBit(each_pixel(pixels), hn::LoadU(Uint4Tag{}, kLaneBits.data()));
}

/// The pixels in which `incoming` passes against `stored`. Both are below 2³¹.
HWY_INLINE unsigned passing_pixels(arch::Compare compare, Uint4 incoming, Uint4 stored) {
  const auto if_passes = [&](arch::Compare relation, auto lanes) {
    const bool passes = (static_cast<unsigned>(compare) & static_cast<unsigned>(relation)) != 0;
    return pixels_of(lanes) * passes;
  };
  const Int4 left = as_ints(incoming);
  const Int4 right = as_ints(stored);
  return if_passes(arch::Compare::kLess, hn::Lt(left, right)) |
         if_passes(arch::Compare::kEqual, hn::Eq(left, right)) |
         if_passes(arch::Compare::kGreater, hn::Gt(left, right));
}

}  // namespace rastrum::golden
