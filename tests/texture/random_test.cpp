// The agreement of the levels on random streams, and the rate of each width.
#include <gtest/gtest.h>

#include "model/arch/difference.hpp"
#include "tests/texture/random_scene.hpp"

namespace rastrum::test {
namespace {

/// Runs the RTL too, or else only the models.
using Check = Sampled (Scene::*)(const Stalls&) const;

TEST(Texture, LevelsAgreeOnRandomDrawsUnderStalls) {
  for (const unsigned percent : {0, 5, 50}) {
    RandomScene(percent, 100)
        .check({.percent = percent, .latency_cycles = 4 * percent, .seed = percent + 1});
  }
}

TEST(FullTexture, LevelsAgreeOnAMillionQuads) {
  std::uint64_t requests = 0;
  for (unsigned seed = 100; requests < 1'000'000 && !HasFailure(); ++seed) {
    const Stalls stalls{.percent = 1 + seed % 20, .seed = seed};
    requests += RandomScene(seed, 1000).check(stalls).counters.requests;
  }
}

void expect_same_results(std::uint32_t lanes, int draws, Check check) {
  RandomScene scene(lanes, draws);
  const Sampled wide = scene.check_models();
  scene.config.texture.lanes = lanes;
  const Sampled narrow = (scene.*check)({.percent = 5});
  ASSERT_EQ(narrow.quads.size(), wide.quads.size());
  for (std::size_t i = 0; i < wide.quads.size(); ++i) {
    ASSERT_TRUE(arch::same_bits(narrow.quads[i], wide.quads[i])) << "quad " << i;
  }
  EXPECT_EQ(narrow.counters.texels, wide.counters.texels);
}

/// Of 1000 bilinear quads that hit, each across four tiles.
Cycle cycles_on_hits(std::uint32_t lanes, std::uint8_t wanted, Check check) {
  Scene scene;
  scene.config.texture.lanes = lanes;
  arch::SampleQuad quad = quad_at(3.7F / 16, 3.7F / 16, 1.0F / 16, 1.0F / 16);
  quad.lanes = wanted;
  const auto black = [](const Element&) { return ElementBits{}; };
  scene.draw(linear(scene.paint(arch::Format::kR8g8b8a8, 16, 16, black)), std::vector(1200, quad));
  const Sampled sampled = (scene.*check)({});
  return sampled.cycles[1199] - sampled.cycles[199];
}

void expect_narrower(int draws, Check check) {
  for (const std::uint32_t lanes : {1, 2}) {
    expect_same_results(lanes, draws, check);
    EXPECT_EQ(cycles_on_hits(lanes, 0b1111, check), 4000 / lanes);
    EXPECT_EQ(cycles_on_hits(lanes, 0b1100, check), 2000 / lanes);
  }
}

TEST(TextureLanes, FourFilterAQuadACycle) {
  EXPECT_EQ(cycles_on_hits(4, 0xf, &Scene::check), 1000U);
}

TEST(TextureLanes, FewerTakeLongerForTheSameResultsInTheModels) {
  expect_narrower(100, &Scene::check_models);
}

TEST(FullTextureLanes, FewerTakeLongerForTheSameResultsInTheRtl) {
  expect_narrower(1000, &Scene::check);
}

}  // namespace
}  // namespace rastrum::test
