#include "model/golden/raster/tile_walker.hpp"

#include <algorithm>

#include "model/golden/raster/plane.hpp"

namespace rastrum::golden {
namespace {

constexpr std::int32_t kTile = 4;
constexpr std::int64_t kNeverOutside = std::int64_t{1} << 48;
constexpr IntTag kEdgeLanes;

/// The pixels in the first n columns, or rows.
constexpr std::array<std::uint32_t, 5> kFirstColumns{0, 0x0505, 0x0f0f, 0x5f5f, 0xffff};
constexpr std::array<std::uint32_t, 5> kFirstRows{0, 0x0033, 0x00ff, 0x33ff, 0xffff};

std::int32_t tile_of(std::int32_t pixel) { return pixel & -kTile; }

/// The pixels of the tile at (x, y) for whose column and row `test` holds.
std::uint32_t pixels_where(std::int32_t x, std::int32_t y, auto test) {
  std::uint32_t pixels = 0;
  for (unsigned i = 0; i < 16; ++i) {
    if (test(x + kTileColumns[i], y + kTileRows[i])) pixels |= 1U << i;
  }
  return pixels;
}

std::uint32_t stipple_gaps(const arch::RasterizerState& state,
                           const arch::RasterPrimitive& primitive, std::int32_t tile_x,
                           std::int32_t tile_y) {
  if (primitive.shape == arch::Shape::kTriangle) {
    return pixels_where(tile_x, tile_y, [&](int x, int y) {
      return (state.polygon_gaps[y & 31] >> (x & 31) & 1) != 0;
    });
  }
  return pixels_where(tile_x, tile_y, [&](int x, int y) {
    const int major = primitive.y_major ? y : x;
    const std::uint16_t count = primitive.stipple_origin + (primitive.backward ? -major : major);
    const std::uint64_t bit =
        std::uint64_t{count} * state.stipple.inverse >> arch::kStippleInverseBits;
    return (state.stipple.pattern >> (bit & 15) & 1) == 0;
  });
}

}  // namespace

void TileWalker::start(const arch::RasterPrimitive& primitive, const arch::RasterizerState& state) {
  primitive_ = primitive;
  state_ = state;
  std::uint32_t gaps = 0;
  for (const std::uint32_t row : state.polygon_gaps) gaps |= row;
  stippled_ = primitive.shape == arch::Shape::kTriangle
                  ? gaps != 0
                  : primitive.shape == arch::Shape::kLine && state.stipple.repeat_pixels != 0;
  for (std::size_t k = 0; k < (primitive.sampled ? 4 : 3); ++k) {
    const std::int32_t per_x = primitive.edges[k].per_x;
    const std::int32_t per_y = primitive.edges[k].per_y;
    for (std::size_t lane = 0; lane < 16; lane += kLanes) {
      hn::Store(
          hn::Add(hn::Mul(hn::Load(kEdgeLanes, &kTileColumns[lane]), hn::Set(kEdgeLanes, per_x)),
                  hn::Mul(hn::Load(kEdgeLanes, &kTileRows[lane]), hn::Set(kEdgeLanes, per_y))),
          kEdgeLanes, &edges_[k].offsets[lane]);
    }
    // A sample is at most half a pixel from the centre on each axis.
    const std::int32_t slack = primitive.sampled ? (std::abs(per_x) + std::abs(per_y)) / 2 + 1 : 0;
    const std::int64_t best_row = (kTile - 1) * std::max(per_y, 0) + slack;
    edges_[k].to_left = best_row - per_x + kNeverOutside * (per_x <= 0);
    edges_[k].to_right = best_row + kTile * per_x + kNeverOutside * (per_x >= 0);
  }
  start_band(tile_of(primitive.x0));
  walking_ = true;
}

void TileWalker::start_band(std::int32_t x) {
  x_ = row_start_ = band_first_ = x;
  y_ = tile_of(primitive_.y0);
  const std::int32_t width = primitive_.banded ? arch::kBandPixels : arch::kMaxSurfaceSize;
  band_last_ = tile_of(std::min(x | (width - 1), primitive_.x1 - 1));
  seeking_ = true;
}

HWY_INLINE std::uint32_t TileWalker::box_coverage() const {
  return kFirstColumns[std::min(primitive_.x1 - x_, kTile)] &
         ~kFirstColumns[std::max(primitive_.x0 - x_, 0)] &
         kFirstRows[std::min(primitive_.y1 - y_, kTile)] &
         ~kFirstRows[std::max(primitive_.y0 - y_, 0)];
}

/// The pixels inside the edges that have these values at the tile's first.
HWY_INLINE std::uint32_t TileWalker::inside(std::span<const std::int64_t> values) const {
  std::uint32_t outside = 0;
  for (std::size_t lane = 0; lane < 16; lane += kLanes) {
    Ints signs = hn::Zero(kEdgeLanes);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < values.size(); ++k) {
      // Far from an edge only the sign matters, so 32 bits are enough.
      const auto value = std::clamp<std::int64_t>(values[k], -(1 << 30), 1 << 30);
      signs = hn::Or(signs, hn::Add(hn::Load(kEdgeLanes, &edges_[k].offsets[lane]),
                                    hn::Set(kEdgeLanes, value)));
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(kEdgeLanes, hn::Lt(signs, hn::Zero(kEdgeLanes)), bits.data());
    outside |= (bits[0] | bits[1] << 8) << lane;
  }
  return ~outside;
}

/// Finds the samples of `pixels`. They have all, unless the primitive is sampled.
void TileWalker::cover_samples(RasterTile& tile, std::uint32_t pixels) const {
  tile.coverage = 0;
  tile.smooths = state_.smooths;
  tile.depth_per_x = primitive_.depth.per_x;
  tile.depth_per_y = primitive_.depth.per_y;
  for (unsigned s = 0; s < tile.sample_count; ++s) {
    std::uint32_t covered = (state_.dropped_samples >> s & 1) != 0 ? 0 : pixels;
    const std::int32_t dx = state_.samples.x[s] - 8;
    const std::int32_t dy = state_.samples.y[s] - 8;
    if (primitive_.sampled) {
      std::array<std::int64_t, 4> values;
      for (std::size_t k = 0; k < values.size(); ++k) {
        const arch::EdgeFunction& edge = primitive_.edges[k];
        values[k] = edge.value + std::int64_t{edge.per_x} * x_ + std::int64_t{edge.per_y} * y_ +
                    ((edge.sixteenths + edge.per_x * dx + edge.per_y * dy) >> 4);
      }
      covered &= inside(values);
    }
    if (primitive_.round && covered != 0) {
      const std::int64_t diameter = primitive_.edges[0].per_y;
      covered &= pixels_where(x_, y_, [&](int x, int y) {
        const std::int64_t across =
            x * kPixel + kHalfPixel + dx * (kPixel / 16) - primitive_.anchor_x;
        const std::int64_t down =
            y * kPixel + kHalfPixel + dy * (kPixel / 16) - primitive_.anchor_y;
        return 4 * (across * across + down * down) < diameter * diameter;
      });
    }
    tile.samples[s] = covered;
    tile.coverage |= covered;
  }
}

HWY_INLINE void TileWalker::shade_depth(RasterTile& tile) const {
  const FloatTag floats;
  // The anchor's depth comes last, so that the sum is rounded only once at its scale.
  const QuadPlane rise({0, primitive_.depth.per_x, primitive_.depth.per_y});
  const Floats anchor = fp::flush(hn::Set(floats, primitive_.depth.value));
  const Floats least = fp::flush(hn::Set(floats, state_.depth_min));
  const Floats most = fp::flush(hn::Set(floats, state_.depth_max));
  for (std::size_t lane = 0; lane < 16; lane += kLanes) {
    const auto quads = [&](const auto& pixels, std::int32_t first) {
      return hn::Or(hn::And(hn::Load(kEdgeLanes, &pixels[lane]), hn::Set(kEdgeLanes, 2)),
                    hn::Set(kEdgeLanes, first));
    };
    const Floats depth = plus(rise.at(from_anchor(quads(kTileColumns, x_), primitive_.anchor_x),
                                      from_anchor(quads(kTileRows, y_), primitive_.anchor_y)),
                              anchor);
    const bool within = hn::AllTrue(floats, hn::And(hn::Gt(depth, least), hn::Lt(depth, most)));
    hn::StoreU(within ? depth : fp::minimum(fp::maximum(depth, least), most), floats,
               &tile.depth[lane]);
  }
}

unsigned TileWalker::visit(RasterTile& tile) {
  const auto& functions = primitive_.edges;
  std::array<std::int64_t, 3> values;
  unsigned seeks = 0;
  bool left_open = false;
  for (;; x_ -= kTile, ++seeks) {
#pragma GCC unroll 3
    for (std::size_t k = 0; k < 3; ++k) {
      values[k] = functions[k].value + std::int64_t{functions[k].per_x} * x_ +
                  std::int64_t{functions[k].per_y} * y_;
    }
    left_open = ((x_ - band_first_ - 1) | (values[0] + edges_[0].to_left) |
                 (values[1] + edges_[1].to_left) | (values[2] + edges_[2].to_left)) >= 0;
    if (!(seeking_ & left_open)) break;
  }

  tile.coverage = box_coverage();
  if (!primitive_.sampled) tile.coverage &= inside(values);
  if (stippled_) tile.coverage &= ~stipple_gaps(state_, primitive_, x_, y_);
  tile.sample_count = 1 << state_.samples.count_log2;
  if (tile.sample_count > 1) cover_samples(tile, tile.coverage);
  tile.primitive_id = primitive_.primitive_id;
  tile.layer = primitive_.layer;
  tile.x = x_;
  tile.y = y_;
  tile.token = arch::Token::kData;
  tile.front = primitive_.front;
  if (tile.coverage != 0) shade_depth(tile);

  const bool right_open =
      ((band_last_ - x_ - 1) | (values[0] + edges_[0].to_right) | (values[1] + edges_[1].to_right) |
       (values[2] + edges_[2].to_right)) >= 0;
  if (!left_open) row_start_ = x_;
  seeking_ = !right_open;
  if (right_open) {
    x_ += kTile;
  } else if (y_ + kTile < primitive_.y1) {
    x_ = row_start_;
    y_ += kTile;
  } else if (band_last_ + kTile < primitive_.x1) {
    start_band(band_last_ + kTile);
  } else {
    walking_ = false;
  }
  tile.last = !walking_;
  return seeks;
}

}  // namespace rastrum::golden
