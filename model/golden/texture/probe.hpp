// What the sampler asks of the texture cache.
#pragma once

#include "model/arch/contract/texture.hpp"
#include "model/golden/texture/quad_group.hpp"

namespace rastrum::golden::texture {

/// Stands for any uniform block.
inline constexpr std::uint8_t kNoSampler = arch::kMaxSamplers;

struct Source {
  arch::Format format = arch::Format::kNone;
  arch::Number number = arch::Number::kUnorm;
  bool is_buffer = false;  ///< One linear row, whatever the layout; y is 0.
  std::uint8_t sampler = 0;
};

/// One texel of each lane.
struct ProbeCorner {
  Ints x;
  Ints y;
  Ints slice;  ///< Its address.
  LaneMask wanted;
};

/// Four texels for each lane of a vector's worth of quads.
struct Probe {
  std::array<ProbeCorner, 4> corners;
  Ints width;  ///< Of the level, in texels.
  Ints height;
};

/// Where a probe's texels are, by corner.
struct Placed {
  std::array<Ints, 4> address;   ///< Of the element.
  std::array<Ints, 4> in_block;  ///< 4 y + x.
};

}  // namespace rastrum::golden::texture
