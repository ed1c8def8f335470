// Hierarchical Z, timing, and random streams under stalls.
#include <array>

#include "tests/depth/depth_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Compare;
using arch::Format;
using arch::StencilOp;

class DepthTraffic : public DepthBench {
 protected:
  DepthTraffic() {
    state.depth_compare = Compare::kLess;
    state.depth_write = true;
    preset_all(0xffffff);
  }

  void draw_square(unsigned side, const FlatQuad& corner) {
    add_square(side, corner);
    end_draw();
  }

  /// Rounds of draws, each between a fast clear and its expansion, or on plain memory.
  void check_streams(unsigned rounds) {
    for (std::uint8_t& byte : bench.memory.view(0, bench.memory.size())) byte = pick(256);
    constexpr std::array kFormats{Format::kZ24s8, Format::kZ16, Format::kR32, Format::kR32g32};
    for (unsigned round = 0; round < rounds; ++round) {
      const arch::Target target = target_in(round % 4, kFormats[round % 4]);
      const bool reversed = pick(3) == 0;
      const std::uint32_t word = reversed ? 0 : round % 4 < 2 ? ~0U : 0x3f800000;
      arch::CacheCommand clear{.value = {word, word, word, word},
                               .address = target.address,
                               .lines = target.plane_bytes / arch::kLineBytes,
                               .narrow = target.format == Format::kZ16,
                               .codec = arch::LineCodec::kPlane,
                               .op = arch::CacheOp::kClear};
      const bool clears = pick(4) != 0;
      if (clears) command(clear);
      const std::uint8_t samples_log2 = pick(2) * pick(4);
      for (unsigned draw = 0; draw < 24; ++draw) {
        pick_state(target, reversed, samples_log2);
        if (pick(16) == 0) state.target = target_in((round + 1) % 4, kFormats[(round + 1) % 4]);
        if (pick(10) == 0) state.target = {};
        for (unsigned primitive = pick(4); primitive > 0; --primitive) add_primitive();
        end_draw();
        if (pick(40) == 0) barrier();
      }
      clear.op = arch::CacheOp::kExpand;
      if (clears) command(clear);
    }
    const auto result = finish({.percent = 10, .seed = rounds});
    EXPECT_EQ(result.counters.hierarchical_z_culled > rounds * 20,
              bench.config.depth_stencil.hierarchical != 0);
    bench.check({.latency_cycles = 3, .seed = rounds + 1});
  }

 private:
  unsigned pick(unsigned count) { return random_() % count; }
  float pick_unit() { return static_cast<float>(pick(4096)) / 4096; }

  arch::StencilFace pick_face() {
    if (pick(6) != 0) return {.compare = Compare::kAlways};
    const auto byte = [&] { return static_cast<std::uint8_t>(pick(2) == 0 ? 0xff : pick(256)); };
    const auto op = [&] { return static_cast<StencilOp>(pick(2) * pick(8)); };
    return {byte(), byte(), byte(), static_cast<Compare>(pick(8)), op(), op(), op()};
  }

  void pick_state(const arch::Target& target, bool reversed, std::uint8_t samples_log2) {
    const unsigned usual = (reversed ? 4 : 1) | 2 * pick(2);
    state = {.depth_min = pick(8) == 0 ? pick_unit() / 2 : 0,
             .depth_max = pick(8) == 0 ? 1 - pick_unit() / 2 : 1,
             .target = target,
             .samples = {.count_log2 = samples_log2},
             .late = pick(3) == 0,
             .depth_compare = static_cast<Compare>(pick(6) == 0 ? pick(8) : usual),
             .depth_write = pick(4) != 0,
             .stencil_front = pick_face(),
             .stencil_back = pick_face()};
    for (unsigned i = 0; i < arch::kMaxSamples; ++i) {
      state.samples.x[i] = pick(16);
      state.samples.y[i] = pick(16);
    }
  }

  /// A sloping square: whole and in order, or ragged and scattered.
  void add_primitive() {
    const bool scattered = pick(3) == 0;
    const unsigned side = 2 + pick(8);
    const unsigned spread = pick(4) == 0 ? 23 : 3;
    const unsigned left = pick(spread);
    const unsigned top = pick(spread);
    const float depth = pick_unit() * 1.125F - 0.0625F;
    const std::uint32_t whole = ~0U >> (32 - (4 << state.samples.count_log2));
    arch::RasterQuad quad{.depth_per_x = (pick_unit() - 0.5F) / 64,
                          .depth_per_y = (pick_unit() - 0.5F) / 64,
                          .primitive_id = pick(1000),
                          .layer = static_cast<std::uint16_t>(pick(6) == 0),
                          .front = pick(2) == 0};
    for (unsigned i = 0; i < side * side; ++i) {
      quad.x = 2 * (left + (scattered ? pick(side) : i % side));
      quad.y = 2 * (top + (scattered ? pick(side) : i / side));
      quad.coverage = scattered ? (random_() & random_() & whole) | 1U << pick(4) : whole;
      quad.eighths[i % 4] = pick(9);
      for (unsigned lane = 0; lane < 4; ++lane) {
        const unsigned row = quad.y + lane / 2;
        quad.depth[lane] = depth + quad.depth_per_x * static_cast<float>(quad.x + lane % 2) +
                           quad.depth_per_y * static_cast<float>(row);
      }
      quad.last = i + 1 == side * side && !scattered;
      add(quad);
    }
    if (scattered) add({.primitive_id = quad.primitive_id, .last = true});
  }

  std::mt19937 random_{7};
};
using FullDepth = DepthTraffic;

TEST_F(DepthTraffic, AHiddenSquareNeverReachesTheCache) {
  draw_square(kSide, {.depth = 0.25F});
  draw_square(kSide, {.depth = 0.5F});
  state.late = true;
  draw_square(kSide, {.depth = 0.5F});
  const auto counters = finish().counters;
  EXPECT_EQ(counters.hierarchical_z_culled, 2048U);
  EXPECT_EQ(counters.depth_cache_hits + counters.depth_cache_misses, 1024U);
  EXPECT_EQ(counters.depth_cache_read_bytes, kSide * kSide * 4);
}

TEST_F(DepthTraffic, BoundsServeAReversedFloatDepth) {
  state.target = target_in(1, Format::kR32);
  state.depth_compare = Compare::kGreaterEqual;
  for (const float depth : {0.5F, 0.5F, 0.25F}) draw_square(16, {.depth = depth});
  const auto counters = finish().counters;
  EXPECT_EQ(counters.hierarchical_z_culled, 64U);
  EXPECT_EQ(counters.early_culled, 64U);
}

TEST_F(DepthTraffic, BoundsSpareNoQuadThatCouldPassOrLeaveATrace) {
  draw_square(8, {.depth = 0.25F});
  state.stencil_front = {0, 0, 0xff, Compare::kAlways, {}, StencilOp::kIncrement, {}};
  draw_square(8, {.depth = 0.5F});
  state.stencil_front = {.compare = Compare::kAlways};
  state.depth_compare = Compare::kAlways;
  draw_square(8, {.depth = 1});
  state.depth_compare = Compare::kLess;
  // What the stencil test stops must not tighten the bounds.
  state.stencil_front.compare = Compare::kNever;
  draw_square(8, {.depth = 0.25F});
  state.stencil_front.compare = Compare::kAlways;
  draw_square(8, {.depth = 0.5F});
  const auto result = finish();
  EXPECT_EQ(result.counters.hierarchical_z_culled, 0U);
  EXPECT_EQ(element(result, state.target, 7, 7), 0x01800000U);
}

TEST_F(DepthTraffic, BlocksThatShareAPlaceDoNotShareBounds) {
  constexpr unsigned kAlias = 8 << arch::kBoundsColumnBits;
  state.target.tiles_per_row = kAlias / 2;
  state.depth_compare = Compare::kGreater;
  std::ranges::fill(bench.memory.view(0, kTargetBytes), 0);
  draw_square(8, {.depth = 0.75F});
  draw_square(8, {.x = kAlias, .depth = 0.25F});
  EXPECT_EQ(finish().counters.early_culled, 0U);
}

TEST_F(DepthTraffic, HidesMemoryLatency) {
  add_square(kSide, {});
  end_draw();
  // A cycle for each quad, one for each line of four, and the first line's latency.
  EXPECT_LT(finish({.latency_cycles = 150}).out.survivors.cycles[1024], 1024 + 256 + 2 * 150U);
}

TEST_F(DepthTraffic, EarlyDrawsDoNotWaitForTheRop) {
  for (unsigned draw = 0; draw < arch::kDepthDraws; ++draw) draw_square(4, {.x = 4 * draw});
  bench.in.shaded.clear();
  EXPECT_EQ(bench.tlm({}).out.survivors.size(), 5 * arch::kDepthDraws);
}

TEST_F(DepthTraffic, RandomStreamsAgree) { check_streams(16); }

TEST_F(FullDepth, OneLineOneWaitingQuadAndNoBounds) {
  bench.config.depth_cache.size_bytes = 64;
  bench.config.depth_cache.ways = 1;
  bench.config.rop.waiting_quads = 1;
  bench.config.depth_stencil.hierarchical = 0;
  check_streams(12);
}

TEST_F(FullDepth, LongRandomStreamsAgree) { check_streams(160); }

}  // namespace
}  // namespace rastrum::test
