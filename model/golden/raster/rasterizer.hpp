#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/raster/tile_walker.hpp"

namespace rastrum::golden {

/// Finds the quads that a primitive covers, with the depth of each pixel.
class Rasterizer : public Unit<arch::RasterizerUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  void emit(const RasterTile& tile);

  TileWalker walker_;
};

}  // namespace rastrum::golden
