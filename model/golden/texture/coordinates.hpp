// From a shader's floats to a face and a fixed-point position on it.
#pragma once

#include "model/arch/contract/texture.hpp"
#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/texture/quad_group.hpp"

namespace rastrum::golden::texture {

/// Fraction bits of a position; 1 is the far edge of the texture.
inline constexpr int kPositionBits = 24;
inline constexpr std::int32_t kPositionOne = 1 << kPositionBits;
/// Unnormalised coordinates are positions in a texture of the largest size.
inline constexpr int kLargestSizeShift = std::countr_zero(arch::kMaxSurfaceSize);

using Point = std::array<Floats, 3>;

struct Position {
  Ints s;
  Ints t;
  Ints face;
};

HWY_INLINE Ints magnitude_bits(Floats x) { return as_ints(x) & ints(INT32_MAX); }

constexpr arch::Wrap effective_wrap(const arch::Sampler& sampler, arch::Wrap wrap) {
  const bool repeats = wrap == arch::Wrap::kRepeat || wrap == arch::Wrap::kMirroredRepeat;
  return sampler.unnormalized && repeats ? arch::Wrap::kClampToEdge : wrap;
}

/// Repeating wraps fold the position into [0, 1]; the others hold it to [-1, 2]. NaN gives 0, as
/// does an infinity that repeats.
HWY_INLINE Ints flat_position(const arch::Sampler& sampler, arch::Wrap wrap, Floats x) {
  wrap = effective_wrap(sampler, wrap);
  if (wrap != arch::Wrap::kRepeat && wrap != arch::Wrap::kMirroredRepeat) {
    const int bits = kPositionBits - (sampler.unnormalized ? kLargestSizeShift : 0);
    return clamp(fp::to_fixed(x, bits), ints(-kPositionOne), ints(2 * kPositionOne));
  }
  const Floats periods = hn::Round(x * floats(0.5F));
  const Ints fixed = fp::to_fixed(x - (periods + periods), kPositionBits);  // Exact, in [-1, 1].
  return wrap == arch::Wrap::kRepeat ? fixed & ints(kPositionOne - 1) : hn::Abs(fixed);
}

/// Moves a direction onto the unit cube, where differences make sense across faces too.
/// Of equal magnitudes x wins, then y.
HWY_INLINE Position project_onto_cube(Point& point) {
  const auto size = each<3>([&](std::size_t axis) { return magnitude_bits(point[axis]); });
  const Ints major = hn::Max(size[0], hn::Max(size[1], size[2]));
  const LaneMask on_x = size[0] == major;
  const LaneMask on_y = hn::AndNot(on_x, size[1] == major);
  const std::array on{on_x, on_y, hn::Not(hn::Or(on_x, on_y))};
  const Floats scale = fp::reciprocal(as_floats(major));
  point = each<3>([&](std::size_t axis) {
    return choose(on[axis], hn::CopySignToAbs(floats(1), point[axis]),
                  fp::multiply(point[axis], scale));
  });

  const Floats sign = choose(on_x, point[0], choose(on_y, point[1], point[2])) & floats(-0.0F);
  const Floats s = choose(on_x, hn::Neg(point[2]) ^ sign, choose(on_y, point[0], point[0] ^ sign));
  const Floats t = choose(on_y, point[2] ^ sign, hn::Neg(point[1]));
  // Short of 1, so that a nearest fetch on an edge does not wrap.
  const auto on_face = [](Floats x) {
    const Ints half = ints(kPositionOne / 2);
    return clamp(fp::to_fixed(x, kPositionBits - 1), hn::Neg(half), half - ints(2)) + half;
  };
  const Ints axis = hn::IfThenZeroElse(on_x, hn::IfThenElse(on_y, ints(2), ints(4)));
  return {on_face(s), on_face(t), axis - hn::BroadcastSignBit(as_ints(sign))};
}

}  // namespace rastrum::golden::texture
