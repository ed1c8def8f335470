#pragma once

#include <cmath>

#include "model/golden/numeric/arithmetic.hpp"
#include "model/golden/primitive/clip_planes.hpp"

namespace rastrum::golden {

template <class Mask>
HWY_INLINE Outcode lane_bits(Mask mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Float4Tag{}, mask, bits.data());
  return bits[0];
}

HWY_INLINE Outcode position_outcode(const arch::ClipperState& state,
                                    const std::array<float, 4>& position) {
  const Float4Tag tag;
  const Float4 raw = hn::LoadU(tag, position.data());
  const Float4 raw_w = hn::Broadcast<3>(raw);
  const bool has_usable_w = position[3] >= kSmallestW;
  const bool before_zero = state.half_z && fp::less(position[2], 0.0F);
  if (hn::AllTrue(tag, hn::And(hn::Le(hn::Abs(raw), raw_w), hn::IsFinite(raw))) && has_usable_w &&
      !before_zero) {
    return 0;
  }
  if (!hn::AllTrue(tag, hn::IsFinite(raw))) return kNotFinite;
  const Float4 p = fp::flush(raw);
  const Float4 w = hn::Broadcast<3>(p);
  const Float4 guard = hn::Mul(w, hn::InterleaveLower(tag, hn::Set(tag, state.guard_band_x),
                                                      hn::Set(tag, state.guard_band_y)));
  const Outcode below = lane_bits(hn::Lt(p, hn::Neg(w)));
  const Outcode above = lane_bits(hn::Gt(p, w));
  Outcode code = Outcode{!has_usable_w} << kEye;
  if (state.clip_depth) {
    code |= (state.half_z ? Outcode{before_zero} : below >> 2 & 1) << kNear | (above >> 2 & 1)
                                                                                  << kFar;
  }
  code |= (lane_bits(hn::Lt(p, hn::Neg(guard))) & 3) << kLeft;
  code |= (lane_bits(hn::Gt(p, guard)) & 3) << kRight;
  return code | ((below & 3) | (above & 3) << 2) << kClipPlanes;
}

inline Outcode distance_outcode(std::uint32_t index, float distance) {
  if (std::isnan(distance)) return kNotFinite;
  return Outcode{fp::less(distance, 0.0F)} << (kFirstUserPlane + index);
}

}  // namespace rastrum::golden
