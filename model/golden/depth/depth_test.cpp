#include "model/golden/depth/depth_test.hpp"

#include <algorithm>

namespace rastrum::golden {
namespace {

using arch::Compare;
using arch::Format;
using arch::StencilOp;

bool depends_on_stored(Compare compare) {
  return compare != Compare::kAlways && compare != Compare::kNever;
}

/// The low 8 bits of each lane are the new stencil value.
Uint4 operate(StencilOp op, Uint4 stencil, std::uint8_t reference) {
  const Uint4 one = each_pixel(1);
  switch (op) {
    case StencilOp::kKeep: break;
    case StencilOp::kZero: return each_pixel(0);
    case StencilOp::kReplace: return each_pixel(reference);
    case StencilOp::kIncrement: return hn::Min(hn::Add(stencil, one), each_pixel(0xff));
    case StencilOp::kDecrement: return hn::Sub(hn::Max(stencil, one), one);
    case StencilOp::kIncrementWrap: return hn::Add(stencil, one);
    case StencilOp::kDecrementWrap: return hn::Sub(stencil, one);
    case StencilOp::kInvert: return hn::Not(stencil);
  }
  return stencil;
}

}  // namespace

DepthTest::DepthTest(const arch::DepthStencilState& state, const arch::StencilFace& face) {
  const Format format = state.target.format;
  if (format == Format::kZ24s8 || format == Format::kR32g32) face_ = face;
  if (format != Format::kNone) {
    compare_ = state.depth_compare;
    writes_depth_ = state.depth_write;
  }
  // The operations after `replace` start from the stored value.
  const StencilOp last_op = std::max({face_.on_fail, face_.on_depth_fail, face_.on_pass});
  writes_stencil_ = face_.write_mask != 0 && last_op != StencilOp::kKeep;
  reads_ = depends_on_stored(compare_) || depends_on_stored(face_.compare) ||
           (writes_stencil_ && (face_.write_mask != 0xff || last_op > StencilOp::kReplace));
}

DepthTest::StencilUpdate DepthTest::test_stencil(Uint4 stencil, unsigned near,
                                                 unsigned& pixels) const {
  const unsigned agreeing = passing_pixels(face_.compare, each_pixel(face_.value & face_.read_mask),
                                           hn::And(stencil, each_pixel(face_.read_mask)));
  Uint4 value = stencil;
  unsigned changed = 0;
  const auto take = [&](StencilOp op, unsigned outcome) {
    if (op == StencilOp::kKeep) return;
    value = hn::IfThenElse(lanes_of(outcome), operate(op, stencil, face_.value), value);
    changed |= outcome;
  };
  take(face_.on_fail, pixels & ~agreeing);
  pixels &= agreeing;
  take(face_.on_depth_fail, pixels & ~near);
  take(face_.on_pass, pixels & near);
  const Uint4 bits = hn::IfThenElseZero(lanes_of(changed), each_pixel(face_.write_mask));
  return {hn::And(value, bits), bits};
}

}  // namespace rastrum::golden
