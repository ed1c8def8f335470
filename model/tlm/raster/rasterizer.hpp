#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/raster/tile_walker.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

/// A walk that visits a tile a cycle, and behind a queue a stage that sends a quad a cycle.
class Rasterizer : public Unit<arch::RasterizerUnit> {
 public:
  Rasterizer(const Ports& ports, Scheduler& scheduler);

 private:
  Task walk();
  Task send_quads();

  golden::TileWalker walker_;
  Channel<golden::RasterTile> tiles_;
};

}  // namespace rastrum::timed
