// Every shape of texture cache finishes, and gives the same texels.
#include <gtest/gtest.h>

#include <cmath>

#include "model/arch/difference.hpp"
#include "model/arch/surface.hpp"
#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using arch::Layout;
using enum arch::LineContents;
using enum arch::Replacement;

/// The same textures of every format, and the same quads, in whatever layout `config` has.
class Gallery : public Scene {
 public:
  Gallery(const arch::Config& chosen, int draws) {
    config = chosen;
    memory.grow_to(kBufferBytes);
    for (std::uint8_t& byte : memory.view(0, kBufferBytes)) byte = random_();
    for (std::size_t format = 1; format < arch::kNames<Format>.size(); ++format) {
      add_textures(static_cast<Format>(format));
    }
    for (int i = 0; i < draws; ++i) {
      arch::TextureState state;
      for (arch::Sampler& sampler : state.samplers) sampler = samplers_[below(samplers_.size())];
      // The same blocks in another format must not hit each other's decoded lines.
      state.samplers[1] = state.samplers[0];
      state.samplers[1].number = arch::Number::kSnorm;
      if (state.samplers[0].format == Format::kBc3) state.samplers[1].format = Format::kBc2;
      draw(state, any_quads(state));
      if (below(16) == 0) barrier();
    }
  }

 private:
  static constexpr std::uint32_t kBufferBytes = 1 << 15;

  std::uint32_t below(std::size_t limit) { return random_() % limit; }
  float fraction() { return below(1 << 16) * 0x1p-16F; }

  void add_textures(Format format) {
    const auto noise = [this](const Element&) { return ElementBits{random_(), random_()}; };
    for (const bool cube : {false, true}) {
      const std::uint16_t width = below(2) == 0 ? 1 + below(70) : 64 >> below(3);
      const std::uint16_t height = cube ? width : 1 + below(4 << below(6));
      const unsigned levels = std::bit_width(std::max(width, height));
      samplers_.push_back(
          linear(paint(format, width, height, noise, levels, cube), arch::MipFilter::kLinear));
    }
    if (arch::is_compressed(format)) return;
    arch::Sampler buffer = paint(format, 1, 1, noise);
    buffer.target = arch::TextureTarget::kBuffer;
    buffer.level_address[0] = below(64) * arch::element_bytes(format);
    buffer.elements = 1024;
    samplers_.push_back(buffer);
  }

  std::vector<arch::SampleQuad> any_quads(const arch::TextureState& state) {
    std::vector<arch::SampleQuad> quads;
    for (int run = 0; run < 6; ++run) {
      const std::uint8_t index = below(2) == 0 ? below(2) : below(arch::kMaxSamplers);
      const arch::Sampler& sampler = state.samplers[index];
      const float step = std::ldexp(1.0F / sampler.width, static_cast<int>(below(4)) - 1);
      const float lod = 3 * fraction();
      for (std::uint32_t count = below(12); count > 0; --count) {
        arch::SampleQuad quad{.lanes = static_cast<std::uint8_t>(1 + below(15)),
                              .sampler = index,
                              .operation = arch::SampleOperation::kGiven};
        for (auto& axis : quad.coordinate) {
          const float centre = fraction() - 0.5F;
          for (float& x : axis) x = centre + 4 * step * fraction();
        }
        quad.coordinate[3].fill(lod);
        if (sampler.target == arch::TextureTarget::kBuffer) {
          quad.operation = arch::SampleOperation::kFetch;
          quad.coordinate = {};
          for (float& x : quad.coordinate[0]) x = std::bit_cast<float>(below(sampler.elements));
        }
        quads.push_back(quad);
      }
    }
    return quads;
  }

  std::mt19937_64 random_{1};
  std::vector<arch::Sampler> samplers_;
};

void expect_same_texels(const Sampled& expected, const Sampled& actual) {
  ASSERT_EQ(actual.quads.size(), expected.quads.size());
  for (std::size_t i = 0; i < expected.quads.size(); ++i) {
    ASSERT_TRUE(arch::same_bits(actual.quads[i], expected.quads[i])) << "quad " << i;
  }
}

void check_every_level(Layout layout, const decltype(arch::Config::texture_cache)& cache,
                       std::uint32_t lanes, int draws) {
  arch::Config config;
  config.texture.layout = layout;
  config.texture.lanes = lanes;
  config.texture_cache = cache;
  const Sampled expected = Gallery({}, draws).check_models();
  const Gallery gallery(config, draws);
  expect_same_texels(expected, gallery.check({.latency_cycles = 0}));
  expect_same_texels(expected, gallery.check({.percent = 20, .latency_cycles = 40}));
}

TEST(TextureCacheConfig, TheDefaultAgreesInEveryFormat) {
  check_every_level(Layout::kTiled, {}, 4, 100);
}

TEST(TextureCacheConfig, OneWayOneSetAndOneMissFinishWithTheSameTexels) {
  check_every_level(
      Layout::kMorton,
      {.line_bytes = 128, .lines = kDecoded, .outstanding_misses = 1, .size_bytes = 128, .ways = 1},
      2, 60);
}

TEST(TextureCacheConfig, NoneChangesATexelInTheModels) {
  const Sampled expected = Gallery({}, 40).check_models();
  std::minstd_rand random(1);
  const auto below = [&](std::uint32_t limit) -> std::uint32_t { return random() % limit; };
  for (int i = 0; i < 36; ++i) {
    arch::Config config;
    auto& cache = config.texture_cache;
    config.texture.layout = static_cast<Layout>(i % 3);
    cache.line_bytes = 64 << i / 3 % 3;
    cache.lines = i / 9 % 2 == 0 ? kCompressed : kDecoded;
    cache.ways = 1 << below(5);
    cache.size_bytes = cache.line_bytes * cache.ways << below(7);
    cache.banks = 1 << below(4);
    cache.outstanding_misses = 1 + below(1 << below(9));
    cache.fifo_depth = 1 + below(1 << below(11));
    cache.replacement = static_cast<arch::Replacement>(below(4));
    SCOPED_TRACE(i);
    expect_same_texels(expected, Gallery(config, 40).check_models({.percent = 10}));
  }
}

TEST(FullTextureCacheConfig, LinearWithLongLinesAndEightBanks) {
  check_every_level(Layout::kLinear,
                    {.banks = 8,
                     .fifo_depth = 7,
                     .line_bytes = 256,
                     .outstanding_misses = 3,
                     .replacement = kRandom,
                     .size_bytes = 8192,
                     .ways = 2},
                    2, 1000);
}

TEST(FullTextureCacheConfig, ShortDecodedLines) {
  check_every_level(Layout::kTiled,
                    {.banks = 2,
                     .fifo_depth = 1024,
                     .lines = kDecoded,
                     .outstanding_misses = 256,
                     .replacement = kTree,
                     .size_bytes = 2048},
                    1, 1000);
}

TEST(FullTextureCacheConfig, TheLargestWithLongDecodedLines) {
  check_every_level(Layout::kTiled,
                    {.fifo_depth = 1,
                     .line_bytes = 256,
                     .lines = kDecoded,
                     .replacement = kFifo,
                     .size_bytes = 262144,
                     .ways = 16},
                    4, 1000);
}

}  // namespace
}  // namespace rastrum::test
