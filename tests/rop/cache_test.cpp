// The traffic and timing of the ROP's caches, and random streams through all three levels.
#include <cmath>

#include "tests/rop/rop_bench.hpp"

namespace rastrum::test {
namespace {

using arch::BlendFactor;
using arch::Compare;
using arch::Format;
using arch::StencilOp;

constexpr Stalls kSlowMemory{.latency_cycles = 150};

TEST_F(RopTest, AClearReadsNothingAndWritesEachLineOnce) {
  state.depth_write = true;
  state.stencil_front = {
      .value = 3, .write_mask = 0xff, .compare = Compare::kAlways, .on_pass = StencilOp::kReplace};
  add_rectangle(128, 64);
  const auto result = finish();
  EXPECT_EQ(result.out.depth_read.size() + result.out.color_read.size(), 0U);
  EXPECT_EQ(result.out.depth_write.size(), 512U);
  EXPECT_EQ(result.out.color_write.size(), 512U);
  EXPECT_EQ(pixel(result, state.depth, 127, 63), 0x03800000U);
}

TEST_F(RopTest, ATestThatIsOffTouchesNoDepthLine) {
  add_rectangle(16, 16);
  const auto result = finish();
  EXPECT_EQ(result.counters.depth_cache_hits + result.counters.depth_cache_misses, 0U);
  EXPECT_EQ(result.counters.color_cache_misses, 16U);
  EXPECT_EQ(result.counters.color_cache_hits, 48U);
}

TEST_F(RopTest, HiddenQuadsTouchNoColourLineAndWriteNothingBack) {
  state.depth_compare = Compare::kLess;
  state.depth_write = true;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(128, 64);
  const auto result = finish();
  EXPECT_EQ(result.out.depth_read.size(), 512U);
  EXPECT_EQ(result.counters.color_cache_hits + result.counters.color_cache_misses, 0U);
  EXPECT_EQ(result.out.depth_write.size() + result.out.color_write.size(), 0U);
}

TEST_F(RopTest, APartWrittenLineIsFilledAroundWhatWasWritten) {
  preset(state.color, 0, 0, 0x01020304);
  state.color_mask = 0b0001;
  add({.color = {0.2F}, .coverage = 0b0001});
  end_draw();
  state.color_mask = 0xf;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add({.color = {0.2F, 0.2F, 0.2F, 0.2F}});
  const auto result = finish();
  EXPECT_EQ(pixel(result, state.color, 0, 0), 0x34353666U);
  EXPECT_EQ(pixel(result, state.color, 1, 0), 0x34353637U);
  EXPECT_EQ(result.out.color_read.size(), 1U);
}

TEST_F(RopTest, AReadWaitsForTheWriteBackOfItsLine) {
  // Five tiles 32 apart share a set of four ways, so under LRU each look-up misses.
  blend(BlendFactor::kOne, BlendFactor::kOne);
  for (unsigned i = 0; i < 50; ++i)
    add({.x = i % 5 % 2 * 128, .y = i % 5 / 2 * 128, .color = {1 / 255.0F}});
  const auto result = finish(kSlowMemory);
  EXPECT_EQ(result.counters.color_cache_misses, 50U);
  EXPECT_EQ(pixel(result, state.color, 128, 128), 10U);
}

TEST_F(RopTest, AnyAlignedRectangleOfTheCachesSizeStaysInIt) {
  for (const unsigned width : {8, 32, 256}) {
    add_rectangle(width, 2048 / width);
    add_rectangle(width, 2048 / width);
    end_draw();
    barrier();
  }
  EXPECT_EQ(bench.check().counters.color_cache_misses, 3 * 128U);
}

TEST_F(RopTest, HidesMemoryLatency) {
  state.depth_compare = Compare::kGreater;
  state.depth_write = true;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(256, 128);
  const auto result = finish(kSlowMemory);
  EXPECT_EQ(result.counters.passed, 256 * 128U);
  EXPECT_LT(result.out.retirements.cycles[0], 1.5 * 256 * 128 / 4);
}

TEST_F(RopTest, ABarrierWaitsForOneRoundTripWhenFewLinesAreDirty) {
  state.depth_write = true;
  add({});
  const auto result = finish(kSlowMemory);
  const Cycle wait = result.out.retirements.cycles[1] - result.out.color_write.cycles.at(0);
  EXPECT_GT(wait, 150U);
  EXPECT_LT(result.out.retirements.cycles[1] - result.out.retirements.cycles[0], 170U);
}

TEST_F(RopTest, WritesPastTheEndOfMemoryAreDropped) {
  const arch::Memory before = bench.memory;
  state.color.address = 2 * kTargetBytes;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(8, 8);
  EXPECT_TRUE(finish().memory == before);
}

/// Draws of every state on a few targets, with quads that often meet in a pixel or a set.
class RandomRopTest : public RopTest {
 protected:
  void check_streams(unsigned seeds) {
    for (unsigned seed = 1; seed <= seeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      random_.seed(seed);
      bench.in = {};
      for (std::uint8_t& byte : bench.memory.view(0, bench.memory.size())) byte = random_();
      for (unsigned draw = 0; draw < 60; ++draw) {
        if (draw == 0 || below(12) == 0) {
          barrier();
          choose_targets();
        }
        add_draw();
      }
      finish({.percent = seed % 3 * 15, .latency_cycles = seed * 47 % 200, .seed = seed});
    }
  }

 private:
  static constexpr std::uint32_t kPartBytes = kTargetBytes / 2;

  unsigned below(unsigned limit) { return random_() % limit; }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(arch::kNames<Enum>.size()));
  }
  Compare any_compare() { return below(2) == 0 ? Compare::kAlways : any<Compare>(); }
  std::uint8_t any_mask() { return below(2) == 0 ? 0xff : below(3) * random_(); }
  float any_float() {
    const std::array<float, 8> special{0, -0.0F, 1, 0.5F, NAN, INFINITY, -INFINITY, 1e-40F};
    if (below(8) == 0) return special[below(8)];
    if (below(16) == 0) return std::bit_cast<float>(static_cast<std::uint32_t>(random_()));
    return std::generate_canonical<float, 24>(random_);
  }
  arch::StencilFace any_face() {
    if (below(2) == 0) return {.compare = Compare::kAlways};
    const auto op = [&] { return static_cast<StencilOp>(below(below(2) == 0 ? 3 : 8)); };
    return {static_cast<std::uint8_t>(random_()),
            any_mask(),
            any_mask(),
            any_compare(),
            op(),
            op(),
            op()};
  }
  arch::BlendEquation any_equation() {
    return {any<arch::BlendOp>(), any<BlendFactor>(), any<BlendFactor>()};
  }

  void choose_targets() {
    for (unsigned i = 0; i < 2; ++i) {
      colors_[i] = target_at(i * kPartBytes, static_cast<Format>(below(8)));
      const std::array formats{Format::kNone, Format::kZ16, Format::kZ24s8, Format::kZ24s8};
      depths_[i] = target_at((2 + i) * kPartBytes, formats[below(4)]);
    }
  }

  void add_draw() {
    state = {.blend_constant = {any_float(), any_float(), any_float(), any_float()},
             .alpha_reference = any_float(),
             .color = colors_[below(2)],
             .depth = depths_[below(2)],
             .output_count = static_cast<std::uint8_t>(below(3) == 0 ? 1 + below(3) : 1),
             .shader_depth = below(4) == 0,
             .alpha_compare = any_compare(),
             .depth_compare = any_compare(),
             .depth_write = below(4) != 0,
             .stencil_front = any_face(),
             .stencil_back = any_face(),
             .blend = below(2) == 0,
             .blend_color = any_equation(),
             .blend_alpha = any_equation(),
             .color_mask = static_cast<std::uint8_t>(any_mask() & 0xf),
             .opaque_target = below(4) == 0};
    const unsigned spread = 2 << below(7);
    for (unsigned count = below(1 << below(11)); count > 0; --count) add_quad(spread);
    end_draw();
  }

  void add_quad(unsigned spread) {
    bench.in.fragments.push_back({.depth = {any_float(), any_float(), any_float(), any_float()},
                                  .primitive_id = static_cast<std::uint32_t>(random_()),
                                  .x = static_cast<std::uint16_t>(2 * below(spread)),
                                  .y = static_cast<std::uint16_t>(2 * below(spread / 2)),
                                  .coverage = static_cast<std::uint8_t>(1 + below(15)),
                                  .front = below(2) == 0});
    arch::QuadBeat beat{
        .lanes = static_cast<std::uint8_t>(any_mask() & bench.in.fragments.back().coverage)};
    for (unsigned i = 0; i < state.output_count; ++i) {
      for (Words& component : beat.value) {
        for (std::uint32_t& value : component) value = std::bit_cast<std::uint32_t>(any_float());
      }
      bench.in.colors.push_back(beat);
    }
  }

  std::mt19937 random_;
  std::array<arch::Target, 2> colors_{};
  std::array<arch::Target, 2> depths_{};
};

TEST_F(RandomRopTest, LevelsAgree) { check_streams(12); }

using FullRop = RandomRopTest;

TEST_F(FullRop, OneLineAndOneWaitingQuad) {
  bench.config.depth_cache.size_bytes = bench.config.color_cache.size_bytes = 64;
  bench.config.depth_cache.ways = bench.config.color_cache.ways = 1;
  bench.config.rop.waiting_quads = 1;
  check_streams(9);
}

TEST_F(FullRop, OneSetAndOneWay) {
  bench.config.depth_cache.size_bytes = 1024;
  bench.config.depth_cache.ways = 16;
  bench.config.color_cache.size_bytes = 512;
  bench.config.color_cache.ways = 1;
  bench.config.rop.waiting_quads = 1024;
  check_streams(30);
}

TEST_F(FullRop, LargestCaches) {
  bench.config.depth_cache.size_bytes = bench.config.color_cache.size_bytes = 262144;
  bench.config.depth_cache.ways = 1;
  bench.config.color_cache.ways = 16;
  check_streams(6);
}

}  // namespace
}  // namespace rastrum::test
