#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "model/arch/contract/raster.hpp"

namespace rastrum::golden {

/// 4×4 pixels of a primitive. Pixel p of quad q has the index 4 q + p.
struct RasterTile {
  std::array<float, 16> depth;  ///< Stale if there is no coverage.
  std::uint32_t primitive_id;
  std::uint32_t coverage;
  std::uint16_t x;
  std::uint16_t y;
  arch::Token token;
  bool front;
  bool last;  ///< Of its primitive.

  /// The item that stands for a tile with no coverage, if that is a token or ends a primitive.
  arch::RasterQuad marker() const {
    return {.primitive_id = primitive_id, .token = token, .last = last};
  }

  /// Moves the first quad of `remaining`, which is part of the coverage, to `quad`.
  void take_quad(std::uint32_t& remaining, arch::RasterQuad& quad) const {
    const unsigned first = std::countr_zero(remaining) & ~3U;
    std::memcpy(quad.depth.data(), &depth[first], sizeof quad.depth);
    quad.primitive_id = primitive_id;
    quad.x = x + (first >> 1 & 2);
    quad.y = y + (first >> 2 & 2);
    quad.token = arch::Token::kData;
    quad.coverage = remaining >> first & 15;
    quad.front = front;
    remaining &= ~(15U << first);
    quad.last = last & (remaining == 0);
  }
};

/// Visits the tiles of a primitive: band by band, row by row, from left to right. Each row starts
/// below the start of the row above, seeks left while the left edges allow, and runs until the
/// right edges stop it.
class TileWalker {
 public:
  /// The primitive's box must not be empty.
  void start(const arch::RasterPrimitive& primitive, const arch::RasterizerState& state);
  /// Visits the next tile, and returns the steps that it took to seek it.
  unsigned visit(RasterTile& tile);
  bool walking() const { return walking_; }

 private:
  struct Edge {
    alignas(64) std::array<std::int32_t, 16> offsets;  ///< Of each pixel from the tile's first.
    /// Added to the value at a tile, these are negative if its neighbour is wholly outside.
    std::int64_t to_left;
    std::int64_t to_right;
  };

  void start_band(std::int32_t x);
  std::uint32_t box_coverage() const;
  void shade_depth(RasterTile& tile) const;

  std::array<Edge, 3> edges_{};
  arch::RasterPrimitive primitive_{};
  arch::RasterizerState state_{};
  // The first pixels of tiles.
  std::int32_t x_ = 0;
  std::int32_t y_ = 0;
  std::int32_t row_start_ = 0;
  std::int32_t band_first_ = 0;
  std::int32_t band_last_ = 0;
  bool seeking_ = false;
  bool walking_ = false;
};

}  // namespace rastrum::golden
