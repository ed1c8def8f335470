// Formats, targets and samples. Expected values are worked out from the OpenGL specification.
#include <cmath>

#include "tests/rop/rop_bench.hpp"

namespace rastrum::test {
namespace {

using arch::BlendFactor;
using arch::ChannelOrder;
using arch::Compare;
using enum arch::Format;
using enum arch::Number;

Rgba integers(std::int32_t r, std::int32_t g, std::int32_t b, std::int32_t a) {
  return std::bit_cast<Rgba>(std::array{r, g, b, a});
}

class RopTargetTest : public RopTest {
 protected:
  struct Case {
    arch::Format format;
    arch::Number number;
    Rgba source;
    Words after;
    Words before{};
    ChannelOrder order = ChannelOrder::kRgba;
  };

  void check(const std::vector<Case>& cases) {
    const auto target = [&](unsigned i) { return target_at(64 * i, cases[i].format, 2, 2); };
    for (unsigned i = 0; i < cases.size(); ++i) {
      color = target(i);
      rule.number = cases[i].number;
      rule.order = cases[i].order;
      preset(color, 0, 0, cases[i].before);
      add({.color = cases[i].source});
      end_draw();
    }
    const auto result = finish();
    for (unsigned i = 0; i < cases.size(); ++i) {
      EXPECT_EQ(element(result, target(i), 1, 1), cases[i].after) << i;
    }
  }
};

TEST_F(RopTargetTest, EachNumberIsRoundedAndClamped) {
  check({{kR16g16b16a16, kUnorm, {1, 0.5F, 0.2F, -1}, {0x8000ffff, 0x3333}},
         {kR10g10b10a2, kUnorm, {1, 0, 0.5F, 0.6F}, {0xa00003ff}},
         {kR10g10b10a2, kUnorm, {1, 0, 0.5F, 0.6F}, {0xbff00200}, {}, ChannelOrder::kBgra},
         {kR8g8b8a8, kSnorm, {-2, 1, -0.25F, NAN}, {0x00e07f81}},
         {kR16g16b16a16, kFloat, {1, -65504, 65520, 0x1p-24F}, {0xfbff3c00, 0x00017c00}},
         {kR16g16, kFloat, {1 + 0x1p-11F, 1 + 0x3p-11F}, {0x3c023c00}},
         {kR11g11b10, kFloat, {1, -1, 1e9F}, {0x3c0 | 0x3dfU << 22}},
         {kR11g11b10, kFloat, {INFINITY, NAN, 0x1p-19F}, {0x7c0 | 0x7e0 << 11 | 1 << 22}},
         {kR32g32, kFloat, {-2, 1e10F}, {0xc0000000, 0x501502f9}},
         {kR8g8b8a8, kUint, integers(7, 255, 256, -1), {0xffffff07}},
         {kR16g16b16a16, kSint, integers(-2, 40000, -40000, 9), {0x7ffffffe, 0x00098000}},
         {kR10g10b10a2, kUint, integers(1, 2000, 0, 5), {0xc00ffc01}},
         {kR32g32b32a32, kUint, integers(1, -1, INT32_MIN, 4), {1, 0xffffffff, 0x80000000, 4}}});
}

TEST_F(RopTargetTest, OnlyFixedPointTargetsClampABlend) {
  blend(BlendFactor::kSourceAlpha, BlendFactor::kOne);
  check({{kR16g16, kFloat, {3, -8, 0, 2}, {0xcb004700}, {0x40003c00}},  // 6 + 1, -16 + 2
         {kR32, kFloat, {0.25F, 0, 0, -2}, {0x3f000000}, {0x3f800000}},
         {kR8g8, kSnorm, {-3, 1, 0, 2}, {0x7fc1}, {0x4040}},
         {kR16, kUnorm, {3, 0, 0, 0.2F}, {0x3334}, {1}},
         {kR8, kUint, integers(5, 0, 0, 0), {5}, {9}}});
}

TEST_F(RopTargetTest, AFactorOfZeroHidesAnInfinity) {
  blend(BlendFactor::kZero, BlendFactor::kOne);
  check({{kR32, kFloat, {INFINITY}, {0x40400000}, {0x40400000}}});
}

TEST_F(RopTargetTest, LuminanceAlphaAndIntensityBlendByTheirOwnAlpha) {
  // The colour is scaled by the target's alpha of 0.2, and 0.4 is added to that alpha.
  blend(BlendFactor::kOne, BlendFactor::kOne);
  rule.blend_color = {arch::BlendOp::kAdd, BlendFactor::kTargetAlpha, BlendFactor::kZero};
  constexpr Rgba kSource{1, 0, 0, 0.4F};
  check({{kR8, kUnorm, kSource, {0x99}, {0x33}, ChannelOrder::kAlpha},
         {kR8g8, kUnorm, kSource, {0x9933}, {0x33ee}, ChannelOrder::kLuminanceAlpha},
         {kR8, kUnorm, {0.6F, 0, 0, 1}, {0x1f}, {0x33}, ChannelOrder::kIntensity},
         {kR16g16, kUnorm, kSource, {0x99993333}, {0x3333eeee}, ChannelOrder::kLuminanceAlpha},
         {kR16, kUnorm, {0.6F, 0, 0, 1}, {0x1eb8}, {0x3333}, ChannelOrder::kIntensity}});
}

TEST_F(RopTargetTest, SrgbIsBlendedInLinearAndItsAlphaIsNotEncoded) {
  // Linear 0.5 is 187.52 in sRGB, and 0.25 is 136.96.
  rule.srgb = true;
  blend(BlendFactor::kSourceAlpha, BlendFactor::kInverseSourceAlpha);
  check({{kR8g8b8a8, kUnorm, {0, 0.5F, 1, 0.5F}, {0x40ff89bc}, {0x00ff00ff}}});
}

TEST_F(RopTargetTest, EverySrgbCodeSurvivesABlend) {
  rule.srgb = true;
  blend(BlendFactor::kZero, BlendFactor::kOne);
  for (unsigned code = 0; code < 256; ++code) {
    preset(color, code % 16 * 2, code / 16 * 2, {code * 0x01010101});
  }
  add_rectangle(32, 32);
  const arch::Memory before = bench.memory;
  EXPECT_TRUE(finish().memory == before);
}

TEST_F(RopTargetTest, EachTargetTakesItsOwnColourOrTheFirst) {
  for (unsigned i = 0; i < 8; ++i) {
    state.targets[i] = target_at(i * 64, kR8, 8, 8);
    state.rules[i].mask = i == 5 ? 0b1110 : 0b0001;
  }
  state.output_count = 8;
  add({.color = {1 / 255.0F}});
  for (unsigned i = 1; i < 8; ++i) add_beat({(i + 1) / 255.0F});
  end_draw();
  state.output_count = state.broadcast = 1;
  add({.x = 2});
  const auto result = finish();
  for (unsigned i = 0; i < 8; ++i) {
    EXPECT_EQ(pixel(result, state.targets[i], 0, 0), i == 5 ? 0 : i + 1);
    EXPECT_EQ(pixel(result, state.targets[i], 2, 0), i == 5 ? 0 : 255U);
  }
  EXPECT_EQ(result.counters.passed, 8U);
}

TEST_F(RopTargetTest, ASampleLandsInThePlaneOfItsLayer) {
  color = target_at(0, kR8, 8, 8);
  state.samples_log2 = 2;
  add({.coverage = 0x2031, .layer = 1});
  const auto result = finish();
  for (unsigned plane = 0; plane < 12; ++plane) {
    EXPECT_EQ(pixel(result, color, 0, 0, plane) != 0, plane == 4 || plane == 5) << plane;
    EXPECT_EQ(pixel(result, color, 1, 0, plane) != 0, plane == 5 || plane == 7) << plane;
  }
  EXPECT_EQ(result.out.retirements[0].count, 4U);
}

TEST_F(RopTargetTest, AlphaToCoverageGrowsByOneSampleOfTheQuadAtATime) {
  state.samples_log2 = 3;
  state.alpha_to_coverage = state.alpha_to_one = state.late_tests = true;
  for (unsigned i = 0; i <= 32; ++i) add({.color = {0, 0, 0, i / 32.0F}, .coverage = ~0U});
  const auto result = finish();
  ASSERT_EQ(result.out.shaded.size(), 32U + 2);
  std::uint32_t before = 0;
  for (unsigned i = 0; i < 32; ++i) {
    const std::uint32_t coverage = result.out.shaded[i].coverage;
    EXPECT_EQ(std::popcount(coverage), static_cast<int>(i + 1));
    EXPECT_EQ(coverage & before, before);
    before = coverage;
  }
  EXPECT_EQ(result.out.color_writes[0].value, (Words{0, 0, 0xff000000, 0}));
}

TEST_F(RopTargetTest, EachCompareKeepsItsSideInTheAlphaTest) {
  // Unclamped, the three quads are less than, equal to and greater than 2; clamped, all are equal.
  state.alpha_reference = 2;
  for (unsigned test = 0; test < 16; ++test) {
    state.alpha_compare = static_cast<Compare>(test % 8);
    state.unclamped_alpha = test < 8;
    for (unsigned side = 0; side < 3; ++side) {
      add({.x = 2 * side, .y = 2 * test, .color = {1, 1, 1, side + 1.0F}});
    }
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < 48; ++i) {
    const unsigned test = i / 3;
    EXPECT_EQ(pixel(result, color, i % 3 * 2, 2 * test) != 0,
              (test >> (test < 8 ? i % 3 : 1) & 1) != 0)
        << i;
  }
}

TEST_F(RopTargetTest, OnlyWhatIsNotDiscardedIsTestedAndOnlyWhatPassesIsWritten) {
  state.output_count = 2;
  state.shader_depth = state.late_tests = true;
  add({.lanes = 0});
  add_beat({0.5F});
  add({.lanes = 0b0011});
  add_beat({0.25F});
  bench.in.fragments.back().primitive_id = 0b0001;
  bench.in.fragments.back().depth_per_x = 1;
  const auto result = finish();
  ASSERT_EQ(result.out.shaded.size(), 3U);  // One quad and two tokens.
  EXPECT_EQ(result.out.shaded[0].coverage, 0b0011U);
  EXPECT_EQ(result.out.shaded[0].depth[1], 0.25F);
  EXPECT_EQ(result.out.shaded[0].depth_per_x, 0);
  EXPECT_EQ(result.out.color_writes[0].value, (Words{0, 0xffffffff, 0, 0}));
  EXPECT_EQ(result.out.retirements[0].count, 1U);
}

}  // namespace
}  // namespace rastrum::test
