#pragma once

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden {

/// Turns four rows into four columns: vectors by lane into vectors by component, or back.
HWY_INLINE void transpose(Uint4& a, Uint4& b, Uint4& c, Uint4& d) {
  const Uint4Tag tag;
  const Uint4 low_ac = hn::InterleaveLower(tag, a, c);
  const Uint4 low_bd = hn::InterleaveLower(tag, b, d);
  const Uint4 high_ac = hn::InterleaveUpper(tag, a, c);
  const Uint4 high_bd = hn::InterleaveUpper(tag, b, d);
  a = hn::InterleaveLower(tag, low_ac, low_bd);
  b = hn::InterleaveUpper(tag, low_ac, low_bd);
  c = hn::InterleaveLower(tag, high_ac, high_bd);
  d = hn::InterleaveUpper(tag, high_ac, high_bd);
}

}  // namespace rastrum::golden
