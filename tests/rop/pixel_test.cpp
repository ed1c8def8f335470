// What the ROP stores. Expected values follow from the OpenGL specification.
#include <cmath>

#include "tests/rop/rop_bench.hpp"

namespace rastrum::test {
namespace {

using arch::BlendFactor;
using arch::BlendOp;
using arch::Compare;
using arch::Format;
using arch::StencilOp;

TEST_F(RopTest, StoresEachFormatRoundedToNearest) {
  // Of (1, 0.5, 0.2, 0.6): 255, 128, 51, 153 in 8 bits; 31, 16 or 32, 6 in 5 or 6; 15, 8, 3, 9
  // in 4.
  const std::vector<std::pair<Format, std::uint32_t>> cases{{Format::kR8, 0xff},
                                                            {Format::kR8g8, 0x80ff},
                                                            {Format::kR8g8b8a8, 0x993380ff},
                                                            {Format::kB8g8r8a8, 0x99ff8033},
                                                            {Format::kB5g6r5, 0xfc06},
                                                            {Format::kB5g5r5a1, 0xfe06},
                                                            {Format::kB4g4r4a4, 0x9f83}};
  for (unsigned i = 0; i < cases.size(); ++i) {
    state.color = target_at(i * 8192, cases[i].first);
    add({.x = 10, .y = 6, .color = {1, 0.5F, 0.2F, 0.6F}, .coverage = 0b0110});
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < cases.size(); ++i) {
    const arch::Target target = target_at(i * 8192, cases[i].first);
    const std::uint32_t value = cases[i].second;
    EXPECT_EQ((Words{pixel(result, target, 10, 6), pixel(result, target, 11, 6),
                     pixel(result, target, 10, 7), pixel(result, target, 11, 7)}),
              (Words{0, value, value, 0}))
        << name_of(target.format);
  }
}

TEST_F(RopTest, ClampsColoursAndStoresNanAsZero) {
  add({.color = {-1, INFINITY, NAN, 2}});
  EXPECT_EQ(pixel(finish(), state.color, 0, 0), 0xff00ff00);
}

TEST_F(RopTest, AColourMaskKeepsTheOtherBits) {
  const arch::Target wide = state.color;
  preset(wide, 0, 0, 0x12345678);
  state.color_mask = 0b1010;
  add({});
  end_draw();
  state.color = target_at(8192, Format::kB5g6r5);
  preset(state.color, 0, 0, 0xa815);
  add({});
  const auto result = finish();
  EXPECT_EQ(pixel(result, wide, 1, 1), 0xff34ff78);
  EXPECT_EQ(pixel(result, state.color, 1, 1), 0xaff5U);
}

TEST_F(RopTest, WhiteOverWhiteIsWhiteForEveryAlpha) {
  state.blend = true;
  state.blend_color = {BlendOp::kAdd, BlendFactor::kSourceAlpha, BlendFactor::kInverseSourceAlpha};
  state.color_mask = 0b0111;
  for (unsigned i = 0; i < 1021; ++i) {
    preset(state.color, i % 32 * 2, i / 32 * 2, 0xffffff);
    add({.x = i % 32 * 2, .y = i / 32 * 2, .color = {1, 1, 1, i / 1020.0F}});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 1021; ++i) {
    ASSERT_EQ(pixel(result, state.color, i % 32 * 2, i / 32 * 2), 0xffffffU) << i;
  }
}

TEST_F(RopTest, BackToBackQuadsSeeEachOther) {
  blend(BlendFactor::kOne, BlendFactor::kOne);
  state.stencil_front = {
      .write_mask = 0xff, .compare = Compare::kAlways, .on_pass = StencilOp::kIncrement};
  for (int i = 0; i < 80; ++i) add({.color = {1 / 255.0F, 2 / 255.0F, 3 / 255.0F, 4 / 255.0F}});
  const auto result = finish();
  EXPECT_EQ(pixel(result, state.color, 1, 0), 0xfff0a050);
  EXPECT_EQ(pixel(result, state.depth, 1, 0), 80U << 24);
}

double factor_of(BlendFactor factor, std::size_t channel, const Rgba& source, const Rgba& target,
                 const Rgba& constant) {
  const std::array<double, 15> factors{
      0,
      1,
      source[channel],
      1.0 - source[channel],
      source[3],
      1.0 - source[3],
      target[channel],
      1.0 - target[channel],
      target[3],
      1.0 - target[3],
      constant[channel],
      1.0 - constant[channel],
      constant[3],
      1.0 - constant[3],
      channel == 3 ? 1 : std::min<double>(source[3], 1.0 - target[3])};
  return factors[static_cast<std::size_t>(factor)];
}

double blended(const arch::RopState& state, std::size_t channel, const Rgba& source,
               const Rgba& target) {
  const arch::BlendEquation& equation = channel == 3 ? state.blend_alpha : state.blend_color;
  const double s =
      source[channel] * factor_of(equation.source, channel, source, target, state.blend_constant);
  const double t =
      target[channel] * factor_of(equation.target, channel, source, target, state.blend_constant);
  const std::array<double, 5> results{s + t, s - t, t - s,
                                      std::min(source[channel], target[channel]),
                                      std::max(source[channel], target[channel])};
  return std::clamp(results[static_cast<std::size_t>(equation.op)], 0.0, 1.0);
}

TEST_F(RopTest, EveryBlendIsWithinAFiftiethOfAStepOfCorrectRounding) {
  constexpr unsigned kEquations = 5 * 15 * 15;
  const auto equation = [](unsigned i) {
    return arch::BlendEquation{static_cast<BlendOp>(i / 225), static_cast<BlendFactor>(i / 15 % 15),
                               static_cast<BlendFactor>(i % 15)};
  };
  std::mt19937 random(1);
  const auto any_color = [&] {
    Rgba color;
    for (float& channel : color) channel = std::generate_canonical<float, 24>(random);
    return color;
  };
  std::vector<std::array<double, 4>> expected(kEquations);
  state.blend = true;
  for (unsigned i = 0; i < kEquations; ++i) {
    state.blend_color = equation(i);
    state.blend_alpha = equation(i * 7 % kEquations);
    state.blend_constant = any_color();
    state.opaque_target = random() % 8 == 0;
    const std::uint32_t stored = random();
    const Rgba source = any_color();
    Rgba target;
    for (std::size_t c = 0; c < 4; ++c) target[c] = (stored >> 8 * c & 0xff) / 255.0F;
    if (state.opaque_target) target[3] = 1;
    for (std::size_t c = 0; c < 4; ++c) expected[i][c] = 255 * blended(state, c, source, target);
    preset(state.color, i % 64 * 2, i / 64 * 2, stored);
    add({.x = i % 64 * 2, .y = i / 64 * 2, .color = source});
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < kEquations; ++i) {
    const std::uint32_t stored = pixel(result, state.color, i % 64 * 2, i / 64 * 2);
    for (std::size_t c = 0; c < 4; ++c)
      ASSERT_NEAR(stored >> 8 * c & 0xff, expected[i][c], 0.52) << i;
  }
}

TEST_F(RopTest, BlendingKeepsNarrowCodesAndReadsAMissingAlphaAsOne) {
  state.color = target_at(0, Format::kB5g6r5);
  blend(BlendFactor::kInverseTargetAlpha, BlendFactor::kTargetAlpha);
  const auto code = [](unsigned i) { return i / 2 << 11 | i << 5 | (31 - i / 2); };
  for (unsigned i = 0; i < 64; ++i) {
    preset(state.color, 2 * i, 0, code(i));
    add({.x = 2 * i});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 64; ++i) EXPECT_EQ(pixel(result, state.color, 2 * i, 1), code(i));
}

TEST_F(RopTest, EachCompareKeepsItsSideInTheDepthAlphaAndStencilTests) {
  // The three quads of each draw are less than, equal to and greater than what they meet.
  const arch::RopState off = state;
  for (unsigned test = 0; test < 24; ++test) {
    const auto compare = static_cast<Compare>(test % 8);
    state = off;
    state.alpha_reference = 0.5F;
    state.stencil_front.value = 0xf2;
    state.stencil_front.read_mask = 0x0f;
    *std::array{&state.depth_compare, &state.alpha_compare,
                &state.stencil_front.compare}[test / 8] = compare;
    for (unsigned side = 0; side < 3; ++side) {
      const float value = 0.25F * (side + 1);
      preset(state.depth, 2 * side, 2 * test, (0x33 - side) << 24 | 0x800000);
      add({.x = 2 * side, .y = 2 * test, .color = {1, 1, 1, value}, .depth = value});
    }
    end_draw();
  }
  const auto result = finish();
  for (unsigned test = 0; test < 24; ++test) {
    for (unsigned side = 0; side < 3; ++side) {
      EXPECT_EQ(pixel(result, state.color, 2 * side, 2 * test) != 0, (test >> side & 1) != 0)
          << test;
    }
  }
  EXPECT_EQ(result.counters.passed, 3 * 12 * 4U);
}

TEST_F(RopTest, StencilOperationsSaturateOrWrap) {
  const std::array<std::uint32_t, 3> before{0, 0x51, 0xff};
  const std::array<std::array<std::uint32_t, 3>, 8> after{{{0, 0x51, 0xff},
                                                           {0, 0, 0},
                                                           {7, 7, 7},
                                                           {1, 0x52, 0xff},
                                                           {0, 0x50, 0xfe},
                                                           {1, 0x52, 0},
                                                           {0xff, 0x50, 0xfe},
                                                           {0xff, 0xae, 0}}};
  for (unsigned op = 0; op < 8; ++op) {
    state.stencil_front = {.value = 7,
                           .write_mask = 0xff,
                           .compare = Compare::kAlways,
                           .on_pass = static_cast<StencilOp>(op)};
    for (unsigned i = 0; i < 3; ++i) {
      preset(state.depth, 2 * i, 2 * op, before[i] << 24 | 0x123456);
      add({.x = 2 * i, .y = 2 * op});
    }
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < 24; ++i) {
    EXPECT_EQ(pixel(result, state.depth, i % 3 * 2, i / 3 * 2),
              after[i / 3][i % 3] << 24 | 0x123456)
        << i;
  }
}

TEST_F(RopTest, EachFacingAndOutcomeHasItsOwnStencilOperation) {
  state.depth_compare = Compare::kLess;
  state.depth_write = true;
  state.stencil_front = {5,
                         0xff,
                         0xff,
                         Compare::kEqual,
                         StencilOp::kInvert,
                         StencilOp::kDecrement,
                         StencilOp::kIncrement};
  state.stencil_back = {0xaa, 0, 0x0f, Compare::kAlways, {}, {}, StencilOp::kReplace};
  const Words before{0x04ffffff, 0x05000001, 0x05ffffff, 0x55ffffff};
  const Words after{0xfbffffff, 0x04000001, 0x06800000, 0x5a800000};
  for (unsigned i = 0; i < 4; ++i) {
    preset(state.depth, 2 * i, 0, before[i]);
    add({.x = 2 * i, .front = i < 3});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 4; ++i) EXPECT_EQ(pixel(result, state.depth, 2 * i, 0), after[i]) << i;
}

TEST_F(RopTest, ShaderDepthIsClampedAndDoesNotOverflow) {
  state.output_count = 2;
  state.shader_depth = state.depth_write = true;
  const arch::Target deep = state.depth;
  const std::array<float, 4> depths{7, -3, NAN, 0.25F};
  for (const arch::Target& target : {deep, target_at(8192, Format::kZ16)}) {
    state.depth = target;
    for (unsigned i = 0; i < 4; ++i) {
      preset(target, 2 * i, 0, 0x42001234);
      add({.x = 2 * i});
      add_beat({depths[i]}, 0xf);
    }
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < 4; ++i) {
    EXPECT_EQ(pixel(result, deep, 2 * i, 0),
              (Words{0x42ffffff, 0x42000000, 0x42000000, 0x42400000}[i]));
    EXPECT_EQ(pixel(result, state.depth, 2 * i, 0), (Words{0xffff, 0, 0, 0x4000}[i]));
  }
  EXPECT_EQ(pixel(result, state.color, 0, 0), 0xffffffff);
}

TEST_F(RopTest, DiscardedAndAlphaTestedPixelsLeaveNoTrace) {
  state.depth_write = true;
  state.alpha_compare = Compare::kGreater;
  state.stencil_front = {
      1, 0, 0xff, Compare::kAlways, StencilOp::kReplace, StencilOp::kReplace, StencilOp::kReplace};
  add({.lanes = 0});
  add({.color = {1, 1, 1, 0}});
  add({.lanes = 0b0001});
  const auto result = finish();
  EXPECT_EQ(result.counters.passed, 1U);
  ASSERT_EQ(result.out.depth_writes.size(), 3U);  // One quad and two tokens.
  EXPECT_EQ(result.out.depth_writes[0].value, (Words{0x01800000, 0, 0, 0}));
  EXPECT_EQ(pixel(result, state.depth, 1, 0), 0U);
  EXPECT_EQ(pixel(result, state.color, 1, 0), 0U);
}

TEST_F(RopTest, TestsWithoutTheirBufferPass) {
  state.stencil_front.compare = Compare::kNever;
  state.depth.format = Format::kZ16;
  add({});
  end_draw();
  state.depth_compare = Compare::kNever;
  state.depth.format = state.color.format = Format::kNone;
  add({.x = 2});
  const auto result = finish();
  EXPECT_EQ(result.counters.passed, 8U);
  EXPECT_EQ(result.out.color_write.size(), 1U);
}

}  // namespace
}  // namespace rastrum::test
