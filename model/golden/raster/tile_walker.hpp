#pragma once

#include <array>
#include <span>

#include "model/golden/raster/raster_tile.hpp"

namespace rastrum::golden {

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
  std::uint32_t inside(std::span<const std::int64_t> values) const;
  void cover_samples(RasterTile& tile, std::uint32_t pixels) const;
  void shade_depth(RasterTile& tile) const;

  std::array<Edge, 4> edges_{};
  arch::RasterPrimitive primitive_{};
  arch::RasterizerState state_{};
  // The first pixels of tiles.
  std::int32_t x_ = 0;
  std::int32_t y_ = 0;
  std::int32_t row_start_ = 0;
  std::int32_t band_first_ = 0;
  std::int32_t band_last_ = 0;
  bool stippled_ = false;
  bool seeking_ = false;
  bool walking_ = false;
};

}  // namespace rastrum::golden
