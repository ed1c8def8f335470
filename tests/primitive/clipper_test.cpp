#include "model/golden/primitive/clipper.hpp"

#include <gmock/gmock.h>

#include <cfloat>
#include <cmath>
#include <set>

#include "model/tlm/primitive/clipper.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Shape;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using ClipperBench = UnitBench<golden::Clipper, timed::Clipper>;
using Position = std::array<float, 4>;
using Slot = std::array<Position, 3>;  ///< Of each corner.
using Pieces = std::vector<arch::ClippedPrimitive>;

constexpr float kGuardBand = 50;
constexpr arch::ClipperState kTriangles{.guard_band_x = kGuardBand,
                                        .guard_band_y = kGuardBand,
                                        .point_size = 3,
                                        .shape = Shape::kTriangle,
                                        .clip_depth = true};

void add_draw(ClipperBench& bench, const arch::ClipperState& state,
              const std::vector<Slot>& slots) {
  bench.in.state.push_back(state);
  for (const Slot& slot : slots) bench.in.positions.push_back({slot});
  const bool is_barrier = state.shape == Shape::kNone;
  bench.in.positions.push_back(
      {.token = is_barrier ? arch::Token::kBarrier : arch::Token::kEndOfDraw});
}

/// The pieces of each primitive, on which the three levels agree.
std::vector<Pieces> clip(const arch::ClipperState& state, const std::vector<Slot>& slots) {
  ClipperBench bench;
  add_draw(bench, state, slots);
  std::vector<Pieces> primitives;
  bool starts = true;
  for (const auto result = bench.check(); const auto& piece : result.out.primitives) {
    if (piece.token != arch::Token::kData) continue;
    if (std::exchange(starts, piece.last)) primitives.emplace_back();
    EXPECT_EQ(piece.primitive_id + 1, primitives.size());
    if (piece.shape != Shape::kNone) primitives.back().push_back(piece);
  }
  return primitives;
}

using Vertex = std::array<float, 6>;  // x, y, z, w, i, j

/// The polygon that a fan stands for.
std::vector<Vertex> outline(const Pieces& pieces) {
  std::vector<Vertex> vertices;
  for (const arch::ClippedPrimitive& piece : pieces) {
    for (int i = vertices.empty() ? 0 : 2; i < static_cast<int>(piece.shape); ++i) {
      vertices.push_back(std::bit_cast<Vertex>(piece.vertices[i]));
    }
  }
  return vertices;
}

arch::ClipperState with(Shape shape, bool clip_depth = true, std::uint8_t distance_count = 0) {
  arch::ClipperState state = kTriangles;
  state.shape = shape;
  state.distance_count = distance_count;
  state.clip_depth = clip_depth;
  return state;
}

TEST(Clipper, PassesATriangleInsideTheGuardBandUntouched) {
  const Pieces pieces = clip(kTriangles, {{{{-50, 0, -1, 1}, {9, 0, 2, 2}, {0, 200, 0, 4}}}}).at(0);
  ASSERT_THAT(outline(pieces), ElementsAre(Vertex{-50, 0, -1, 1, 0, 0}, Vertex{9, 0, 2, 2, 1, 0},
                                           Vertex{0, 200, 0, 4, 0, 1}));
  EXPECT_EQ(pieces[0].w1, 2);
  EXPECT_EQ(pieces[0].w2, 4);
}

TEST(Clipper, DropsWhatIsOutsideTheViewOrNotFinite) {
  EXPECT_THAT(clip(kTriangles, {{{{2, 0, 0, 1}, {3, 0, 0, 1}, {2, 1, 0, 1}}},
                                {{{0, 0, 0, -1}, {1, 0, 0, -1}, {0, 1, 0, -1}}},
                                {{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}},
                                {{{0, 0, 0, 1}, {1, 0, NAN, 1}, {0, 1, 0, 1}}},
                                {{{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, INFINITY}}}}),
              testing::AllOf(SizeIs(5), testing::Each(IsEmpty())));
}

TEST(Clipper, CutsAtNearAndFarUnlessDepthIsClamped) {
  const Slot triangle{{{0, 0, -2, 1}, {1, 0, 2, 1}, {0, 1, 0, 1}}};
  const std::vector<Vertex> expected{{0.25, 0, -1, 1, 0.25, 0},
                                     {0.75, 0, 1, 1, 0.75, 0},
                                     {0.5, 0.5, 1, 1, 0.5, 0.5},
                                     {0, 1, 0, 1, 0, 1},
                                     {0, 0.5, -1, 1, 0, 0.5}};
  const std::vector<Vertex> actual = outline(clip(kTriangles, {triangle}).at(0));
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_THAT(actual[i], testing::Pointwise(testing::FloatEq(), expected[i]));
  }
  EXPECT_THAT(outline(clip(with(Shape::kTriangle, false), {triangle}).at(0)), SizeIs(3));
}

TEST(Clipper, CutsALineAtBothEndsAndKeepsItsDirection) {
  const auto lines = clip(with(Shape::kLine, true, 1), {{{{0, 0, -2, 1}, {1, 0, 2, 1}}},  //
                                                        {{{5}, {-5}}}});
  EXPECT_THAT(outline(lines.at(0)),
              ElementsAre(Vertex{0.25, 0, -1, 1, 0.25, 0},
                          testing::Pointwise(testing::FloatEq(), Vertex{0.5, 0, 0, 1, 0.5, 0})));
}

TEST(Clipper, CutsAtZeroDepthOnRequest) {
  arch::ClipperState state = with(Shape::kLine);
  state.half_z = true;
  EXPECT_THAT(outline(clip(state, {{{{0, 0, 0.5, 1}, {1, 0, -0.5, 1}}}}).at(0)),
              ElementsAre(Vertex{0, 0, 0.5, 1, 0, 0}, Vertex{0.5, 0, 0, 1, 0.5, 0}));
}

TEST(Clipper, NoCutDiagonalOrUnflaggedEdgeIsABoundary) {
  arch::ClipperState state = kTriangles;
  state.has_extras = state.has_edge_flag = true;
  // The cut leaves a vertex on edge 0, corners 1 and 2, and a vertex on edge 2.
  const Slot cut{{{0, 0, -2, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}};
  const Slot whole{{{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}};
  const Slot all{{{0, 1}, {0, 1}, {0, 1}}};
  const Slot two{{{0, 1}, {0, 0}, {0, 1}}};
  std::vector<int> boundaries;
  for (const Pieces& pieces : clip(state, {cut, all, cut, two, whole, two})) {
    for (const arch::ClippedPrimitive& piece : pieces) boundaries.push_back(piece.boundary);
  }
  EXPECT_THAT(boundaries, ElementsAre(0b011, 0b010, 0b001, 0b010, 0b101));
}

TEST(Clipper, TakesTheProvokingVertexsLayerUpToTheLast) {
  arch::ClipperState state = kTriangles;
  state.has_extras = true;
  state.last_layer = 5;
  const Slot whole{{{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}};
  const Slot layers{{{0, 0, std::bit_cast<float>(3)}, {}, {0, 0, std::bit_cast<float>(9)}}};
  ClipperBench bench;
  add_draw(bench, state, {whole, layers, whole, layers});
  bench.in.positions[2].provoking = bench.in.positions[3].provoking = 2;
  const auto result = bench.check();
  EXPECT_EQ(result.out.primitives.at(0).layer, 3);
  EXPECT_EQ(result.out.primitives.at(1).layer, 5);
}

TEST(Clipper, KeepsAPointOnlyIfItsCentreIsInside) {
  arch::ClipperState state = with(Shape::kPoint, true, 1);
  state.has_extras = state.has_point_size = true;
  std::vector<Slot> slots;
  for (const auto& [x, distance] : {std::pair{1.0F, 0.0F}, {1.01F, 0}, {0, -1}, {0, NAN}}) {
    slots.insert(slots.end(), {Slot{{{x, 0, 0, 1}}}, Slot{{{7}}}, Slot{{{distance, -1}}}});
  }
  const auto points = clip(state, slots);
  ASSERT_THAT(points, ElementsAre(SizeIs(1), IsEmpty(), IsEmpty(), IsEmpty()));
  EXPECT_EQ(points[0][0].point_sizes[0], 7);
  EXPECT_EQ(clip(with(Shape::kPoint), {{{{0, 0, 0, 1}}}}).at(0).at(0).point_sizes[0], 3);
}

TEST(Clipper, TakesTwoCyclesForAnUncutTriangle) {
  ClipperBench bench;
  add_draw(bench, kTriangles, std::vector(500, Slot{{{0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}}}));
  EXPECT_LT(bench.check().cycles, 1010U);
}

using Weights = std::array<double, 3>;

/// The weights that take a triangle's (x, y, w) to the screen's (x, y, 1). All are positive if it
/// covers that point in front of the eye. They sum to 1 / w.
Weights solve(const Slot& v, double x, double y) {
  Weights weights;
  double determinant = 0;
  for (int i = 0; i < 3; ++i) {
    const Position& a = v[(i + 1) % 3];
    const Position& b = v[(i + 2) % 3];
    const auto minor = [&](int p, int q) { return double{a[p]} * b[q] - double{a[q]} * b[p]; };
    weights[i] = x * minor(1, 3) + y * minor(3, 0) + minor(0, 1);
    determinant += v[i][3] * minor(0, 1);
  }
  for (double& weight : weights) weight /= determinant;
  return weights;
}

/// Compares, at a grid of points, the pieces with the uncut triangle. Gives the points covered.
int expect_same_picture(const Slot& triangle, const Pieces& pieces, bool clip_depth) {
  int covered = 0;
  for (int point = 0; point < 64; ++point) {
    const int row = point / 8;
    const double x = (point % 8 - 3.37) / 4;
    const double y = (row - 3.61) / 4;
    const Weights wanted = solve(triangle, x, y);
    const double sum = wanted[0] + wanted[1] + wanted[2];
    double depth = 0;
    for (int i = 0; i < 3; ++i) depth += wanted[i] * triangle[i][2];
    const double margin = std::ranges::min(wanted) / std::abs(sum);
    if (std::abs(margin) < 1e-6 || (clip_depth && std::abs(std::abs(depth) - 1) < 1e-3)) continue;
    int layers = 0;
    for (const arch::ClippedPrimitive& piece : pieces) {
      const auto& [a, b, c] = piece.vertices;
      const Weights got = solve({a.position, b.position, c.position}, x, y);
      if (!std::ranges::all_of(got, [](double k) { return k > 0 && std::isfinite(k); })) continue;
      ++layers;
      const double w = 1 / (got[0] + got[1] + got[2]);
      EXPECT_NEAR((got[0] * a.i + got[1] * b.i + got[2] * c.i) * w, wanted[1] / sum, 1e-4);
      EXPECT_NEAR((got[0] * a.j + got[1] * b.j + got[2] * c.j) * w, wanted[2] / sum, 1e-4);
    }
    EXPECT_EQ(layers, margin > 0 && (!clip_depth || std::abs(depth) < 1)) << x << ", " << y;
    covered += layers;
  }
  return covered;
}

TEST(Clipper, AFloorBehindTheEyeEndsAtTheHorizon) {
  const auto floor = [](float x, float w) { return Position{x, -1, w - 0.2F, w}; };
  const std::vector<Slot> triangles{{floor(-1e4, 1e3), floor(1e4, 1e3), floor(0, -1e3)},
                                    {floor(-1e4, -50), floor(1e4, -50), floor(0, 1e3)},
                                    {floor(-1e4, 0), floor(1e4, 0), floor(0, 1e3)}};
  for (const bool clip_depth : {false, true}) {
    const auto primitives = clip(with(Shape::kTriangle, clip_depth), triangles);
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      EXPECT_EQ(expect_same_picture(triangles[i], primitives.at(i), clip_depth), 32);
    }
  }
}

TEST(Clipper, AHugeTriangleFillsTheScreen) {
  for (const float size : {1e4F, 1e9F, FLT_MAX}) {
    const Slot triangle{{{-size, -size, 0.3, 1}, {size, -size, 0.3, 1}, {0, size, 0.3, 1}}};
    const Pieces pieces = clip(kTriangles, {triangle}).at(0);
    EXPECT_EQ(expect_same_picture(triangle, pieces, true), 64);
    for (const Vertex& vertex : outline(pieces)) EXPECT_EQ(vertex[2] / vertex[3], 0.3F);
  }
}

/// Triangles in perspective, all round the eye, from tiny to a million pixels wide.
std::vector<Slot> random_triangles(std::size_t count) {
  std::mt19937 random(1);
  const auto signed_unit = [&] { return static_cast<float>(random()) * 0x1p-31F - 1; };
  std::vector<Slot> triangles(count);
  for (Slot& triangle : triangles) {
    const float size = std::ldexp(1.0F, static_cast<int>(random() % 13));
    for (Position& corner : triangle) {
      const float w = random() % 16 == 0 ? 0 : 8 * signed_unit() + 3;
      corner = {size * signed_unit(), size * signed_unit(), 1.1F * w - 0.9F, w};
    }
  }
  return triangles;
}

TEST(Clipper, RandomTrianglesKeepTheirPictureAndTheirWeights) {
  const std::vector<Slot> triangles = random_triangles(600);
  for (const bool clip_depth : {false, true}) {
    const auto primitives = clip(with(Shape::kTriangle, clip_depth), triangles);
    int covered = 0;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      covered += expect_same_picture(triangles[i], primitives.at(i), clip_depth);
    }
    EXPECT_GT(covered, 2000);
  }
}

TEST(Clipper, TrianglesThatShareAnEdgeShareItsCutEnds) {
  std::vector<Slot> triangles = random_triangles(1200);
  for (std::size_t i = 0; i < triangles.size(); i += 2) {
    triangles[i + 1] = {triangles[i][1], triangles[i][0], triangles[i + 1][2]};
  }
  const auto primitives = clip(kTriangles, triangles);
  const auto on_first_edge = [&](std::size_t primitive) {
    std::set<Position> positions;
    for (const auto& [x, y, z, w, i, j] : outline(primitives.at(primitive))) {
      if (j == 0) positions.insert({x, y, z, w});
    }
    return positions;
  };
  int compared = 0;
  for (std::size_t i = 0; i < triangles.size(); i += 2) {
    if (primitives[i].empty() || primitives[i + 1].empty()) continue;
    EXPECT_EQ(on_first_edge(i), on_first_edge(i + 1));
    compared += !on_first_edge(i).empty();
  }
  EXPECT_GT(compared, 200);
}

float awkward_float(std::mt19937& random, unsigned wildness) {
  constexpr std::array kSpecial{0.0F, 1.0F, 50.0F, 0x1p-64F, FLT_MIN, 0x1p-140F, FLT_MAX, 1e30F};
  const auto bits = static_cast<std::uint32_t>(random());
  const float sign = bits % 3 == 0 ? -1 : 1;
  if (random() % 8 >= wildness)
    return sign * std::ldexp(static_cast<float>(bits), -33 + random() % 4);
  if (random() % 64 == 0) return sign * (bits % 2 == 0 ? NAN : INFINITY);
  return random() % 2 == 0 ? sign * kSpecial[bits % kSpecial.size()] : std::bit_cast<float>(bits);
}

void check_awkward_draws(unsigned seed, int draws) {
  std::mt19937 random(seed);
  ClipperBench bench;
  for (int draw = 0; draw < draws; ++draw) {
    arch::ClipperState state = with(static_cast<Shape>(std::min<int>(1 + random() % 5, 3)),
                                    random() % 2 == 0, random() % 2 == 0 ? random() % 9 : 0);
    state.guard_band_x = random() % 2 == 0 ? 1 : kGuardBand;
    state.guard_band_y = 1.7F;
    for (bool* flag :
         {&state.has_extras, &state.has_point_size, &state.has_edge_flag, &state.half_z})
      *flag = random() % 2 == 0;
    state.last_layer = random() % 8192;
    std::vector<Slot> slots(random() % 20 *
                            (1 + state.has_extras + (state.distance_count + 3) / 4));
    for (Slot& slot : slots) {
      for (int i = 0; i < static_cast<int>(state.shape); ++i) {
        for (float& value : slot[i]) value = awkward_float(random, draw % 9);
      }
    }
    add_draw(bench, state, slots);
    if (random() % 9 == 0) add_draw(bench, {}, {});
  }
  for (arch::PrimitiveBeat& beat : bench.in.positions) {
    beat.provoking = random() % 3;
    beat.inner_edges = random() % 8;
    beat.continues = random() % 2 == 0;
  }
  bench.check({.percent = 40});
  const auto result = bench.check();
  EXPECT_GT(result.counters.clipped, 2U * draws);
  auto state = bench.in.state.begin();
  for (const arch::ClippedPrimitive& piece : result.out.primitives) {
    for (const auto& [x, y, z, w, i, j] : outline({piece})) {
      ASSERT_TRUE(w > 0 && std::isfinite(w) && std::isfinite(z) && std::isfinite(x));
      ASSERT_TRUE(std::abs(x) <= state->guard_band_x * w && std::abs(y) <= state->guard_band_y * w);
      ASSERT_TRUE(std::abs(z) <= w || !state->clip_depth);
      ASSERT_TRUE(z >= -FLT_MIN || !state->clip_depth || !state->half_z);
      ASSERT_TRUE(i >= 0 && j >= 0 && i + j < 1.00001F);
    }
    state += piece.token != arch::Token::kData;
  }
}

TEST(Clipper, AnyInputGivesVerticesThatSetupCanTake) { check_awkward_draws(1, 400); }
TEST(FullClipper, AnyInputGivesVerticesThatSetupCanTake) { check_awkward_draws(2, 20'000); }

}  // namespace
}  // namespace rastrum::test
