#include "model/golden/raster/raster_tile.hpp"

namespace rastrum::golden {

void RasterTile::describe_samples(unsigned first, arch::RasterQuad& quad) const {
  std::uint32_t all = 0;
  for (unsigned s = 0; s < sample_count; ++s) all |= (samples[s] >> first & 15U) << 4 * s;
  for (unsigned lane = 0; lane < 4; ++lane) {
    const std::uint32_t own = all >> lane & 0x11111111;
    const int count = std::popcount(own);
    if (smooths) {
      quad.eighths[lane] = count;
    } else if (count != 0 && count != sample_count) {
      quad.centroids[lane] = 1 + std::countr_zero(own) / 4;
    }
  }
  if (smooths) return;
  quad.coverage = all;
  quad.depth_per_x = depth_per_x;
  quad.depth_per_y = depth_per_y;
}

}  // namespace rastrum::golden
