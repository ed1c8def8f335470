// What the two blenders share.
#pragma once

#include "model/arch/contract/rop.hpp"

namespace rastrum::golden {

/// The colours of a quad, for one target.
struct SourceColors {
  const arch::QuadBeat& first;
  const arch::QuadBeat& second;  ///< Zero without a dual source.
};

/// Each factor is followed by its inverse; that of zero is one.
constexpr bool is_inverse(arch::BlendFactor factor) {
  return static_cast<unsigned>(factor) % 2 != 0;
}

constexpr arch::BlendFactor without_inverse(arch::BlendFactor factor) {
  return static_cast<arch::BlendFactor>(static_cast<unsigned>(factor) & ~1U);
}

constexpr bool uses_target(const arch::BlendEquation& equation) {
  using enum arch::BlendFactor;
  return equation.op >= arch::BlendOp::kMinimum || equation.target != kZero ||
         equation.source == kSourceAlphaSaturate ||
         (equation.source >= kTargetColor && equation.source <= kInverseTargetAlpha);
}

}  // namespace rastrum::golden
