// The vector types of the golden kernels: Highway, dispatched at compile time.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace rastrum::golden {

namespace hn = hwy::HWY_NAMESPACE;

/// The widest vectors of the machine, up to 16 lanes.
using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using UintTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Uints = hn::Vec<UintTag>;
inline constexpr std::size_t kLanes = hn::MaxLanes(FloatTag{});

/// Four lanes: the pixels of a quad, or the components of a vector.
using Float4Tag = hn::FixedTag<float, 4>;
using Int4Tag = hn::RebindToSigned<Float4Tag>;
using Uint4Tag = hn::RebindToUnsigned<Float4Tag>;
using Float4 = hn::Vec<Float4Tag>;
using Int4 = hn::Vec<Int4Tag>;
using Uint4 = hn::Vec<Uint4Tag>;

template <class V>
concept Vector = std::is_class_v<V> && requires {
  typename hn::DFromV<V>;
};

/// The tag of T with as many lanes as V.
template <class T, Vector V>
using TagLike = hn::Rebind<T, hn::DFromV<V>>;

/// The same bits, as lanes of another type.
template <Vector V>
HWY_INLINE auto as_floats(V v) {
  return hn::BitCast(TagLike<float, V>{}, v);
}
template <Vector V>
HWY_INLINE auto as_ints(V v) {
  return hn::BitCast(TagLike<std::int32_t, V>{}, v);
}
template <Vector V>
HWY_INLINE auto as_uints(V v) {
  return hn::BitCast(TagLike<std::uint32_t, V>{}, v);
}

/// `value` in every lane of a vector of the first argument's type.
template <Vector V>
HWY_INLINE V splat_like(V /*like*/, hn::TFromV<V> value) {
  return hn::Set(hn::DFromV<V>{}, value);
}

/// IfThenElse, under a mask that may come from lanes of another type.
template <class Mask, Vector V>
HWY_INLINE V choose(Mask mask, V yes, V no) {
  return hn::IfThenElse(hn::RebindMask(hn::DFromV<V>{}, mask), yes, no);
}

/// A scalar as a vector, so that scalar overloads share the vector code.
template <class T>
HWY_INLINE auto one_lane(T value) {
  return hn::Set(hn::CappedTag<T, 1>{}, value);
}

}  // namespace rastrum::golden
