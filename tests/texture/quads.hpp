// Short ways to write the texture tests' quads and texels.
#pragma once

#include <bit>

#include "tests/texture/scene.hpp"

namespace rastrum::test {

using Words = std::array<std::uint32_t, 4>;

/// The same coordinates in every lane.
inline arch::SampleQuad quad_of(arch::SampleOperation operation, const Color& coordinates) {
  arch::SampleQuad quad{.lanes = 0xf, .operation = operation};
  for (std::size_t i = 0; i < 4; ++i) quad.coordinate[i].fill(coordinates[i]);
  return quad;
}

inline arch::SampleQuad integer_quad(arch::SampleOperation operation,
                                     const std::array<std::int32_t, 4>& coordinates) {
  return quad_of(operation, std::bit_cast<Color>(coordinates));
}

inline ElementBits float_bits(float value) { return {std::bit_cast<std::uint32_t>(value)}; }

}  // namespace rastrum::test
