// Anisotropic filtering: its taps, its level of detail, and what it gains.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/texture/quads.hpp"

namespace rastrum::test {
namespace {

using arch::Format;

arch::Sampler anisotropic(const arch::Sampler& plain, std::uint8_t most) {
  arch::Sampler sampler = linear(plain, arch::MipFilter::kLinear);
  sampler.max_anisotropy = most;
  return sampler;
}

TEST(Anisotropy, TapsAndLevelFollowTheRatioOfTheAxes) {
  struct Case {
    float major, minor;
    std::uint8_t most;
    int taps;
  };
  for (const Case c : {Case{8, 8, 16, 1},
                       {8, 4, 16, 2},
                       {9, 3, 16, 3},
                       {9.2F, 3, 16, 4},
                       {28, 4, 16, 7},
                       {32, 2, 16, 16},
                       {60, 1, 16, 16},
                       {60, 2, 6, 6},
                       {40, 0, 16, 16},
                       {0.9F, 0.1F, 16, 1}}) {
    Scene scene;
    const auto level = [](const Element& at) { return float_bits(at.level); };
    // The axes are 3-4-5 diagonals, on a texture that is not square.
    arch::SampleQuad quad = quad_at(0.5F, 0.5F);
    const auto steps = [](float right, float down) { return Color{0, right, down, right + down}; };
    quad.coordinate[0] = steps(0.6F * c.minor / 256, -0.8F * c.major / 256);
    quad.coordinate[1] = steps(0.8F * c.minor / 64, 0.6F * c.major / 64);
    scene.draw(anisotropic(scene.paint(Format::kR32, 256, 64, level, 9), c.most), {quad});
    const Sampled sampled = scene.check();
    const double lod = std::max(std::log2(double{c.major} / c.taps), 0.0);
    EXPECT_NEAR(sampled.color(0)[0], lod, 2.0 / 256) << c.major << " by " << c.minor;
    const auto& n = sampled.counters;
    const std::array bins{n.anisotropy_1, n.anisotropy_2, n.anisotropy_4, n.anisotropy_8,
                          n.anisotropy_16};
    EXPECT_EQ(bins.at(std::ceil(std::log2(c.taps))), 1U) << c.major << " by " << c.minor;
  }
}

TEST(Anisotropy, TapsAreTheCentresOfEqualStepsAlongTheMajorAxis) {
  Scene scene;
  const auto square = [](const Element& at) { return float_bits(at.x * at.x + 1000 * at.y); };
  const arch::Sampler sampler = anisotropic(scene.paint(Format::kR32, 32, 32, square), 4);
  // Columns 7, 9, 11 and 13 of row 2; then rows 4, 5 and 6 of column 3.
  scene.draw(sampler, {quad_at(10.5F / 32, 2.5F / 32, 8.0F / 32, 1.0F / 32),
                       quad_at(3.5F / 32, 5.5F / 32, 1.0F / 32, 3.0F / 32)});
  const Sampled sampled = scene.check();
  EXPECT_EQ(sampled.color(0)[0], (49 + 81 + 121 + 169) / 4 + 2000);
  EXPECT_NEAR(sampled.color(1)[0], 5009, 0.1);
  EXPECT_EQ(sampled.counters.texels, 4U * (4 + 3));
}

TEST(Anisotropy, ACubesTapsRunAlongItsFace) {
  Scene scene;
  const auto square = [](const Element& at) { return float_bits(at.x * at.x); };
  const arch::Sampler sampler = anisotropic(scene.paint(Format::kR32, 32, 32, square, 1, true), 4);
  // On +Z at distance 16, x counts texels from the centre: columns 7, 9, 11 and 13.
  arch::SampleQuad quad = quad_at(10.5F - 16, 0.5F, 8, 1);
  quad.coordinate[2].fill(16);
  EXPECT_EQ(scene.sample(sampler, quad)[0], (49 + 81 + 121 + 169) / 4);
}

TEST(Anisotropy, EachDoublingComesCloserToASupersampledFloor) {
  static constexpr int kSide = 64;
  static constexpr std::uint32_t kSquareShift = 4;
  // The floor's texels at a point of the screen, whose top is near the horizon.
  const auto floor_at = [](double x, double y) {
    const double distance = 1 / (0.08 + y / kSide);
    return std::array{(x - 30.3) * distance * 0.35, 75 * distance};
  };
  const auto checker = [](const Element& at) {
    if (at.level > kSquareShift) return float_bits(0.5F);
    return float_bits((at.x ^ at.y) >> (kSquareShift - at.level) & 1);
  };
  std::vector<arch::SampleQuad> quads(kSide * kSide / 4, quad_at(0, 0));
  std::vector<double> expected;
  for (std::size_t i = 0; i < 4 * quads.size(); ++i) {
    const auto [row, column] = std::div(static_cast<int>(i / 4), kSide / 2);
    const double x = 2 * column + (i & 1);
    const double y = 2 * row + (i >> 1 & 1);
    for (const int axis : {0, 1}) {
      quads[i / 4].coordinate[axis][i % 4] = floor_at(x + 0.5, y + 0.5)[axis] / 256;
    }
    int white = 0;
    for (int sample = 0; sample < 64 * 64; ++sample) {
      const auto [u, v] = floor_at(x + (sample % 64 + 0.5) / 64, y + ((sample >> 6) + 0.5) / 64);
      white += (std::lround(u - 0.5) ^ std::lround(v - 0.5)) >> kSquareShift & 1;
    }
    expected.push_back(white / 4096.0);
  }

  double before = INFINITY;
  for (const std::uint8_t most : {1, 2, 4, 8, 16}) {
    Scene scene;
    scene.draw(anisotropic(scene.paint(Format::kR32, 256, 256, checker, 9), most), quads);
    const Sampled sampled = scene.check();
    double squares = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      squares += std::pow(sampled.color(i / 4, i % 4)[0] - expected[i], 2);
    }
    const double error = std::sqrt(squares / expected.size());
    RecordProperty("error_" + std::to_string(most), std::to_string(error));
    EXPECT_LT(error, 0.95 * before) << int{most};
    before = error;
  }
}

}  // namespace
}  // namespace rastrum::test
