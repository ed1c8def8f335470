// Polygon modes, offsets, stipples and samples.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "model/golden/raster/tile_walker.hpp"
#include "tests/raster/draws.hpp"

namespace rastrum::test {
namespace {

using arch::InputSource;
using arch::PolygonMode;
using Pixels = std::vector<Pixel>;

constexpr arch::SamplePattern kFourSamples{{6, 14, 2, 10}, {2, 6, 10, 14}, 2};
constexpr arch::SamplePattern kEightSamples{
    {9, 7, 13, 5, 3, 1, 11, 15}, {5, 11, 9, 3, 13, 7, 15, 1}, 3};

Draw sampled(const arch::SamplePattern& samples) {
  Draw draw;
  draw.setup.sampled_points = draw.setup.sampled_lines = draw.setup.sampled_triangles = true;
  draw.rasterizer.samples = draw.interpolator.samples = samples;
  return draw;
}

/// Expects the samples of 64×64 pixels to be covered where `margin` is positive. It is a distance
/// in pixels, and may go either way within the rounding of a position.
void expect_samples(const Draw& draw, auto margin) {
  const Drawn result = drawn(draw);
  const arch::SamplePattern& samples = draw.rasterizer.samples;
  for (const auto& [x, y] : rectangle(0, 0, 64, 64)) {
    const unsigned covered = result.fragments.contains({x, y}) ? result.at(x, y).samples : 0;
    for (int s = 0; s < 1 << samples.count_log2; ++s) {
      const double inside = margin(x + samples.x[s] / 16.0, y + samples.y[s] / 16.0);
      if (std::abs(inside) < 0.01) continue;
      ASSERT_EQ((covered >> s & 1) != 0, inside > 0) << x << ", " << y << ": " << s;
    }
  }
}

TEST(Setup, LineModeDrawsFlaggedEdgesWithTheTrianglesFacingAndFlatValues) {
  Draw draw;
  draw.setup.front_ccw = true;
  draw.setup.back.mode = PolygonMode::kLine;
  draw.interpolator = {{{{InputSource::kFlat, 0, 1}, {InputSource::kPerspective, 0, 1}}}, 2, 1};
  draw.triangle({0.5, 0.5}, {2.5, 0.5}, {2.5, 2.5}).primitives.back().boundary = 0b011;
  draw.triangle({8, 0}, {8, 2}, {10, 0});  // The front is still filled.
  draw.varyings.assign(2, {.value = {{{10}, {20}, {40}}}, .provoking = 2});
  const Drawn result = drawn(draw);
  EXPECT_EQ(result.pixels(), (Pixels{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {8, 0}}));
  EXPECT_FALSE(result.at(1, 0).front);
  EXPECT_EQ(result.at(1, 0).inputs[0][0], 40);
  EXPECT_EQ(result.at(1, 0).inputs[1][0], 15);
  EXPECT_EQ(result.at(2, 1).inputs[1][0], 30);
  EXPECT_EQ(result.culled, 0U);
}

TEST(Setup, PointModeDrawsEachCornerWithItsOwnSizeAndValues) {
  Draw draw;
  draw.setup.front.mode = draw.setup.back.mode = PolygonMode::kPoint;
  draw.interpolator = {{{{InputSource::kPerspective, 0, 1}}}, 1, 1};
  draw.triangle({0.5, 0.5}, {5, 1}, {0.5, 4.5}).varyings = {{.value = {{{10}, {20}, {40}}}}};
  draw.primitives[0].point_sizes = {1, 2, 1};
  draw.primitives[0].layer = 5;
  const Drawn result = drawn(draw);
  EXPECT_EQ(result.pixels(), (Pixels{{0, 0}, {0, 4}, {4, 0}, {4, 1}, {5, 0}, {5, 1}}));
  EXPECT_EQ(result.at(5, 1).inputs[0][0], 20);
  EXPECT_EQ(result.at(0, 4).inputs[0][0], 40);
  EXPECT_EQ(result.at(0, 4).layer, 5U);
  draw.primitives[0].vertices[1].i = 0.5;  // A cut made it.
  EXPECT_EQ(drawn(draw).pixels(), (Pixels{{0, 0}, {0, 4}}));
  draw.setup.cull_front = true;
  EXPECT_EQ(drawn(draw).pixels(), Pixels{});
}

TEST(Setup, AnEdgeTakesTheOffsetOfItsTriangleUpToTheClamp) {
  Draw draw;
  draw.setup.front = {PolygonMode::kLine, true};
  draw.setup.offset_slope = 2;
  draw.triangle({0.5, 0.5, 0.25}, {8.5, 0.5, 0.25}, {0.5, 8.5, 0.75});
  EXPECT_EQ(drawn(draw).at(3, 0).depth, 0.25F + 2.0F / 16);
  draw.setup.offset_clamp = 1.0F / 32;
  EXPECT_EQ(drawn(draw).at(3, 0).depth, 0.25F + 1.0F / 32);
  draw.setup.offset_slope = -2;
  EXPECT_EQ(drawn(draw).at(3, 0).depth, 0.25F - 2.0F / 16);
  draw.setup.offset_clamp = -1.0F / 32;
  EXPECT_EQ(drawn(draw).at(3, 0).depth, 0.25F - 1.0F / 32);
}

TEST(Setup, TheOffsetsUnitForFloatDepthIsOneStepOfTheLargestDepth) {
  Draw draw;
  draw.setup.front.offset = draw.setup.float_depth = true;
  draw.setup.offset_constant = 0x1p-23F;
  draw.triangle({0, 0, 0.001F}, {4, 0, 0.001F}, {0, 4, 0.001F});
  EXPECT_EQ(drawn(draw).at(0, 0).depth, std::nextafter(0.001F, 1.0F));
}

TEST(Setup, ALineDrawsItsLastPixelOnRequest) {
  Draw draw;
  draw.setup.last_pixel = true;
  draw.line({1.5, 0.5}, {3.5, 0.5}).line({6.5, 0.5}, {4.5, 0.5});
  EXPECT_EQ(drawn(draw).pixels(), rectangle(1, 0, 7, 1));
}

TEST(Rasterizer, ALineStippleRunsOnAlongAStripAndUnderTheScissor) {
  Draw draw;
  draw.setup.stipple = draw.rasterizer.stipple = {((1U << 24) + 2) / 3, 3, 0b1001};
  // Counts 0 to 2 and 9 to 11 of every 48 are drawn. The first line has 49 pixels.
  draw.line({-44.5, 10.5}, {4.5, 10.5}).line({4.5, 10.5}, {4.5, 1.5}).primitives.back().continues =
      true;
  draw.line({20.5, 0.5}, {10.5, 0.5});
  EXPECT_EQ(drawn(draw).pixels(),
            (Pixels{{3, 10}, {4, 2}, {4, 9}, {4, 10}, {11, 0}, {18, 0}, {19, 0}, {20, 0}}));
}

TEST(Rasterizer, APolygonStippleRepeatsEvery32PixelsAndSparesLines) {
  Draw draw;
  draw.rasterizer.polygon_gaps.fill(~0U);
  draw.rasterizer.polygon_gaps[5] = ~(1U << 30);
  draw.triangle({0, 0}, {200, 0}, {0, 200}).line({0.5, 0.5}, {1.5, 0.5});
  EXPECT_EQ(drawn(draw).pixels(), (Pixels{{0, 0}, {30, 5}, {30, 37}, {62, 5}, {62, 37}}));
}

TEST(Rasterizer, TrianglesThatShareEdgesCoverEachSampleOnce) {
  Draw draw = sampled(kEightSamples);
  const At hub{20 + 9.0F / 16, 30 + 5.0F / 16};  // On a sample, as are the spokes along the axes.
  const std::array<At, 6> rim{
      {{hub.x, -90}, {150, hub.y}, {99, 98}, {98, 99}, {hub.x, 150}, {-90, hub.y}}};
  for (std::size_t i = 0; i < rim.size(); ++i)
    draw.triangle(hub, rim[i], rim[(i + 1) % rim.size()]);
  std::map<Pixel, unsigned> covered;
  for (const Drawn result = drawn(draw); const auto& [pixel, fragment] : result.fragments) {
    ASSERT_EQ(covered[pixel] & fragment.samples, 0U);
    covered[pixel] |= fragment.samples;
  }
  for (const Pixel& pixel : rectangle(0, 0, 64, 64)) ASSERT_EQ(covered[pixel], 255U);
}

TEST(Rasterizer, ASampledLineIsARectangle) {
  std::mt19937 random(1);
  const auto place = [&] { return static_cast<float>(random() % 1024) / 16; };
  for (int i = 0; i < 12; ++i) {
    Draw draw = sampled(kFourSamples);
    draw.setup.line_width = 1 + 0.75F * static_cast<float>(i);
    const At a{place(), place()};
    const At b{place(), place()};
    const double length = std::hypot(b.x - a.x, b.y - a.y);
    expect_samples(draw.line(a, b), [&](double x, double y) {
      const double along = ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / length;
      const double across = ((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x)) / length;
      return std::min({along, length - along, draw.setup.line_width / 2 - std::abs(across)});
    });
  }
}

TEST(Rasterizer, ASampledPointIsADiscUnlessItIsASprite) {
  Draw draw = sampled(kEightSamples).point({20.25, 31}, 37.5);
  expect_samples(draw, [](double x, double y) {
    return 18.75 - std::max(std::abs(x - 20.25), std::abs(y - 31));
  });
  draw.setup.round_points = true;
  expect_samples(draw, [](double x, double y) { return 18.75 - std::hypot(x - 20.25, y - 31); });
}

TEST(Rasterizer, TheSampleMaskHoldsAndAnUnsampledPrimitiveCoversWholePixels) {
  Draw draw = sampled(kFourSamples);
  draw.triangle({0.25, -20, 0}, {0.25, 20, 0}, {16.25, 0, 1});
  EXPECT_EQ(drawn(draw).at(0, 0).samples, 0b1011U);
  EXPECT_EQ(drawn(draw).quads[0].depth_per_x, 1.0F / 16);
  draw.rasterizer.dropped_samples = 0b0001;
  EXPECT_EQ(drawn(draw).at(0, 0).samples, 0b1010U);
  draw.setup.sampled_triangles = false;
  EXPECT_EQ(drawn(draw).at(0, 0).samples, 0b1110U);
}

// A walk may pause, and meanwhile the queue that held its state may move.
TEST(Rasterizer, AWalkKeepsItsOwnCopyOfTheState) {
  arch::RasterizerState state{.depth_min = 0.5, .depth_max = 1, .samples = kFourSamples};
  golden::TileWalker walker;
  walker.start({.x1 = 4, .y1 = 4}, state);
  state = {};
  golden::RasterTile tile;
  walker.visit(tile);
  EXPECT_EQ(tile.sample_count, 4);
  EXPECT_EQ(tile.depth[0], 0.5F);
}

TEST(Interpolator, ACentroidIsTheFirstCoveredSampleOfAPartlyCoveredPixel) {
  Draw draw = sampled(kFourSamples);
  draw.interpolator.inputs = {
      {{InputSource::kPerspective, 0, 3, true}, {InputSource::kPerspective, 0, 3}}};
  draw.interpolator.input_count = 2;
  draw.interpolator.varying_count = 1;
  draw.triangle({0.75, 0}, {16.75, 0}, {0.75, 16}).varyings = {
      {.value = {{{0.75, 0}, {16.75, 0}, {0.75, 16}}}}};
  const Drawn result = drawn(draw);
  using Inputs = std::vector<std::array<float, 4>>;
  EXPECT_EQ(result.at(0, 1).inputs, (Inputs{{14.0F / 16, 1 + 6.0F / 16}, {0.5, 1.5}}));
  EXPECT_EQ(result.at(1, 1).inputs, (Inputs{{1.5, 1.5}, {1.5, 1.5}}));
}

TEST(Interpolator, ASmoothPrimitivesCoverageAddsUpToItsArea) {
  Draw draw = sampled(kEightSamples);
  draw.rasterizer.smooths = draw.setup.round_points = true;
  draw.interpolator.inputs[0] = {InputSource::kCoverage, 0, 1};
  Draw line = draw;
  const Drawn halves = drawn(line.line({1, 2}, {5, 2}));
  EXPECT_EQ(halves.pixels(), rectangle(1, 1, 5, 3));
  for (const auto& [pixel, fragment] : halves.fragments) {
    EXPECT_EQ(fragment.inputs[0][0], 0.5F);
    EXPECT_EQ(fragment.samples, 1U);
  }
  double area = 0;
  for (const Drawn disc = drawn(draw.point({30, 30}, 20));
       const auto& [pixel, fragment] : disc.fragments) {
    area += fragment.inputs[0][0];
  }
  EXPECT_NEAR(area, 100 * std::numbers::pi, 2);
}

}  // namespace
}  // namespace rastrum::test
