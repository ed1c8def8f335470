#include "model/golden/raster/rasterizer.hpp"

namespace rastrum::golden {

void Rasterizer::run() {
  RasterTile tile;
  while (ports_.quads.has_room()) {
    if (walker_.walking()) {
      walker_.visit(tile);
      emit(tile);
      continue;
    }
    if (ports_.state.empty() || ports_.rasters.empty()) return;
    const arch::RasterPrimitive& primitive = ports_.rasters.front();
    if (primitive.token != arch::Token::kData) {
      ports_.quads.push({.token = primitive.token});
      ports_.state.pop();
    } else if (primitive.x1 != 0) {
      walker_.start(primitive, ports_.state.front());
    }
    ports_.rasters.pop();
  }
}

void Rasterizer::emit(const RasterTile& tile) {
  if (tile.coverage == 0) {
    if (tile.last) ports_.quads.push(tile.marker());
    return;
  }
  const std::span<arch::RasterQuad> quads = ports_.quads.extend(4);
  std::size_t count = 0;
  for (std::uint32_t remaining = tile.coverage; remaining != 0; ++count) {
    tile.take_quad(remaining, quads[count]);
  }
  ports_.quads.retract(4 - count);
  ports_.counters.quads += count;
  ports_.counters.fragments += std::popcount(tile.coverage);
}

}  // namespace rastrum::golden
