// The hits, misses, counters and rates of the texture cache.
#include <gmock/gmock.h>

#include <list>

#include "model/arch/texture_layout.hpp"
#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using arch::Layout;
using testing::ElementsAre;

constexpr std::array kLayouts{Layout::kTiled, Layout::kLinear, Layout::kMorton};

ElementBits gradient(const Element& at) { return {at.x + 256 * at.y}; }

arch::SampleQuad texel_at(const arch::Sampler& sampler, int x, int y) {
  return quad_at((x + 0.5F) / sampler.width, (y + 0.5F) / sampler.height);
}

/// A square of pixels, row by row, `texels` apart on a texture of `size`, and off the tiles' grid.
std::vector<arch::SampleQuad> square(int quads_across, float texels, float size) {
  const float step = texels / size;
  std::vector<arch::SampleQuad> quads;
  for (int y = 0; y < quads_across; ++y) {
    for (int x = 0; x < quads_across; ++x) {
      quads.push_back(quad_at((2 * x + 0.8F) * step, (2 * y + 0.8F) * step, step, step));
    }
  }
  return quads;
}

TEST(TextureLayout, OffsetsAndSizesByHand) {
  const auto offset = [](Layout layout, std::uint32_t x, std::uint32_t y) {
    return arch::element_offset_bytes(layout, Format::kR8g8b8a8, 20, 6, x, y);
  };
  EXPECT_EQ(offset(Layout::kTiled, 13, 5), (5 + 3) * 64U + (4 + 1) * 4);
  EXPECT_EQ(offset(Layout::kLinear, 13, 5), 5 * 128U + 13 * 4);
  EXPECT_EQ(offset(Layout::kMorton, 13, 5), (64U + 0b110011) * 4);  // (5, 5) of the second 8×8.
  EXPECT_EQ(arch::slice_bytes(Layout::kTiled, Format::kR8g8b8a8, 20, 6), 5 * 2 * 64U);
  EXPECT_EQ(arch::slice_bytes(Layout::kLinear, Format::kR8g8b8a8, 20, 6), 6 * 128U);
  EXPECT_EQ(arch::slice_bytes(Layout::kMorton, Format::kR8g8b8a8, 20, 6), 32 * 8 * 4U);
  EXPECT_EQ(arch::slice_bytes(Layout::kMorton, Format::kBc1Rgb, 1, 1), 64U);
}

TEST(TextureCache, AProbeLooksUpEachOfItsLinesOnce) {
  Scene scene;
  const arch::Sampler sampler = linear(scene.paint(Format::kR8g8b8a8, 8, 8, gradient));
  scene.draw(sampler, {quad_at(0.125F, 0.125F, 0.125F, 0.125F), quad_at(0.5F, 0.5F)});
  const Sampled sampled = scene.check();
  EXPECT_THAT(sampled.reads, testing::UnorderedElementsAre(0, 64, 128, 192));
  EXPECT_EQ(sampled.counters.texture_cache_misses, 4U);
  EXPECT_EQ(sampled.counters.texture_cache_hits, 1U);
  EXPECT_EQ(sampled.counters.texture_cache_read_bytes, 256U);
}

TEST(TextureCache, OnlyABarrierEmptiesIt) {
  Scene scene;
  const arch::Sampler sampler = scene.paint(Format::kR8, 1, 1, gradient);
  scene.draw(sampler, {quad_at(0, 0)});
  scene.draw(sampler, {quad_at(0, 0)});
  scene.barrier();
  scene.draw(sampler, {quad_at(0, 0)});
  EXPECT_THAT(scene.check().reads, ElementsAre(0, 0));
}

TEST(TextureCache, UsageChargesEachMissToItsDrawAndSampler) {
  Scene scene;
  arch::TextureState state{};
  state.samplers[3] = linear(scene.paint(Format::kR8g8b8a8, 8, 8, gradient));
  state.samplers[15] = scene.paint(Format::kR8g8b8a8, 8, 8, gradient);
  const auto from = [](std::uint8_t sampler, float s) {
    arch::SampleQuad quad = quad_at(s, s);
    quad.sampler = sampler;
    return quad;
  };
  scene.draw(state, {from(3, 0.5F), from(15, 0), from(3, 0.5F)});
  scene.draw(state, {from(3, 0.5F), from(15, 0.9F)});
  scene.barrier();
  const std::vector<arch::TextureUsage> usage = scene.check().usage;
  using Bytes = std::array<std::uint32_t, arch::kMaxSamplers>;
  Bytes first{};
  Bytes second{};
  first[3] = 256;
  first[15] = second[15] = 64;
  ASSERT_EQ(usage.size(), 3U);
  EXPECT_EQ(usage[0].read_bytes, first);
  EXPECT_EQ(usage[1].read_bytes, second);
  EXPECT_EQ(usage[2].read_bytes, Bytes{});
  EXPECT_EQ(usage[2].token, arch::Token::kBarrier);
}

/// The default cache's set for a line of an RGBA8 texture of 128 KiB at address 0, as the manual
/// has it.
std::uint32_t documented_set(Layout layout, std::uint32_t x, std::uint32_t y, std::uint32_t line) {
  const auto from_top = [](std::uint32_t n) {
    return (n & 1) << 5 | (n & 2) << 3 | (n & 4) << 1 | (n & 8) >> 1;
  };
  if (layout == Layout::kMorton) return line % 64 ^ from_top(line / 64 ^ line / 1024);
  const bool tiled = layout == Layout::kTiled;
  const std::uint32_t along = tiled ? x / 4 : y;
  const std::uint32_t across = tiled ? y / 4 : x / 16;
  const std::uint32_t bank =
      tiled ? (along ^ across) % 2 + across % 2 * 2 : along % 2 + (along / 2 ^ across) % 2 * 2;
  return (bank ^ along / 2 * 4 ^ from_top(across / 2)) % 64;
}

struct ReferenceLru {
  void look_up(std::uint32_t set, std::uint32_t line) {
    std::list<std::uint32_t>& lines = sets[set];
    ++(lines.remove(line) != 0 ? hits : misses);
    lines.push_front(line);
    if (lines.size() > ways) lines.pop_back();
  }
  std::size_t ways;
  std::array<std::list<std::uint32_t>, 64> sets;
  std::uint64_t hits = 0;
  std::uint64_t misses = 0;
};

/// Bilinear quads scattered over a texture of eight times the cache's size.
ReferenceLru scatter(Scene& scene) {
  constexpr std::uint32_t kWidth = 256;
  constexpr std::uint32_t kHeight = 128;
  const Layout layout = scene.config.texture.layout;
  ReferenceLru reference{scene.config.texture_cache.ways};
  std::minstd_rand random(1);
  std::vector<arch::SampleQuad> quads(3000, {.lanes = 0xf});
  for (arch::SampleQuad& quad : quads) {
    std::vector<std::uint32_t> seen;
    std::array<std::array<std::uint32_t, 2>, 4> at{};
    const std::uint32_t left = random() % (kWidth - 12);
    const std::uint32_t top = random() % (kHeight - 12);
    for (std::size_t lane = 0; lane < 4; ++lane) {
      at[lane][0] = left + random() % 12;
      at[lane][1] = top + random() % 12;
      quad.coordinate[0][lane] = (at[lane][0] + 1.0F) / kWidth;
      quad.coordinate[1][lane] = (at[lane][1] + 1.0F) / kHeight;
    }
    for (std::uint32_t texel = 0; texel < 16; ++texel) {
      const std::uint32_t x = at[texel % 4][0] + texel / 4 % 2;
      const std::uint32_t y = at[texel % 4][1] + texel / 8;
      const std::uint32_t line =
          arch::element_offset_bytes(layout, Format::kR8g8b8a8, kWidth, kHeight, x, y) / 64;
      if (std::ranges::count(seen, line) != 0) continue;
      seen.push_back(line);
      reference.look_up(documented_set(layout, x, y, line), line);
    }
  }
  scene.draw(linear(scene.paint(Format::kR8g8b8a8, kWidth, kHeight, gradient)), quads);
  return reference;
}

TEST(TextureCache, HitsAndMissesAreThoseOfAReferenceLru) {
  for (const Layout layout : kLayouts) {
    Scene scene;
    scene.config.texture.layout = layout;
    const ReferenceLru reference = scatter(scene);
    const Stalls stalls{.percent = 10};
    const Sampled sampled =
        layout == Layout::kTiled ? scene.check(stalls) : scene.check_models(stalls);
    EXPECT_GT(reference.hits, 1000U);
    EXPECT_EQ(sampled.counters.texture_cache_hits, reference.hits);
    EXPECT_EQ(sampled.counters.texture_cache_misses, reference.misses);
  }
}

TEST(TextureCache, EachPolicyChoosesItsOwnVictim) {
  using enum arch::Replacement;
  // After 0 1 2 3 0, line 4 replaces 1 (oldest use), 0 (oldest fill) or 2 (the tree's other half).
  for (const auto& [policy, victim] : {std::pair{kLru, 1}, {kFifo, 0}, {kTree, 2}}) {
    for (int asked = 0; asked < 4; ++asked) {
      Scene scene;
      scene.config.texture_cache.size_bytes = 256;
      scene.config.texture_cache.replacement = policy;
      const arch::Sampler sampler = scene.paint(Format::kR8g8b8a8, 32, 4, gradient);
      std::vector<arch::SampleQuad> quads;
      for (const int tile : {0, 1, 2, 3, 0, 4, asked})
        quads.push_back(texel_at(sampler, 4 * tile, 0));
      scene.draw(sampler, quads);
      EXPECT_EQ(scene.check_models().reads.size(), asked == victim ? 6U : 5U);
    }
  }
}

TEST(TextureCache, ARectangleOfItsOwnSizeFitsInEveryLayout) {
  for (const Layout layout : kLayouts) {
    for (const int width : {32, 64, 256}) {
      Scene scene;
      scene.config.texture.layout = layout;
      const arch::Sampler sampler = scene.paint(Format::kR8g8b8a8, 512, 256, gradient);
      std::vector<arch::SampleQuad> quads(4096);
      for (int i = 0; i < 4096; ++i) quads[i] = texel_at(sampler, i % width, i / width);
      scene.draw(sampler, quads);
      scene.draw(sampler, quads);
      EXPECT_EQ(scene.check_models().counters.texture_cache_misses, 256U) << width;
    }
  }
}

TEST(TextureCache, TheLinesOfABilinearPixelLieInDifferentBanks) {
  for (const Layout layout : kLayouts) {
    for (const std::uint32_t line_bytes : {64, 256}) {
      for (const Format format : {Format::kR8, Format::kR8g8b8a8, Format::kBc1Rgb, Format::kBc3}) {
        Scene scene;
        scene.config.texture.layout = layout;
        scene.config.texture_cache.line_bytes = line_bytes;
        scene.config.texture_cache.lines = arch::LineContents::kDecoded;
        std::vector<arch::SampleQuad> quads(256);
        for (int i = 0; i < 256; ++i) quads[i] = quad_at(i % 16 / 16.0F, (i >> 4) / 16.0F);
        scene.draw(linear(scene.paint(format, 256, 256, gradient)), quads);
        EXPECT_EQ(scene.check_models().counters.texture_cache_bank_conflicts, 0U)
            << static_cast<int>(layout) << ' ' << line_bytes << ' ' << static_cast<int>(format);
      }
    }
  }
}

TEST(TextureCache, FourLinesInOneBankTakeFourCycles) {
  Scene scene;
  scene.config.texture_cache.banks = 1;
  scene.draw(linear(scene.paint(Format::kR8g8b8a8, 8, 8, gradient)),
             std::vector(100, quad_at(0.5F, 0.5F)));
  const Sampled sampled = scene.check_models();
  EXPECT_EQ(sampled.counters.texture_cache_bank_conflicts, 300U);
  EXPECT_EQ(sampled.cycles[99] - sampled.cycles[49], 200U);
}

TEST(TextureCache, WhatAMissReadsDependsOnTheLine) {
  // The eight blocks of one BC1 tile, then the first block of the next.
  const auto reads = [](std::uint32_t line_bytes, arch::LineContents lines) {
    Scene scene;
    scene.config.texture_cache.line_bytes = line_bytes;
    scene.config.texture_cache.lines = lines;
    const arch::Sampler sampler = scene.paint(Format::kBc1Rgb, 64, 8, gradient);
    std::vector<arch::SampleQuad> quads(9, texel_at(sampler, 16, 0));
    for (int block = 0; block < 8; ++block) {
      quads[block] = texel_at(sampler, block % 4 * 4, block / 4 * 4);
    }
    scene.draw(sampler, quads);
    return scene.check_models().reads;
  };
  using enum arch::LineContents;
  EXPECT_THAT(reads(64, kCompressed), ElementsAre(0, 64));
  EXPECT_THAT(reads(256, kCompressed), ElementsAre(0, 64, 128, 192));
  EXPECT_THAT(reads(64, kDecoded), ElementsAre(0, 0, 0, 0, 0, 0, 0, 0, 64));
  EXPECT_THAT(reads(256, kDecoded), ElementsAre(0, 0, 64));
}

TEST(TextureCache, HitsTakeACycleForEachProbeEvenAcrossTiles) {
  for (const auto& [mip, probes] :
       {std::pair{arch::MipFilter::kNone, 1U}, {arch::MipFilter::kLinear, 2U}}) {
    Scene scene;
    const std::vector<arch::SampleQuad> once = square(12, 1.5F, 64);
    std::vector<arch::SampleQuad> quads;
    for (int i = 0; i < 8; ++i) quads.insert(quads.end(), once.begin(), once.end());
    scene.draw(linear(scene.paint(Format::kR8g8b8a8, 64, 64, gradient, 7), mip), quads);
    const std::vector<Cycle> cycles = scene.check().cycles;
    EXPECT_EQ(cycles.back() - cycles[cycles.size() / 2 - 1], probes * quads.size() / 2);
  }
}

TEST(TextureCache, StallsAreChargedToTheirCause) {
  const auto counters = [](std::uint32_t fifo_depth, std::uint32_t misses, unsigned latency) {
    Scene scene;
    scene.config.texture_cache.fifo_depth = fifo_depth;
    scene.config.texture_cache.outstanding_misses = misses;
    const arch::Sampler sampler = scene.paint(Format::kR8g8b8a8, 8, 4, gradient);
    scene.draw(sampler, {texel_at(sampler, 0, 0), texel_at(sampler, 4, 0)});
    return scene.check_models({.latency_cycles = latency}).counters;
  };
  // What 100 more cycles of latency add, for two misses: overlapped, or one after the other.
  const auto added = [&](std::uint32_t fifo_depth, std::uint32_t misses) {
    const auto near = counters(fifo_depth, misses, 50);
    const auto far = counters(fifo_depth, misses, 150);
    return std::array{
        far.texture_cache_memory_stall_cycles - near.texture_cache_memory_stall_cycles,
        far.texture_cache_fifo_stall_cycles - near.texture_cache_fifo_stall_cycles,
        far.texture_cache_miss_stall_cycles - near.texture_cache_miss_stall_cycles};
  };
  EXPECT_THAT(added(16, 2), ElementsAre(100, 0, 0));
  EXPECT_THAT(added(16, 1), ElementsAre(200, 0, 100));
  EXPECT_THAT(added(1, 2), ElementsAre(200, 200, 0));
}

/// Of the rate with no latency, on a trilinear stream over 20 times the default cache's size.
double rate_kept(std::uint32_t fifo_depth, unsigned latency, bool with_rtl) {
  Scene scene;
  scene.config.texture_cache.fifo_depth = fifo_depth;
  const arch::Sampler sampler = scene.paint(Format::kR8g8b8a8, 256, 256, gradient, 9);
  scene.draw(linear(sampler, arch::MipFilter::kLinear), square(85, 1.5F, 256));
  const auto cycles = [&](unsigned latency_cycles) {
    const Stalls stalls{.latency_cycles = latency_cycles};
    const Sampled sampled = with_rtl ? scene.check(stalls) : scene.check_models(stalls);
    EXPECT_GE(sampled.counters.texture_cache_read_bytes,
              16 * scene.config.texture_cache.size_bytes);
    return static_cast<double>(sampled.cycles.back());
  };
  const double kept = cycles(0) / cycles(latency);
  testing::Test::RecordProperty("kept_at_" + std::to_string(latency), std::to_string(kept));
  return kept;
}

TEST(TextureCache, TheFifoHidesTheLatencyOfMemory) {
  const std::uint32_t fifo_depth = arch::Config().texture_cache.fifo_depth;
  EXPECT_GE(rate_kept(fifo_depth, 100, true), 0.97);
  EXPECT_GE(rate_kept(fifo_depth, 150, false), 0.97);
}

TEST(TextureCache, AFifoOneDeepDoesNot) { EXPECT_LT(rate_kept(1, 100, false), 0.5); }

TEST(FullTextureCache, AFifoOneDeepHidesNothingInTheRtl) {
  EXPECT_LT(rate_kept(1, 100, true), 0.5);
}

TEST(TextureCache, MoreMissesToASetThanItHasWaysEvictNoLineBeforeItsReaders) {
  Scene scene;
  // Tiles 32 columns apart share a set.
  const arch::Sampler sampler = scene.paint(
      Format::kR8g8b8a8, 2048, 4, [](const Element& at) { return ElementBits{at.x / 128}; });
  std::vector<arch::SampleQuad> quads(48);
  for (int i = 0; i < 48; ++i) quads[i] = texel_at(sampler, i % 16 * 128, 0);
  scene.draw(sampler, quads);
  const Sampled sampled = scene.check({.latency_cycles = 1000});
  ASSERT_EQ(sampled.counters.texture_cache_misses, 48U);
  for (int i = 0; i < 48; ++i) EXPECT_EQ(sampled.color(i)[0], i % 16 / 255.0F);
}

}  // namespace
}  // namespace rastrum::test
