// Hits, misses and rates, and the agreement of the levels on random streams.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using testing::ElementsAre;

ElementBits gradient(const Element& at) { return {at.x + 256 * at.y}; }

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

/// Of the second half of the quads.
Cycle later_cycles(const Sampled& sampled) {
  return sampled.cycles.back() - sampled.cycles[sampled.cycles.size() / 2 - 1];
}

TEST(TextureCache, AProbeLooksUpEachOfItsLinesOnce) {
  Scene scene;
  const arch::Sampler sampler = linear(scene.paint(Format::kR8g8b8a8, 8, 8, gradient));
  scene.draw(sampler, {quad_at(0.125F, 0.125F, 0.125F, 0.125F), quad_at(0.5F, 0.5F)});
  const Sampled sampled = scene.check();
  EXPECT_THAT(sampled.reads, testing::UnorderedElementsAre(0, 64, 128, 192));
  EXPECT_EQ(sampled.counters.texture_cache_misses, 4U);
  EXPECT_EQ(sampled.counters.texture_cache_hits, 1U);
  EXPECT_EQ(sampled.counters.requests, 2U);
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

TEST(TextureCache, ATextureOfItsOwnSizeFitsWhateverItsShape) {
  for (const int width : {16, 64, 512}) {
    Scene scene;
    const int height = 4096 / width;
    const arch::Sampler sampler = scene.paint(Format::kR8g8b8a8, width, height, gradient);
    std::vector<arch::SampleQuad> quads(4096);
    for (int i = 0; i < 4096; ++i) {
      const auto [y, x] = std::div(i, width);
      quads[i] = quad_at(1.0F * x / width, 1.0F * y / height);
    }
    scene.draw(sampler, quads);
    scene.draw(sampler, quads);
    EXPECT_EQ(scene.check().counters.texture_cache_misses, 256U) << width;
  }
}

TEST(TextureCache, HitsTakeACycleForEachProbeEvenAcrossTiles) {
  for (const auto& [mip, probes] :
       {std::pair{arch::MipFilter::kNone, 1U}, {arch::MipFilter::kLinear, 2U}}) {
    Scene scene;
    const std::vector<arch::SampleQuad> once = square(12, 1.5F, 64);
    std::vector<arch::SampleQuad> quads;
    for (int i = 0; i < 8; ++i) quads.insert(quads.end(), once.begin(), once.end());
    scene.draw(linear(scene.paint(Format::kR8g8b8a8, 64, 64, gradient, 7), mip), quads);
    EXPECT_EQ(later_cycles(scene.check()), probes * quads.size() / 2);
  }
}

TEST(TextureCache, AHundredCyclesOfLatencyAreHidden) {
  Scene scene;
  scene.draw(linear(scene.paint(Format::kR8g8b8a8, 256, 256, gradient)), square(64, 1, 256));
  const Cycle ideal = later_cycles(scene.check({.latency_cycles = 0}));
  EXPECT_LT(later_cycles(scene.check({.latency_cycles = 100})), ideal * 1.03);
}

class RandomScene : public Scene {
 public:
  explicit RandomScene(unsigned seed, int draws) : random_(seed) {
    memory.grow_to(kMemoryBytes);
    for (std::uint8_t& byte : memory.view(0, kMemoryBytes)) byte = random_();
    for (int i = 0; i < draws; ++i) {
      arch::TextureState state;
      for (arch::Sampler& sampler : state.samplers) sampler = any_sampler();
      draw(state, any_quads(state));
      if (below(8) == 0) barrier();
    }
  }

 private:
  static constexpr std::uint32_t kMemoryBytes = 1 << 18;

  std::uint32_t below(std::uint32_t limit) { return random_() % limit; }
  float within(float limit) { return (below(1 << 24) * 0x1p-23F - 1) * limit; }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(arch::kNames<Enum>.size()));
  }

  float or_odd(float usual) {
    constexpr std::array kOdd{NAN,   -NAN, INFINITY, -INFINITY, 0.0F,
                              -0.0F, 1.0F, -1.0F,    1e-40F,    3e38F};
    if (below(40) != 0) return usual;
    return below(2) == 0 ? kOdd[below(kOdd.size())]
                         : std::bit_cast<float, std::uint32_t>(random_());
  }

  arch::Sampler any_sampler() {
    const auto size = [&] { return static_cast<std::uint16_t>(1 + below(1 << below(14))); };
    arch::Sampler sampler{
        .width = size(),
        .height = below(50) == 0 ? std::uint16_t{8192} : size(),
        .lod_bias = static_cast<std::int16_t>(below(2) * within(500)),
        .min_lod = static_cast<std::int16_t>(within(1000) - 700),
        .max_lod = static_cast<std::int16_t>(within(2500) + 2300),
        .format = any<Format>(),
        .last_level = static_cast<std::uint8_t>(below(16)),
        .target = below(4) == 0 ? arch::TextureTarget::kCube : arch::TextureTarget::kFlat,
        .unnormalized = below(6) == 0,
        .srgb = below(4) == 0,
        .wrap_s = any<arch::Wrap>(),
        .wrap_t = any<arch::Wrap>(),
        .min_filter = any<arch::Filter>(),
        .mag_filter = any<arch::Filter>(),
        .mip_filter = any<arch::MipFilter>()};
    for (std::uint32_t& address : sampler.level_address) {
      address = (below(50) == 0 ? random_() : below(kMemoryBytes)) & -arch::kLineBytes;
    }
    for (float& channel : sampler.border) channel = or_odd(0.5F + within(0.7F));
    for (arch::Swizzle& swizzle : sampler.swizzle) swizzle = any<arch::Swizzle>();
    return sampler;
  }

  std::vector<arch::SampleQuad> any_quads(const arch::TextureState& state) {
    std::vector<arch::SampleQuad> quads;
    for (std::uint32_t runs = below(12); runs > 0; --runs) {
      arch::SampleQuad quad{.sampler = static_cast<std::uint8_t>(below(arch::kMaxSamplers)),
                            .operation = any<arch::SampleOperation>()};
      const arch::Sampler& sampler = state.samplers[quad.sampler];
      const float extent = sampler.unnormalized ? sampler.width : 1;
      const float step = std::ldexp(extent / sampler.width, static_cast<int>(below(7)) - 2);
      Color centre{within(1.5F * extent), within(1.5F * extent), within(extent), within(3)};
      for (std::uint32_t count = 1 + below(20); count > 0; --count) {
        quad.lanes = below(2) == 0 ? 0xf : 1 + below(15);
        for (std::size_t axis = 0; axis < 4; ++axis) {
          centre[axis] += within(2 * step);
          for (float& x : quad.coordinate[axis]) x = or_odd(centre[axis] + within(step));
        }
        quads.push_back(quad);
      }
    }
    return quads;
  }

  std::mt19937 random_;
};

TEST(Texture, LevelsAgreeOnRandomDrawsUnderStalls) {
  for (const unsigned percent : {0, 5, 50}) {
    RandomScene(percent, 200)
        .check({.percent = percent, .latency_cycles = 4 * percent, .seed = percent + 1});
  }
}

TEST(FullTexture, ExtremeCachesFinishAndAgree) {
  for (const auto& [size_bytes, ways] :
       {std::pair{64U, 1U}, {256U, 2U}, {262144U, 1U}, {1024U, 16U}}) {
    RandomScene scene(ways, 300);
    scene.config.texture_cache = {.size_bytes = size_bytes, .ways = ways};
    scene.check();
    scene.check({.percent = 30, .latency_cycles = 1000});
  }
}

TEST(FullTexture, OneSetReplacesTheLineUsedLongestAgo) {
  Scene scene;
  scene.config.texture_cache = {.size_bytes = 1024, .ways = 16};
  std::vector<arch::SampleQuad> quads(16);
  for (int tile = 0; tile < 16; ++tile) quads[tile] = quad_at(tile / 32.0F, 0);
  for (const int tile : {0, 16, 0, 1}) quads.push_back(quad_at(tile / 32.0F, 0));
  scene.draw(scene.paint(Format::kR8g8b8a8, 128, 4, gradient), quads);
  const Sampled sampled = scene.check();
  ASSERT_EQ(sampled.reads.size(), 18U);
  EXPECT_EQ(sampled.reads.back(), 64U);
}

TEST(FullTexture, LevelsAgreeOnThousandsOfDraws) { RandomScene(9, 6000).check({.percent = 2}); }

}  // namespace
}  // namespace rastrum::test
