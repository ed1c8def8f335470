#pragma once

#include "model/arch/contract/rop.hpp"
#include "model/golden/numeric/convert.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {

/// The stencil and depth tests of one draw, for one facing. A test without its buffer passes.
class DepthTest {
 public:
  DepthTest(const arch::RopState& state, const arch::StencilFace& face);

  /// Whether the outcome depends on what is stored.
  bool reads() const { return reads_; }
  /// Whether any outcome changes what is stored.
  bool writes() const { return writes_; }
  /// Whether it passes every pixel and leaves no trace.
  bool is_off() const { return !tests_stencil_ && !writes_ && compare_ == arch::Compare::kAlways; }

  /// Takes the pixels that fail out of `pixels`.
  HWY_INLINE QuadUpdate apply(Float4 depths, Uint4 stored, unsigned& pixels) const {
    const Uint4 depth = fp::to_unorm(depths, depth_bits_);
    const unsigned near = passing_pixels(compare_, depth, hn::And(stored, each_pixel(kDepthMask)));
    QuadUpdate update{each_pixel(0), each_pixel(0)};
    if (tests_stencil_) update = apply_stencil(hn::ShiftRight<kStencilShift>(stored), near, pixels);
    pixels &= near;
    const Uint4 bits = hn::IfThenElseZero(lanes_of(pixels), each_pixel(depth_write_mask_));
    return {hn::Or(update.value, hn::And(depth, bits)), hn::Or(update.bits, bits)};
  }

 private:
  static constexpr int kStencilShift = 24;
  static constexpr std::uint32_t kDepthMask = (1U << kStencilShift) - 1;

  QuadUpdate apply_stencil(Uint4 stencil, unsigned near, unsigned& pixels) const;

  arch::StencilFace face_{.compare = arch::Compare::kAlways};
  arch::Compare compare_ = arch::Compare::kAlways;
  int depth_bits_;
  std::uint32_t depth_write_mask_ = 0;
  bool tests_stencil_;
  bool reads_;
  bool writes_;
};

}  // namespace rastrum::golden
