// The texture kernels work on as many quads as fill a vector: each takes a block of four lanes.
#pragma once

#include <array>

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden::texture {

inline constexpr std::size_t kGroupQuads = kLanes / 4;

using LaneMask = hn::Mask<IntTag>;

HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntTag{}, value); }
HWY_INLINE Floats floats(float value) { return hn::Set(FloatTag{}, value); }
HWY_INLINE Ints clamp(Ints x, Ints low, Ints high) { return hn::Min(hn::Max(x, low), high); }
HWY_INLINE bool any(LaneMask mask) { return !hn::AllFalse(IntTag{}, mask); }
HWY_INLINE LaneMask no_lanes() { return hn::FirstN(IntTag{}, 0); }
HWY_INLINE Ints lane_in_quad() { return hn::Iota(IntTag{}, 0) & ints(3); }

/// A vector whose block i is `block_of(i)`.
template <class Tag>
HWY_INLINE hn::Vec<Tag> join_quads(Tag tag, const auto& block_of, std::size_t first = 0) {
  if constexpr (hn::MaxLanes(Tag{}) == 4) {
    return block_of(first);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, join_quads(half, block_of, first + hn::MaxLanes(half) / 4),
                       join_quads(half, block_of, first));
  }
}

/// Calls `visit(i, block)` for each block of a vector.
template <Vector V>
HWY_INLINE void split_quads(V vector, const auto& visit, std::size_t first = 0) {
  if constexpr (hn::MaxLanes(hn::DFromV<V>{}) == 4) {
    visit(first, vector);
  } else {
    const hn::Half<hn::DFromV<V>> half;
    split_quads(hn::LowerHalf(half, vector), visit, first);
    split_quads(hn::UpperHalf(half, vector), visit, first + hn::MaxLanes(half) / 4);
  }
}

/// `{make(0), …, make(Count - 1)}`, unrolled so that the vectors stay in registers.
template <std::size_t Count>
HWY_INLINE auto each(const auto& make) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) __attribute__((always_inline)) {
    return std::array{make(Index)...};
  }
  (std::make_index_sequence<Count>{});
}

}  // namespace rastrum::golden::texture
