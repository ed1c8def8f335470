// Which pixels setup and the rasterizer draw, in what order, and how fast.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "tests/raster/draws.hpp"

namespace rastrum::test {
namespace {

using Pixels = std::vector<Pixel>;

std::map<std::uint32_t, std::set<Pixel>> by_primitive(const Drawn& result) {
  std::map<std::uint32_t, std::set<Pixel>> pixels;
  for (const auto& [pixel, fragment] : result.fragments) {
    EXPECT_TRUE(pixels[fragment.primitive_id].insert(pixel).second) << "drawn twice";
  }
  return pixels;
}

TEST(Setup, LeftEdgesAndOneHorizontalEdgeOwnThePixelsOnThem) {
  Draw draw;
  draw.triangle({1.5, 1.5}, {4.5, 1.5}, {1.5, 4.5}).triangle({4.5, 1.5}, {1.5, 4.5}, {4.5, 4.5});
  EXPECT_EQ(drawn(draw).pixels(), rectangle(1, 1, 4, 4));
  draw.setup.bottom_edge_rule = true;
  EXPECT_EQ(drawn(draw).pixels(), rectangle(1, 2, 4, 5));
}

TEST(Setup, AMeshThroughPixelCentresDrawsEachPixelOnce) {
  std::mt19937 random(1);
  std::array<std::array<At, 13>, 13> grid{};
  for (int row = 0; row < 13; ++row) {
    for (int column = 0; column < 13; ++column) {
      const auto place = [&](int cell) { return 6.0F * cell - 3.5F + 0.5F * (random() % 4); };
      grid[row][column] = {place(column), place(row)};
    }
  }
  Draw draw;
  for (int y = 0; y < 12; ++y) {
    for (int x = 0; x < 12; ++x) {
      draw.triangle(grid[y][x], grid[y][x + 1], grid[y + 1][x]);
      draw.triangle(grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]);
    }
  }
  for (const bool rule : {false, true}) {
    draw.setup.bottom_edge_rule = rule;
    EXPECT_EQ(drawn(draw).pixels(), rectangle(0, 0, 64, 64));
  }
}

TEST(Setup, CullsTrianglesByTheirFacingButNeverLinesOrPoints) {
  Draw draw;
  draw.triangle({0, 0}, {0, 2}, {2, 0});  // counter-clockwise, with row 0 at the top
  draw.triangle({4, 0}, {6, 0}, {4, 2}).line({10.5, 0.5}, {9.5, 0.5}).point({12.5, 0.5}, 1);
  draw.setup.front_ccw = true;
  const Drawn both = drawn(draw);
  EXPECT_TRUE(both.at(0, 0).front && both.at(10, 0).front && both.at(12, 0).front);
  EXPECT_FALSE(both.at(4, 0).front);
  draw.setup.cull_back = true;
  EXPECT_EQ(drawn(draw).pixels(), (Pixels{{0, 0}, {10, 0}, {12, 0}}));
  draw.setup.front_ccw = false;
  EXPECT_EQ(drawn(draw).pixels(), (Pixels{{4, 0}, {10, 0}, {12, 0}}));
  draw.setup.cull_front = true;
  EXPECT_EQ(drawn(draw).pixels(), (Pixels{{10, 0}, {12, 0}}));
}

TEST(Setup, CullsWhatHasNoAreaOrMissesEveryCentreOrTheScissor) {
  Draw draw;
  draw.triangle({0.5, 0.5}, {4.5, 4.5}, {8.5, 8.5}).triangle({1.6F, 0}, {2.4F, 0}, {2, 9});
  draw.triangle({70, 0}, {80, 0}, {70, 9}).line({3, 3}, {3, 3}).add(arch::Shape::kNone, {});
  const Drawn result = drawn(draw);
  EXPECT_EQ(result.pixels(), Pixels{});
  EXPECT_EQ(result.culled, 4U);
}

TEST(Rasterizer, AHugeTriangleFillsTheScissorInTimeBoundedByIt) {
  for (const auto& [x0, y0, x1, y1] :
       {std::array{0, 0, 1, 1}, {0, 0, 3, 5}, {1901, 1071, 1921, 1081}, {8185, 8187, 8192, 8192}}) {
    Draw draw;
    draw.setup.scissor_x0 = x0;
    draw.setup.scissor_y0 = y0;
    draw.setup.scissor_x1 = x1;
    draw.setup.scissor_y1 = y1;
    draw.triangle({-16000, 16000}, {1e6, 1e6}, {16000, -16100});
    const Drawn result = drawn(draw);
    EXPECT_EQ(result.pixels(), rectangle(x0, y0, x1, y1));
    EXPECT_LT(result.rasterizer_cycles, result.quads.size() + 16);
  }
}

TEST(Rasterizer, TheWalkFindsEveryPixelInsideRandomTrianglesAndSlivers) {
  std::mt19937 random(2);
  const auto within = [&](int pixels) { return random() % (pixels * 256) / 256.0F; };
  Draw draw;
  draw.setup.scissor_x1 = 301;
  draw.setup.scissor_y1 = 43;
  std::vector<std::array<At, 3>> triangles;
  for (int i = 0; i < 120; ++i) {
    const auto anywhere = [&] { return At{within(500) - 100, within(80) - 20}; };
    const At a = anywhere();
    triangles.push_back({a, anywhere(), i % 4 ? At{a.x + within(2), a.y + within(2)} : anywhere()});
    draw.add(arch::Shape::kTriangle, triangles.back());
  }
  auto pixels = by_primitive(drawn(draw));
  for (std::uint32_t id = 0; id < triangles.size(); ++id) {
    std::set<Pixel> expected;
    for (const auto& [x, y] : rectangle(0, 0, 301, 43)) {
      int positive = 0;
      for (int k = 0; k < 3; ++k) {
        const At p = triangles[id][k];
        const At q = triangles[id][(k + 1) % 3];
        // The top-left rule is a nudge to the right, and a far smaller one down.
        const long double dx = x + 0.5L + 0x1p-28L - p.x;
        const long double dy = y + 0.5L + 0x1p-47L - p.y;
        positive += (q.x - p.x) * dy > (q.y - p.y) * dx;
      }
      if (positive % 3 == 0) expected.insert({x, y});
    }
    EXPECT_EQ(pixels[id], expected) << "triangle " << id;
  }
}

TEST(Rasterizer, WalksAWideTriangleBandByBandAndFinishesEachTile) {
  Draw draw;
  draw.setup.scissor_x1 = 256;
  draw.setup.scissor_y1 = 8;
  const auto quads = drawn(draw.triangle({0, 0}, {600, 0}, {0, 600})).quads;
  ASSERT_EQ(quads.size(), 512U + 1);
  EXPECT_TRUE(std::is_sorted(quads.begin(), quads.end() - 1, [](const auto& a, const auto& b) {
    return std::array{a.x / 128, a.y / 4, a.x / 4} < std::array{b.x / 128, b.y / 4, b.x / 4};
  }));
}

TEST(Rasterizer, ASliverTakesTimeByItsLengthAndNotByItsBox) {
  for (const auto& [from, to] : {std::pair<At, At>{{0, 0}, {2000, 1500}},
                                 {{2000, 0}, {0, 1500}},
                                 {{2000, 0}, {0, 90}},
                                 {{90, 0}, {0, 2000}}}) {
    Draw draw;
    draw.setup.scissor_x1 = draw.setup.scissor_y1 = 2048;
    const Drawn result = drawn(draw.line(from, to));
    EXPECT_EQ(result.fragments.size(), 2000U);
    // The rest of the pipeline takes a quad every 2 cycles.
    EXPECT_LT(result.rasterizer_cycles, 2 * result.quads.size());
  }
}

TEST(Rasterizer, TinyTrianglesPassEachUnitInFourCycles) {
  Draw draw;
  for (int i = 0; i < 500; ++i) {
    const float x = i % 59;
    const float y = i % 61;
    draw.triangle({x, y}, {x + 2, y}, {x, y + 2});
  }
  const Drawn result = drawn(draw);
  EXPECT_LT(std::max({result.setup_cycles, result.rasterizer_cycles, result.interpolator_cycles}),
            4U * 500 + 30);
}

/// OpenGL 2.1, section 3.4.1: the pixels whose diamond the nudged line crosses and does not end in.
std::set<Pixel> diamond_exits(At from, At to) {
  std::set<Pixel> pixels;
  for (const auto& [x, y] : rectangle(0, 0, 16, 16)) {
    const auto turned = [&, x = x, y = y](At p) {
      const double dx = p.x - 0x1p-14 - (x + 0.5);
      const double dy = p.y - 0x1p-28 - (y + 0.5);
      return std::array{dx + dy, dx - dy};
    };
    const auto a = turned(from);
    const auto b = turned(to);
    double enters = 0;
    double leaves = HUGE_VAL;
    for (int axis = 0; axis < 2; ++axis) {
      const double low = (-0.5 - a[axis]) / (b[axis] - a[axis]);
      const double high = (0.5 - a[axis]) / (b[axis] - a[axis]);
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    if (enters < leaves && leaves < 1) pixels.insert({x, y});
  }
  return pixels;
}

TEST(Setup, ThinLinesFollowTheDiamondExitRule) {
  std::mt19937 random(3);
  Draw draw;
  std::vector<std::set<Pixel>> expected;
  for (int i = 0; i < 3000; ++i) {
    const unsigned steps = i % 3 == 0 ? 2 : i % 3 == 1 ? 4 : 64;
    const auto place = [&] { return 2 + static_cast<float>(random() % (6 * steps)) / steps; };
    const At from{place(), place()};
    const At to{place(), place()};
    draw.line(from, to);
    expected.push_back(diamond_exits(from, to));
  }
  auto pixels = by_primitive(drawn(draw));
  for (std::uint32_t id = 0; id < expected.size(); ++id) {
    const auto& v = draw.primitives[id].vertices;
    ASSERT_EQ(pixels[id], expected[id]) << v[0].position[0] << ',' << v[0].position[1] << " to "
                                        << v[1].position[0] << ',' << v[1].position[1];
  }
}

TEST(Setup, ALoopOfLinesDrawsEachCornerOnce) {
  Draw draw;
  draw.line({1.5, 1.5}, {3.5, 1.5}).line({3.5, 1.5}, {3.5, 3.5});
  draw.line({3.5, 3.5}, {1.5, 3.5}).line({1.5, 3.5}, {1.5, 1.5});
  Pixels ring = rectangle(1, 1, 4, 4);
  std::erase(ring, Pixel{2, 2});
  EXPECT_EQ(drawn(draw).pixels(), ring);
}

TEST(Setup, WideLinesHaveTheRoundedWidthAlongTheMinorAxis) {
  Draw draw;
  draw.setup.line_width = 2.5;
  EXPECT_EQ(drawn(Draw(draw).line({2.5, 5.5}, {6.5, 5.5})).pixels(), rectangle(2, 4, 6, 7));
  draw.setup.line_width = 2.4F;
  EXPECT_EQ(drawn(Draw(draw).line({5, 6.5}, {5, 2.5})).pixels(), rectangle(4, 3, 6, 7));
}

TEST(Setup, PointsAreSquaresOfAtLeastOnePixel) {
  EXPECT_EQ(drawn(Draw().point({5, 7}, 0)).pixels(), rectangle(5, 7, 6, 8));
  EXPECT_EQ(drawn(Draw().point({5.5, 7.25}, 2)).pixels(), rectangle(5, 6, 7, 8));
  EXPECT_EQ(drawn(Draw().point({-1, 0.5}, 5)).pixels(), rectangle(0, 0, 2, 3));
}

}  // namespace
}  // namespace rastrum::test
