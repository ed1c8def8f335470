// The traffic and timing of the ROP's cache, and random streams through all three levels.
#include <cmath>

#include "tests/rop/rop_bench.hpp"

namespace rastrum::test {
namespace {

using arch::BlendFactor;
using arch::Compare;
using arch::Format;

constexpr Stalls kSlowMemory{.latency_cycles = 150};

TEST_F(RopTest, OverwritingReadsNothingAndWritesEachLineOnce) {
  add_rectangle(128, 64);
  const auto result = finish();
  EXPECT_EQ(result.out.color_read.size(), 0U);
  EXPECT_EQ(result.out.color_write.size(), 512U);
  EXPECT_EQ(result.counters.color_cache_misses, 512U);
  EXPECT_EQ(result.counters.color_cache_hits, 3 * 512U);
}

TEST_F(RopTest, HiddenQuadsTouchNoLine) {
  state.late_tests = true;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(128, 64);
  for (arch::FragmentQuad& quad : bench.in.fragments) quad.primitive_id = 0xf;
  const auto result = finish();
  EXPECT_EQ(result.counters.color_cache_hits + result.counters.color_cache_misses, 0U);
  EXPECT_EQ(result.out.color_write.size(), 0U);
}

TEST_F(RopTest, AFastClearIsBlendedOverWithoutARead) {
  const arch::RopState drawing = state;
  add({.x = 8});
  end_draw();
  state = {.cache = {.value = {7, 7, 7, 7}, .lines = 2, .op = arch::CacheOp::kClear}};
  end_draw();
  state = drawing;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add({.color = {0, 1}});
  end_draw();
  state = {.cache = {.op = arch::CacheOp::kExpand}};
  const auto result = finish();
  EXPECT_EQ(pixel(result, drawing.targets[0], 1, 1), 0xff07U);
  EXPECT_EQ(pixel(result, drawing.targets[0], 7, 3), 7U);
  EXPECT_EQ(result.out.color_read.size(), 0U);
}

TEST_F(RopTest, APartWrittenLineIsFilledAroundWhatWasWritten) {
  preset(color, 0, 0, {0x01020304});
  rule.mask = 0b0001;
  add({.color = {0.2F}, .coverage = 0b0001});
  end_draw();
  rule.mask = 0xf;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add({.color = {0.2F, 0.2F, 0.2F, 0.2F}});
  const auto result = finish();
  EXPECT_EQ(pixel(result, color, 0, 0), 0x34353666U);
  EXPECT_EQ(pixel(result, color, 1, 0), 0x34353637U);
  EXPECT_EQ(result.out.color_read.size(), 1U);
}

TEST_F(RopTest, AReadWaitsForTheWriteBackOfItsLine) {
  // Five tiles 32 apart share a set of four ways, so under LRU each look-up misses.
  blend(BlendFactor::kOne, BlendFactor::kOne);
  for (unsigned i = 0; i < 50; ++i)
    add({.x = i % 5 % 2 * 128, .y = i % 5 / 2 * 128, .color = {1 / 255.0F}});
  const auto result = finish(kSlowMemory);
  EXPECT_EQ(result.counters.color_cache_misses, 50U);
  EXPECT_EQ(pixel(result, color, 128, 128), 10U);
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
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(256, 128);
  const auto result = finish(kSlowMemory);
  EXPECT_EQ(result.counters.passed, 256 * 128U);
  EXPECT_LT(result.out.retirements.cycles[0], 1.5 * 256 * 128 / 4);
}

TEST_F(RopTest, ABarrierWaitsForOneRoundTripWhenFewLinesAreDirty) {
  add({});
  const auto result = finish(kSlowMemory);
  const Cycle wait = result.out.retirements.cycles[1] - result.out.color_write.cycles.at(0);
  EXPECT_GT(wait, 150U);
  EXPECT_LT(wait, 170U);
}

TEST_F(RopTest, AQuadTakesACycleOrSixIfItIsBlendedInFloats) {
  color = target_at(0, Format::kR8g8);
  blend(BlendFactor::kOne, BlendFactor::kZero);
  for (const arch::Number number : {arch::Number::kUnorm, arch::Number::kSnorm}) {
    rule.number = number;
    add_rectangle(8, 4);
    end_draw();
  }
  const std::vector<Cycle> cycles = finish().out.color_writes.cycles;
  EXPECT_EQ(cycles.at(7) - cycles.at(1), 6U);
  EXPECT_EQ(cycles.at(16) - cycles.at(10), 36U);
}

TEST_F(RopTest, WritesPastTheEndOfMemoryAreDropped) {
  const arch::Memory before = bench.memory;
  color.address = 2 * kTargetBytes;
  blend(BlendFactor::kOne, BlendFactor::kOne);
  add_rectangle(8, 8);
  EXPECT_TRUE(finish().memory == before);
}

/// Draws of every state on a few targets, with quads that often meet in a pixel or a set.
class RandomRopTest : public RopTest {
 protected:
  void check_streams(unsigned seeds) {
    const arch::RopState plain = state;
    for (unsigned seed = 1; seed <= seeds && !HasFailure(); ++seed) {
      SCOPED_TRACE(seed);
      random_.seed(seed);
      bench.in = {};
      bench.memory.grow_to(arch::kMaxColorTargets * kPartBytes);
      for (std::uint32_t address = 0; address < bench.memory.size(); address += 4) {
        bench.memory.store<std::uint32_t>(address, random_());
      }
      state = plain;
      add({});
      end_draw();
      barrier();
      choose_targets();
      for (unsigned draw = 0; draw < 60; ++draw) {
        if (below(12) == 0) {
          barrier();
          choose_targets();
        }
        add_draw();
      }
      finish({.percent = seed % 3 * 15, .latency_cycles = seed * 47 % 200, .seed = seed});
    }
  }

 private:
  static constexpr unsigned kWidth = 64;
  static constexpr unsigned kHeight = 16;
  static constexpr unsigned kPlanes = 16;
  static constexpr std::uint32_t kPartBytes = kWidth * kHeight * kPlanes * 16;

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
    const float unit = std::generate_canonical<float, 24>(random_);
    return below(4) == 0 ? std::ldexp(2 * unit - 1, static_cast<int>(below(48)) - 28) : unit;
  }
  arch::BlendEquation any_equation() {
    return {any<arch::BlendOp>(), any<BlendFactor>(), any<BlendFactor>()};
  }

  void choose_targets() {
    for (unsigned i = 0; i < targets_.size(); ++i) {
      const auto format = static_cast<Format>(below(static_cast<unsigned>(Format::kBc1Rgba)));
      targets_[i] = target_at(i * kPartBytes, format, kWidth, kHeight);
    }
  }

  arch::ColorRule any_rule() {
    return {.blend_color = any_equation(),
            .blend_alpha = any_equation(),
            .number = below(3) == 0 ? arch::Number::kUnorm : any<arch::Number>(),
            .order = below(2) == 0 ? arch::ChannelOrder::kRgba : any<arch::ChannelOrder>(),
            .mask = static_cast<std::uint8_t>(any_mask() & 0xf),
            .logic_op = static_cast<std::uint8_t>(below(16)),
            .has_logic_op = below(6) == 0,
            .blend = below(2) == 0,
            .srgb = below(4) == 0,
            .opaque = below(4) == 0,
            .dither = below(2) == 0};
  }

  void add_draw() {
    state = {.blend_constant = {any_float(), any_float(), any_float(), any_float()},
             .alpha_reference = any_float(),
             .output_count = static_cast<std::uint8_t>(1 + below(below(2) == 0 ? 9 : 2)),
             .samples_log2 = static_cast<std::uint8_t>(below(2) * below(4)),
             .broadcast = below(4) == 0,
             .dual_source = below(4) == 0,
             .shader_depth = below(4) == 0,
             .late_tests = below(2) == 0,
             .alpha_to_coverage = below(4) == 0,
             .alpha_to_one = below(6) == 0,
             .unclamped_alpha = below(2) == 0,
             .alpha_compare = any_compare()};
    const unsigned first = below(targets_.size());
    for (unsigned i = 0; i < targets_.size(); ++i) {
      if (i == 0 || below(2) == 0) state.targets[i] = targets_[(first + i) % targets_.size()];
      state.rules[i] = any_rule();
    }
    const unsigned spread = 4 << below(4);
    for (unsigned count = below(1 << below(10)); count > 0; --count) add_quad(spread);
    end_draw();
  }

  void add_quad(unsigned spread) {
    const auto any_word = [&] { return static_cast<std::uint32_t>(random_()); };
    bench.in.fragments.push_back({.depth = {any_float(), any_float(), any_float(), any_float()},
                                  .depth_per_x = any_float(),
                                  .depth_per_y = any_float(),
                                  .coverage = any_word(),
                                  .primitive_id = below(2) * any_word(),
                                  .x = static_cast<std::uint16_t>(2 * below(spread)),
                                  .y = static_cast<std::uint16_t>(2 * below(spread / 4)),
                                  .layer = static_cast<std::uint16_t>(below(4) / 3),
                                  .front = below(2) == 0});
    arch::QuadBeat beat{.lanes = static_cast<std::uint8_t>(any_mask() & 0xf)};
    for (unsigned i = 0; i < state.output_count; ++i) {
      for (Words& component : beat.value) {
        for (std::uint32_t& value : component) {
          value = below(16) == 0 ? below(600) - 300 : std::bit_cast<std::uint32_t>(any_float());
        }
      }
      bench.in.colors.push_back(beat);
    }
  }

  std::mt19937 random_;
  std::array<arch::Target, arch::kMaxColorTargets> targets_{};
};

TEST_F(RandomRopTest, LevelsAgree) { check_streams(24); }

using FullRop = RandomRopTest;

TEST_F(FullRop, OneLineAndOneWaitingQuad) {
  bench.config.color_cache.size_bytes = 64;
  bench.config.color_cache.ways = 1;
  bench.config.rop.waiting_quads = 1;
  check_streams(9);
}

TEST_F(FullRop, OneWayAndALongQueue) {
  bench.config.color_cache.size_bytes = 512;
  bench.config.color_cache.ways = 1;
  bench.config.rop.waiting_quads = 1024;
  check_streams(30);
}

TEST_F(FullRop, LargestCache) {
  bench.config.color_cache.size_bytes = 262144;
  bench.config.color_cache.ways = 16;
  check_streams(6);
}

}  // namespace
}  // namespace rastrum::test
