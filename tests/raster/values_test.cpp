// Depths and fragment inputs, and the agreement of the levels on random draws.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "tests/raster/draws.hpp"

namespace rastrum::test {
namespace {

using arch::InputSource;
using arch::Shape;
using Four = std::array<float, 4>;

/// A draw with one varying, which each of `sources` reads whole.
Draw reading(std::initializer_list<InputSource> sources) {
  Draw draw;
  draw.interpolator = {.varying_count = 1};
  for (const InputSource source : sources) {
    draw.interpolator.inputs[draw.interpolator.input_count++] = {source, 0, 15};
  }
  return draw;
}

TEST(Rasterizer, AConstantDepthIsExact) {
  for (const float depth : {0.0F, 1e-30F, 0.3F, 0.99999994F, 1.0F}) {
    const Drawn result =
        drawn(Draw().triangle({-9000, -77, depth}, {16000, -5, depth}, {3, 12345, depth}));
    ASSERT_EQ(result.fragments.size(), 64U * 64);
    for (const auto& [pixel, fragment] : result.fragments) ASSERT_EQ(fragment.depth, depth);
  }
}

TEST(Rasterizer, DepthIsLinearInTheWindowAndClampedToItsRange) {
  Draw draw;
  draw.rasterizer = {0.25, 0.75};
  const Drawn result = drawn(draw.triangle({0, 0, 0, 4}, {16, 0, 1, 2}, {0, 16, 0.5, 1}));
  EXPECT_EQ(result.at(5, 2).depth, 5.5F / 16 + 2.5F / 32);
  EXPECT_EQ(result.at(0, 0).depth, 0.25F);
  EXPECT_EQ(result.at(14, 0).depth, 0.75F);
}

TEST(Setup, PolygonOffsetUsesTheSteeperSlopeAndSparesLines) {
  Draw draw;
  draw.setup.offset_constant = 1.0F / 64;
  draw.setup.offset_slope = 2;
  draw.setup.front.offset = draw.setup.back.offset = true;
  draw.triangle({0, 0, 0.5}, {16, 0, 0.75}, {0, 16, 0}).line({20, 0.5, 0.5}, {30, 0.5, 0.5});
  const Drawn result = drawn(draw);
  EXPECT_EQ(result.at(0, 0).depth, 0.5F + 0.5F / 64 - 0.5F / 32 + 2.0F / 32 + 1.0F / 64);
  EXPECT_EQ(result.at(25, 0).depth, 0.5F);
}

TEST(Interpolator, EachSourceGivesItsValue) {
  Draw draw = reading({InputSource::kPerspective, InputSource::kAffine, InputSource::kFlat,
                       InputSource::kPosition, InputSource::kFace, InputSource::kPerspective});
  draw.interpolator.inputs[5].components = 0b0110;
  draw.setup.front_ccw = true;
  draw.triangle({0.5, 0.5, 0, 1}, {8.5, 0.5, 1, 2}, {0.5, 8.5, 0, 4});
  draw.varyings = {
      {.value = {{{0, 0, 0.1F, 1}, {11, 0, 0.1F, 12}, {0, 11, 0.1F, 23}}}, .provoking = 2}};
  // The window's weights are 1/4, 1/2 and 1/4, so 1 / w is 9/16, i is 4/9 and j is 1/9.
  const auto inputs = drawn(draw).at(4, 2).inputs;
  EXPECT_FLOAT_EQ(inputs[0][0], 44.0F / 9);
  EXPECT_FLOAT_EQ(inputs[0][1], 11.0F / 9);
  EXPECT_EQ(inputs[0][2], 0.1F);
  EXPECT_EQ(inputs[1], (Four{5.5, 2.75, 0.1F, 12}));
  EXPECT_EQ(inputs[2], (Four{0, 11, 0.1F, 23}));
  EXPECT_EQ(inputs[3], (Four{4.5, 2.5, 0.5, 9.0F / 16}));
  EXPECT_EQ(inputs[4], (Four{-1, 0, 0, 1}));
  EXPECT_EQ(inputs[5], (Four{0, inputs[0][1], 0.1F, 0}));
}

TEST(Interpolator, ALineVariesAlongItsMajorAxis) {
  Draw draw = reading({InputSource::kPerspective});
  draw.setup.line_width = 3;
  draw.line({0.5, 4.5}, {8.5, 8.5}).varyings = {{.value = {{{8, 1}, {16, 1}}}}};
  const Drawn result = drawn(draw);
  for (const int y : {4, 5, 6}) EXPECT_EQ(result.at(2, y).inputs[0], (Four{10, 1, 0, 0}));
}

TEST(Interpolator, APointHasConstantVaryingsAndSpriteCoordinates) {
  Draw draw = reading({InputSource::kSprite, InputSource::kPerspective});
  draw.point({6, 6, 0, 2}, 4).varyings = {{.value = {{{1, 2, 3, 4}}}}};
  EXPECT_EQ(drawn(draw).at(4, 5).inputs, (std::vector<Four>{{0.125, 0.375, 0, 1}, {1, 2, 3, 4}}));
  draw.setup.sprite_flip = true;
  EXPECT_EQ(drawn(draw).at(7, 4).inputs[0], (Four{0.875, 0.875, 0, 1}));
}

TEST(Interpolator, AFanSharesItsVaryingsAndCulledPrimitivesFreeTheirs) {
  Draw draw = reading({InputSource::kFlat});
  for (int i = 0; i < 300; ++i) {
    draw.add(Shape::kNone, {}).varyings.push_back({.value = {{{-1}}}});
  }
  draw.triangle({0, 0}, {1, 1}, {2, 2}).primitives.back().last = false;
  draw.triangle({0, 0}, {2, 0}, {0, 2}).primitives.back().last = false;
  draw.triangle({4, 0}, {6, 0}, {4, 2}).varyings.push_back({.value = {{{7}}}});
  draw.triangle({8, 0}, {10, 0}, {8, 2}).varyings.push_back({.value = {{{9}}}});
  const Drawn result = drawn(draw);
  EXPECT_EQ(result.at(0, 0).inputs[0][0], 7);
  EXPECT_EQ(result.at(4, 0).inputs[0][0], 7);
  EXPECT_EQ(result.at(8, 0).inputs[0][0], 9);
  EXPECT_LT(result.interpolator_cycles, 2U * 300 + 40);
}

TEST(Interpolator, StaysPreciseOnAGuardBandTriangleASliverAndFarFromTheOrigin) {
  const std::vector<std::pair<std::array<At, 3>, double>> cases = {
      {{{{-16000, 16000, 0.25, 1}, {16000, -8000, 0.5, 64}, {16000, 16000, 1, 8}}}, 2e-6},
      {{{{8001, 8002, 0.25, 1}, {8009, 8003, 0.5, 2}, {8004, 8011, 1, 4}}}, 1e-6},
      {{{{7900, 7900, 0.25, 1}, {8100, 8100.25, 0.5, 2}, {8100, 8099.75, 1, 4}}}, 2e-4}};
  for (const auto& [v, tolerance] : cases) {
    Draw draw = reading({InputSource::kPerspective});
    draw.setup.scissor_x0 = draw.setup.scissor_y0 = 8000;
    draw.setup.scissor_x1 = draw.setup.scissor_y1 = 8032;
    draw.add(Shape::kTriangle, v).varyings = {{.value = {{{0}, {1}, {0}}}}};
    const Drawn result = drawn(draw);
    EXPECT_GT(result.fragments.size(), 20U);
    for (const auto& [pixel, fragment] : result.fragments) {
      double area = 0;
      double depth = 0;
      std::array<double, 3> weights{};
      for (int k = 0; k < 3; ++k) {
        const At p = v[(k + 1) % 3];
        const At q = v[(k + 2) % 3];
        const double part =
            (q.x - p.x) * (pixel.second + 0.5 - p.y) - (q.y - p.y) * (pixel.first + 0.5 - p.x);
        area += part;
        depth += part * v[k].z;
        weights[k] = part / v[k].w;
      }
      ASSERT_NEAR(fragment.depth, depth / area, tolerance);
      ASSERT_NEAR(fragment.inputs[0][0], weights[1] / (weights[0] + weights[1] + weights[2]),
                  tolerance);
    }
  }
}

TEST(Interpolator, SendsABeatEveryCycle) {
  Draw draw = reading({InputSource::kPerspective, InputSource::kAffine});
  draw.triangle({0, 0}, {200, 0}, {0, 200}).varyings.resize(1);
  EXPECT_LT(drawn(draw).interpolator_cycles, 2U * 32 * 32 + 20);
}

class RandomDraws {
 public:
  explicit RandomDraws(unsigned seed) : random_(seed) {}

  Draw next() {
    if (below(8) == 0) return {{}, {}, {}, {}, {}, arch::Token::kBarrier};
    wild_percent_ = below(3) == 0 ? 6 : 0;
    Draw draw;
    choose_state(draw);
    const auto shape = static_cast<Shape>(std::min(1 + below(5), 3U));
    for (std::uint32_t id = 0, count = below(24); id < count; ++id) {
      for (unsigned pieces = below(6) == 0 ? 3 : 1; pieces > 0; --pieces) {
        add_primitive(draw, below(8) == 0 ? Shape::kNone : shape);
        draw.primitives.back().primitive_id = id;
        draw.primitives.back().last = pieces == 1;
      }
      for (unsigned slot = 0; slot < draw.interpolator.varying_count; ++slot) {
        arch::PrimitiveBeat& beat = draw.varyings.emplace_back();
        beat.provoking = below(3);
        for (Four& vertex : beat.value) vertex = {near(9), near(9), near(1e-37F), near(3e38F)};
      }
    }
    return draw;
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }

  /// Up to `size` either side of 0, or in a wild draw now and then anything at all.
  float near(float size) {
    static constexpr std::array<std::uint32_t, 8> kSpecial = {
        0, 0x80000000, 0x80000123, 0x00800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0xffc01234};
    if (below(100) >= wild_percent_) return size * (below(1 << 20) * 0x1p-19F - 1);
    return std::bit_cast<float>(below(2) == 0 ? kSpecial[below(8)] : below(UINT32_MAX));
  }

  void choose_state(Draw& draw) {
    arch::SetupState& setup = draw.setup;
    setup.scissor_x0 = below(4) == 0 ? 7900 + below(250) : below(20);
    setup.scissor_y0 = below(4) == 0 ? 8170 : below(20);
    setup.scissor_x1 = setup.scissor_x0 + below(200);
    setup.scissor_y1 = setup.scissor_y0 + below(40);
    setup.viewport_scale = {1 + near(0.5), below(2) == 0 ? 1.0F : -1.0F, near(1)};
    setup.viewport_translate = {setup.scissor_x0 + 30 + near(9), setup.scissor_y0 + 9.0F, near(1)};
    setup.offset_constant = below(2) == 0 ? 0 : near(0.1F);
    setup.offset_slope = below(2) == 0 ? 0 : near(2);
    setup.line_width = near(6);
    for (bool* flag : {&setup.front_ccw, &setup.bottom_edge_rule, &setup.sprite_flip}) {
      *flag = below(2) == 0;
    }
    setup.cull_front = below(5) == 0;
    setup.cull_back = below(5) == 0;
    draw.rasterizer = {near(0.5), 1 + near(0.5)};
    const bool many = below(6) == 0;
    draw.interpolator.varying_count = many ? arch::kMaxVaryings : below(4);
    draw.interpolator.input_count = 1 + below(many ? arch::kMaxFragmentInputs : 4);
    for (arch::FragmentInput& input : draw.interpolator.inputs) {
      input.source = static_cast<InputSource>(below(9) % 7);
      input.varying = below(many ? arch::kMaxVaryings : 3);
      input.components = below(16);
      input.centroid = below(2) == 0;
    }
    if (below(2) == 0) choose_modes(draw);
    if (below(2) == 0) choose_samples(draw);
  }

  void choose_modes(Draw& draw) {
    arch::SetupState& setup = draw.setup;
    for (arch::PolygonFace* face : {&setup.front, &setup.back}) {
      *face = {static_cast<arch::PolygonMode>(below(4) % 3), below(2) == 0};
    }
    setup.offset_clamp = below(2) == 0 ? 0 : near(0.1F);
    setup.float_depth = below(2) == 0;
    setup.last_pixel = below(2) == 0;
    if (below(2) == 0) return;
    const std::uint16_t repeat = 1 + below(below(2) == 0 ? 4 : 256);
    setup.stipple = draw.rasterizer.stipple = {((1U << 24) + repeat - 1) / repeat, repeat,
                                               static_cast<std::uint16_t>(random_())};
    for (std::uint32_t& row : draw.rasterizer.polygon_gaps) row = random_();
  }

  void choose_samples(Draw& draw) {
    arch::SetupState& setup = draw.setup;
    for (bool* flag : {&setup.sampled_points, &setup.sampled_lines, &setup.sampled_triangles,
                       &setup.round_points}) {
      *flag = below(4) != 0;
    }
    arch::SamplePattern& samples = draw.rasterizer.samples;
    for (std::uint8_t& x : samples.x) x = below(16);
    for (std::uint8_t& y : samples.y) y = below(16);
    draw.rasterizer.smooths = below(4) == 0;
    samples.count_log2 = draw.rasterizer.smooths ? 3 : 1 + below(3);
    draw.rasterizer.dropped_samples = below(3) == 0 ? below(256) : 0;
    draw.interpolator.samples = samples;
  }

  void add_primitive(Draw& draw, Shape shape) {
    const float size = std::array{1.5F, 4.0F, 4.0F, 12.0F, 200.0F, 20000.0F}[below(6)];
    const At centre{near(30), near(12)};
    const bool flat = below(3) == 0;
    const auto vertex = [&] {
      return At{centre.x + near(size), centre.y + near(size), near(1), flat ? 1 : 2 + near(1.9F)};
    };
    arch::ClippedPrimitive& primitive =
        draw.add(shape, {vertex(), vertex(), vertex()}).primitives.back();
    primitive.point_sizes = {near(9), near(9), near(9)};
    primitive.layer = below(8192);
    primitive.boundary = below(2) == 0 ? 7 : below(8);
    primitive.continues = below(3) != 0;
    if (below(3) != 0) return;
    for (arch::ClippedVertex& cut : primitive.vertices) {
      cut.i = near(1);
      cut.j = near(1);
    }
  }

  std::mt19937 random_;
  unsigned wild_percent_ = 0;
};

void check_random_draws(unsigned seed, unsigned stall_percent) {
  SCOPED_TRACE(seed);
  RandomDraws source(seed);
  std::vector<Draw> draws(120);
  for (Draw& draw : draws) draw = source.next();
  EXPECT_GT(draw_all(draws, stall_percent, seed).fragments.size(), 10'000U);
}

TEST(Raster, LevelsAgreeOnRandomDrawsUnderStalls) {
  for (unsigned seed = 0; seed < 4; ++seed) check_random_draws(seed, seed * seed * 8);
}

TEST(FullRaster, LevelsAgreeOnManyRandomDraws) {
  for (unsigned seed = 4; seed < 100 && !HasFailure(); ++seed)
    check_random_draws(seed, seed % 8 * 5);
}

}  // namespace
}  // namespace rastrum::test
