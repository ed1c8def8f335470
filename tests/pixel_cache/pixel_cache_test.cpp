// The pixel cache's regions and codecs, with the depth unit as its client.
#include "model/golden/depth/depth_stencil.hpp"
#include "model/tlm/depth/depth_stencil.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using arch::LineCodec;

class PixelCacheTest : public testing::Test {
 protected:
  using Bench = UnitBench<golden::DepthStencil, timed::DepthStencil>;
  /// The stored depth of each pixel.
  using Codes = std::function<std::uint32_t(unsigned x, unsigned y)>;
  static constexpr unsigned kSide = 64;
  static constexpr std::uint32_t kRoomBytes = kSide * kSide * 8;
  static constexpr std::uint32_t kLines = 256;  ///< Of a 32-bit surface: twice what is cached.

  PixelCacheTest() {
    bench.memory.grow_to(3 * kRoomBytes);
    std::minstd_rand random(1);
    for (std::uint8_t& byte : bench.memory.view(0, bench.memory.size())) byte = random();
  }

  /// Surface `region` has the region of that number.
  void choose(Format format, std::uint8_t region = 0) {
    const arch::TileShape shape(format);
    state.target = {region * kRoomBytes, shape.size_bytes(kSide, kSide),
                    static_cast<std::uint16_t>(shape.tiles_per_row(kSide)), format};
    command = {.address = state.target.address,
               .lines = state.target.plane_bytes / arch::kLineBytes,
               .first_state_word = static_cast<std::uint16_t>(region * 8184),
               .region = region,
               .narrow = format == Format::kZ16};
  }

  void clear(std::uint32_t word, LineCodec codec) {
    command.value.fill(word);
    command.codec = codec;
    command.op = arch::CacheOp::kClear;
    end_with(arch::Token::kEndOfDraw, {.cache = command});
  }
  void expand(std::uint8_t region = 0) {
    end_with(arch::Token::kEndOfDraw, {.cache = {.region = region, .op = arch::CacheOp::kExpand}});
  }
  void barrier() { end_with(arch::Token::kBarrier, {}); }

  void add_quad(unsigned x, unsigned y, const Codes& codes, std::uint32_t coverage = 0xf) {
    const double largest = state.target.format == Format::kZ16 ? 0xffff : 0xffffff;
    arch::RasterQuad quad{.coverage = coverage,
                          .x = static_cast<std::uint16_t>(x),
                          .y = static_cast<std::uint16_t>(y),
                          .front = true};
    for (unsigned i = 0; i < 4; ++i) {
      quad.depth[i] = static_cast<float>(codes(x + i % 2, y + i / 2) / largest);
    }
    bench.in.quads.push_back(quad);
  }

  /// The first `rows` rows, 4×4 pixels at a time.
  void draw(const Codes& codes, unsigned rows = kSide) {
    for (unsigned i = 0; i < kSide * rows / 4; ++i) {
      add_quad(i / 4 % (kSide / 4) * 4 + i % 2 * 2, i / kSide * 4 + i / 2 % 2 * 2, codes);
    }
    end_with(arch::Token::kEndOfDraw, state);
  }

  void end_with(arch::Token token, const arch::DepthStencilState& draw_state) {
    bench.in.state.push_back(draw_state);
    bench.in.quads.push_back({.token = token});
    bench.in.shaded.push_back({.token = token});
  }

  /// The bench compares memory with golden's, which knows no compression.
  Bench::Result finish(const Stalls& stalls = {}) {
    for (std::uint8_t region = 0; region < 3; ++region) expand(region);
    barrier();
    return bench.check(stalls);
  }

  /// Whether a line of these codes is compressed.
  bool packs(Format format, LineCodec codec, const Codes& codes) {
    bench.in = {};
    choose(format);
    clear(format == Format::kZ16 ? ~0U : 0xffffff, codec);
    for (unsigned i = 0; i < (format == Format::kZ16 ? 8 : 4); ++i) {
      add_quad(i / 2 * 2, i % 2 * 2, codes);
    }
    end_with(arch::Token::kEndOfDraw, state);
    return finish().counters.depth_cache_half_writes == 1;
  }

  void check_random_streams();

  Bench bench;
  arch::CacheCommand command;
  arch::DepthStencilState state{.depth_max = 1,
                                .depth_compare = arch::Compare::kLess,
                                .depth_write = true,
                                .stencil_front = {.compare = arch::Compare::kAlways},
                                .stencil_back = {.compare = arch::Compare::kAlways}};
};

auto slope(std::uint32_t base) {
  return [=](unsigned x, unsigned y) { return base + 300 * x + 7 * y; };
}

TEST_F(PixelCacheTest, AClearedLineIsNeverReadAndIsWrittenOnce) {
  choose(Format::kZ24s8);
  clear(0x5affffff, LineCodec::kNone);
  draw(slope(0x8000), 16);
  const Bench::Result result = finish();
  EXPECT_EQ(result.counters.depth_cache_cleared_fills, 64U);
  EXPECT_EQ(result.counters.depth_cache_write_bytes, 64U * 64);
  EXPECT_EQ(result.counters.depth_cache_expand_bytes, (kLines - 64) * 64);
  EXPECT_TRUE(result.out.depth_read.empty());
  EXPECT_EQ(result.out.depth_write.size(), kLines);
  EXPECT_EQ(result.memory.load<std::uint32_t>(4), 0x5a008000U + 300);
  EXPECT_EQ(result.memory.load<std::uint32_t>(kLines * 64 - 4), 0x5affffffU);
}

TEST_F(PixelCacheTest, ASecondClearCostsNoTraffic) {
  choose(Format::kZ24s8);
  clear(1, LineCodec::kPlane);
  clear(2, LineCodec::kPlane);
  const Bench::Result result = finish();
  EXPECT_EQ(result.out.depth_write.size(), kLines);
  EXPECT_EQ(result.memory.load<std::uint32_t>(0), 2U);
}

TEST_F(PixelCacheTest, PlanesMoveAsHalfLinesUntilTheyAreExpanded) {
  choose(Format::kZ24s8);
  clear(0xffffff, LineCodec::kPlane);
  draw(slope(0x400000));
  barrier();
  draw(slope(0x200000));
  const auto counters = finish().counters;
  EXPECT_EQ(counters.depth_cache_half_writes, 2 * kLines);
  EXPECT_EQ(counters.depth_cache_write_bytes, 2 * kLines * 32);
  EXPECT_EQ(counters.depth_cache_read_bytes, kLines * 32);
  EXPECT_EQ(counters.depth_cache_expand_bytes, kLines * (32 + 64));
}

TEST_F(PixelCacheTest, WithRevisitsOnlyTheFirstWriteIsPlain) {
  choose(Format::kZ24s8);
  command.revisits_only = true;
  clear(0xffffff, LineCodec::kPlane);
  draw(slope(0x400000));
  barrier();
  draw(slope(0x200000));
  EXPECT_EQ(finish().counters.depth_cache_write_bytes, kLines * (64 + 32));
}

/// Flat, but for one pixel.
auto bump(std::uint32_t base, std::int32_t height) {
  return [=](unsigned x, unsigned y) { return base + (x == 3 && y == 2 ? height : 0); };
}

TEST_F(PixelCacheTest, EachCodecFitsUpToTheEndsOfItsFields) {
  struct Field {
    Format format;
    LineCodec codec;
    std::int32_t step;
    std::int32_t bits;
  };
  // Green moves red and blue with it.
  for (const auto [format, codec, step, bits] :
       {Field{Format::kZ24s8, LineCodec::kPlane, 1, 14},
        Field{Format::kZ16, LineCodec::kPlane, 1, 7},
        Field{Format::kZ24s8, LineCodec::kDeltas, 1, 3},
        Field{Format::kZ24s8, LineCodec::kDeltas, 0x10000, 3},
        Field{Format::kZ24s8, LineCodec::kDeltas, 0x10101, 5}}) {
    SCOPED_TRACE(testing::Message() << bits << " bits in steps of " << step);
    const std::uint32_t base = format == Format::kZ16 ? 0x4040 : 0x404040;
    const std::int32_t end = 1 << (bits - 1);
    EXPECT_TRUE(packs(format, codec, bump(base, (end - 1) * step)));
    EXPECT_FALSE(packs(format, codec, bump(base, end * step)));
    EXPECT_TRUE(packs(format, codec, bump(base, -end * step)));
    EXPECT_FALSE(packs(format, codec, bump(base, (-end - 1) * step)));
  }
}

TEST_F(PixelCacheTest, SlopesHave21BitsOr14) {
  const auto rising = [](std::uint32_t per_x, std::uint32_t per_y) {
    return [=](unsigned x, unsigned y) { return per_x * x + per_y * y; };
  };
  EXPECT_TRUE(packs(Format::kZ24s8, LineCodec::kPlane, rising(0xfffff, 0xfffff)));
  EXPECT_FALSE(packs(Format::kZ24s8, LineCodec::kPlane, rising(0x100000, 0)));
  EXPECT_FALSE(packs(Format::kZ24s8, LineCodec::kPlane, rising(0, 0x100000)));
  EXPECT_TRUE(packs(Format::kZ16, LineCodec::kPlane, rising(5000, 0x1fff)));
  EXPECT_FALSE(packs(Format::kZ16, LineCodec::kPlane, rising(5000, 0x2000)));
}

void PixelCacheTest::check_random_streams() {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    const auto below = [&](unsigned end) -> unsigned { return random() % end; };
    const std::array formats{Format::kZ24s8, Format::kZ16,
                             seed % 2 == 0 ? Format::kR32g32 : Format::kZ24s8};
    bench.in = {};
    for (int draw = 0; draw < 60; ++draw) {
      const unsigned region = below(3);
      choose(formats[region], region);
      // The last lines are outside the region, whose last word of states is then partly used.
      command.lines -= 5 * region;
      command.revisits_only = below(4) == 0;
      if (below(6) == 0) clear(0x40404040, LineCodec(below(8) == 0 ? 0 : 1 + below(2)));
      if (below(16) == 0) expand(region);
      if (below(8) == 0) barrier();
      state.depth_compare = arch::Compare(below(2) == 0 ? 7 : below(8));
      state.stencil_front.value = 0x40 + below(5);
      state.stencil_front.write_mask = below(4) == 0 ? 0xff : 0;
      state.stencil_front.on_pass = arch::StencilOp::kReplace;
      const std::uint32_t base = (command.narrow ? 0x4040 : 0x404040) + below(3);
      const unsigned per_x = below(2) * below(200);
      const unsigned noise = 1 << below(2) * below(15);
      const unsigned span = 8 << below(4);
      for (unsigned tile = below(100); tile > 0; --tile) {
        const unsigned x = kSide - 4 - below(span / 4) * 4;
        const unsigned y = kSide - 4 - below(span / 4) * 4;
        for (unsigned i = below(2) * below(4); i < 4; ++i) {
          add_quad(
              x + i % 2 * 2, y + i / 2 * 2,
              [&](unsigned column, unsigned) { return base + per_x * column + below(noise); },
              below(8) == 0 ? 1 + below(15) : 0xf);
        }
      }
      end_with(arch::Token::kEndOfDraw, state);
    }
    const auto counters =
        finish({.percent = seed % 3 * 25, .latency_cycles = seed % 2 * 90, .seed = seed}).counters;
    EXPECT_GT(counters.depth_cache_half_writes, 0U);
    EXPECT_GT(counters.depth_cache_cleared_fills, 0U);
    if (HasFailure()) return;
  }
}

TEST_F(PixelCacheTest, RandomClearsDrawsAndExpansions) { check_random_streams(); }

using FullPixelCache = PixelCacheTest;

TEST_F(FullPixelCache, RandomStreamsWithOneLine) {
  bench.config.depth_cache.size_bytes = 64;
  bench.config.depth_cache.ways = 1;
  bench.config.rop.waiting_quads = 1;
  check_random_streams();
}

TEST_F(FullPixelCache, RandomStreamsWithEightLines) {
  bench.config.depth_cache.size_bytes = 512;
  bench.config.depth_cache.ways = 2;
  check_random_streams();
}

}  // namespace
}  // namespace rastrum::test
