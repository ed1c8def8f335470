#pragma once

#include "model/golden/rop/blend_factors.hpp"
#include "model/golden/rop/color_layout.hpp"

namespace rastrum::golden {

/// Four vectors, of a quad's pixels each: its channels, or the words of its elements.
using QuadVectors = std::array<Uint4, 4>;

/// Blends in the hardware's floats, and gives the channels that `layout` writes.
QuadVectors blend_floats(const ColorLayout& layout, const arch::ColorRule& rule,
                         const std::array<float, 4>& constant, SourceColors colors,
                         const QuadVectors& stored);

}  // namespace rastrum::golden
