#include "model/tlm/raster/rasterizer.hpp"

namespace rastrum::timed {

Rasterizer::Rasterizer(const Ports& ports, Scheduler& scheduler)
    : Unit(ports), tiles_(scheduler, arch::kTileQueueDepth) {
  scheduler.spawn(walk());
  scheduler.spawn(send_quads());
}

Task Rasterizer::walk() {
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await ports_.rasters.valid(now);
    const arch::RasterPrimitive& primitive = ports_.rasters.front();
    const arch::Token token = primitive.token;
    if (token != arch::Token::kData) {
      ports_.state.pop(now);
    } else if (primitive.x1 != 0) {
      walker_.start(primitive, ports_.state.front());
    }
    ports_.rasters.pop(now++);
    if (token != arch::Token::kData) {
      now = co_await tiles_.room(now);
      tiles_.push(now++ + arch::kTileLatencyCycles, {.token = token});
    }
    while (walker_.walking()) {
      // Seeking needs no room, so it goes on while the queue is full.
      const Cycle room = co_await tiles_.room(0);
      now = std::max(now + walker_.visit(tiles_.back()), room);
      tiles_.push(now++ + arch::kTileLatencyCycles);
    }
  }
}

Task Rasterizer::send_quads() {
  for (Cycle now = 0;;) {
    now = co_await tiles_.valid(now);
    const golden::RasterTile& tile = tiles_.front();
    if (tile.coverage == 0) {
      if (tile.last || tile.token != arch::Token::kData) {
        now = co_await ports_.quads.room(now);
        ports_.quads.push(now + arch::kQuadLatencyCycles, tile.marker());
      }
      ++now;
    }
    for (std::uint32_t remaining = tile.coverage; remaining != 0; ++now) {
      now = co_await ports_.quads.room(now);
      tile.take_quad(remaining, ports_.quads.back());
      ports_.quads.push(now + arch::kQuadLatencyCycles);
      ++ports_.counters.quads;
    }
    ports_.counters.fragments += std::popcount(tile.coverage);
    tiles_.pop(now - 1);
  }
}

}  // namespace rastrum::timed
