#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// For each pixel of a tile, its column and its row. Pixel p of quad q is 4 q + p.
alignas(64) inline constexpr std::array<std::int32_t, 16> kTileColumns{0, 1, 0, 1, 2, 3, 2, 3,
                                                                       0, 1, 0, 1, 2, 3, 2, 3};
alignas(64) inline constexpr std::array<std::int32_t, 16> kTileRows{0, 0, 1, 1, 0, 0, 1, 1,
                                                                    2, 2, 3, 3, 2, 2, 3, 3};

/// 4×4 pixels of a primitive.
struct RasterTile {
  std::array<float, 16> depth;  ///< Stale if there is no coverage.
  std::uint32_t primitive_id;
  std::uint32_t coverage;  ///< The pixels with any sample.
  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t layer;
  arch::Token token;
  bool front;
  bool last;                  ///< Of its primitive.
  std::uint8_t sample_count;  ///< If it is 1, the rest is stale.
  bool smooths;
  float depth_per_x;
  float depth_per_y;
  std::array<std::uint16_t, arch::kMaxSamples> samples;  ///< The pixels in which each is covered.

  /// The item that stands for a tile with no coverage, if that is a token or ends a primitive.
  arch::RasterQuad marker() const {
    return {.primitive_id = primitive_id, .token = token, .last = last};
  }

  /// Moves the first quad of `remaining`, which is part of the coverage, to `quad`.
  void take_quad(std::uint32_t& remaining, arch::RasterQuad& quad) const {
    const unsigned first = std::countr_zero(remaining) & ~3U;
    std::memcpy(quad.depth.data(), &depth[first], sizeof quad.depth);
    quad.depth_per_x = quad.depth_per_y = 0;
    quad.coverage = remaining >> first & 15;
    quad.primitive_id = primitive_id;
    quad.x = x + (first >> 1 & 2);
    quad.y = y + (first >> 2 & 2);
    quad.layer = layer;
    quad.eighths = {};
    quad.centroids = {};
    quad.token = arch::Token::kData;
    quad.front = front;
    remaining &= ~(15U << first);
    quad.last = last & (remaining == 0);
    if (sample_count > 1) describe_samples(first, quad);
  }

 private:
  void describe_samples(unsigned first, arch::RasterQuad& quad) const;
};

}  // namespace rastrum::golden
