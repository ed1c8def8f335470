#pragma once

#include "model/arch/contract/depth_stencil.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {

/// The stencil and depth tests of one draw, for one facing. A test without its buffer passes.
class DepthTest {
 public:
  /// What a quad changes in the stencil buffer.
  struct StencilUpdate {
    Uint4 value;  ///< Zero outside `bits`.
    Uint4 bits;
  };

  DepthTest(const arch::DepthStencilState& state, const arch::StencilFace& face);

  /// Whether the outcome depends on what is stored.
  bool reads() const { return reads_; }
  /// Whether any outcome changes what is stored.
  bool writes() const { return writes_depth_ || writes_stencil_; }
  bool writes_depth() const { return writes_depth_; }
  bool stencil_can_fail() const { return face_.compare != arch::Compare::kAlways; }
  bool tests_stencil() const { return writes_stencil_ || stencil_can_fail(); }
  /// Whether a sample that fails either test can change the stencil.
  bool failure_writes() const {
    return face_.write_mask != 0 && (face_.on_fail != arch::StencilOp::kKeep ||
                                     face_.on_depth_fail != arch::StencilOp::kKeep);
  }

  /// The pixels that pass the depth test. Both sides are in the target's encoding.
  HWY_INLINE unsigned test_depth(Uint4 incoming, Uint4 stored) const {
    return passing_pixels(compare_, incoming, stored);
  }

  /// Takes those that fail the stencil test out of `pixels`. `near` passed the depth test.
  StencilUpdate test_stencil(Uint4 stencil, unsigned near, unsigned& pixels) const;

 private:
  arch::StencilFace face_{.compare = arch::Compare::kAlways};
  arch::Compare compare_ = arch::Compare::kAlways;
  bool writes_depth_ = false;
  bool writes_stencil_;
  bool reads_;
};

}  // namespace rastrum::golden
