// What the ROP stores. Expected values follow from the OpenGL specification.
#include <cmath>

#include "tests/rop/rop_bench.hpp"

namespace rastrum::test {
namespace {

using arch::BlendFactor;
using arch::BlendOp;
using arch::Format;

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
    color = target_at(i * 8192, cases[i].first);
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
  EXPECT_EQ(pixel(finish(), color, 0, 0), 0xff00ff00);
}

TEST_F(RopTest, AColourMaskKeepsTheOtherBits) {
  const arch::Target wide = color;
  preset(wide, 0, 0, {0x12345678});
  rule.mask = 0b1010;
  add({});
  end_draw();
  color = target_at(8192, Format::kB5g6r5);
  preset(color, 0, 0, {0xa815});
  add({});
  const auto result = finish();
  EXPECT_EQ(pixel(result, wide, 1, 1), 0xff34ff78);
  EXPECT_EQ(pixel(result, color, 1, 1), 0xaff5U);
}

TEST_F(RopTest, WhiteOverWhiteIsWhiteForEveryAlpha) {
  rule.blend = true;
  rule.blend_color = {BlendOp::kAdd, BlendFactor::kSourceAlpha, BlendFactor::kInverseSourceAlpha};
  rule.mask = 0b0111;
  for (unsigned i = 0; i < 1021; ++i) {
    preset(color, i % 32 * 2, i / 32 * 2, {0xffffff});
    add({.x = i % 32 * 2, .y = i / 32 * 2, .color = {1, 1, 1, i / 1020.0F}});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 1021; ++i) {
    ASSERT_EQ(pixel(result, color, i % 32 * 2, i / 32 * 2), 0xffffffU) << i;
  }
}

TEST_F(RopTest, BackToBackQuadsSeeEachOther) {
  blend(BlendFactor::kOne, BlendFactor::kOne);
  for (int i = 0; i < 80; ++i) add({.color = {1 / 255.0F, 2 / 255.0F, 3 / 255.0F, 4 / 255.0F}});
  const auto result = finish();
  EXPECT_EQ(pixel(result, color, 1, 0), 0xfff0a050);
}

struct Operands {
  Rgba source;
  Rgba second;
  Rgba target;
  Rgba constant;

  double factor(BlendFactor factor, std::size_t channel) const {
    if (factor == BlendFactor::kSourceAlphaSaturate) {
      return channel == 3 ? 1 : std::min<double>(source[3], 1.0 - target[3]);
    }
    const std::array<double, 9> values{0,         source[channel],   source[3],   target[channel],
                                       target[3], constant[channel], constant[3], second[channel],
                                       second[3]};
    const auto index = static_cast<std::size_t>(factor);
    return index % 2 == 0 ? values[index / 2] : 1 - values[index / 2];
  }

  double blended(const arch::ColorRule& rule, std::size_t channel) const {
    const arch::BlendEquation& equation = channel == 3 ? rule.blend_alpha : rule.blend_color;
    const double s = source[channel] * factor(equation.source, channel);
    const double t = target[channel] * factor(equation.target, channel);
    const std::array<double, 5> results{s + t, s - t, t - s,
                                        std::min(source[channel], target[channel]),
                                        std::max(source[channel], target[channel])};
    return std::clamp(results[static_cast<std::size_t>(equation.op)], 0.0, 1.0);
  }
};

TEST_F(RopTest, EveryBlendIsWithinAFiftiethOfAStepOfCorrectRounding) {
  // Of 8 bits in fixed point, and then of 16 bits in floats.
  constexpr unsigned kFactors = 19;
  constexpr unsigned kEquations = 5 * kFactors * kFactors;
  const auto equation = [](unsigned i) {
    return arch::BlendEquation{static_cast<BlendOp>(i / kFactors / kFactors % 5),
                               static_cast<BlendFactor>(i / kFactors % kFactors),
                               static_cast<BlendFactor>(i % kFactors)};
  };
  const auto bits_of = [](unsigned i) { return i < kEquations ? 8 : 16; };
  const auto target_of = [](unsigned i) {
    return i < kEquations ? target_at(0, Format::kR8g8b8a8, 128)
                          : target_at(kTargetBytes, Format::kR16g16b16a16, 128);
  };
  std::mt19937_64 random(1);
  const auto any_color = [&] {
    Rgba value;
    for (float& channel : value) channel = std::generate_canonical<float, 24>(random);
    return value;
  };
  std::vector<std::array<double, 4>> expected(std::size_t{2} * kEquations);
  rule.blend = state.dual_source = true;
  state.output_count = 2;
  for (unsigned i = 0; i < expected.size(); ++i) {
    color = target_of(i);
    rule.blend_color = equation(i);
    rule.blend_alpha = equation(i * 7);
    rule.opaque = random() % 8 == 0;
    Operands operands{any_color(), any_color(), {}, state.blend_constant = any_color()};
    const std::uint64_t stored = random();
    const unsigned one = (1 << bits_of(i)) - 1;
    for (std::size_t c = 0; c < 4; ++c) {
      operands.target[c] = static_cast<float>(stored >> bits_of(i) * c & one) / one;
    }
    if (rule.opaque) operands.target[3] = 1;
    for (std::size_t c = 0; c < 4; ++c) expected[i][c] = one * operands.blended(rule, c);
    preset(color, i % 64 * 2, i / 64 * 2, std::bit_cast<Words>(std::array{stored, stored}));
    add({.x = i % 64 * 2, .y = i / 64 * 2, .color = operands.source});
    add_beat(operands.second);
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < expected.size(); ++i) {
    const Words words = element(result, target_of(i), i % 64 * 2, i / 64 * 2);
    const std::uint64_t stored = std::uint64_t{words[1]} << 32 | words[0];
    for (std::size_t c = 0; c < 4; ++c) {
      ASSERT_NEAR(stored >> bits_of(i) * c & ((1 << bits_of(i)) - 1), expected[i][c], 0.52) << i;
    }
  }
}

TEST_F(RopTest, BlendingKeepsNarrowCodesAndReadsAMissingAlphaAsOne) {
  color = target_at(0, Format::kB5g6r5);
  blend(BlendFactor::kInverseTargetAlpha, BlendFactor::kTargetAlpha);
  const auto code = [](unsigned i) { return i / 2 << 11 | i << 5 | (31 - i / 2); };
  for (unsigned i = 0; i < 64; ++i) {
    preset(color, 2 * i, 0, {code(i)});
    add({.x = 2 * i});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 64; ++i) EXPECT_EQ(pixel(result, color, 2 * i, 1), code(i));
}

TEST_F(RopTest, EachLogicOpFollowsItsTruthTable) {
  // With source 1100 and target 1010, each nibble is the table itself.
  color = target_at(0, Format::kR32g32);
  rule = {.number = arch::Number::kUint, .mask = 0xf, .has_logic_op = true, .blend = true};
  const auto source = std::bit_cast<float>(0xcccccccc);
  for (unsigned op = 0; op < 16; ++op) {
    rule.logic_op = op;
    preset(color, 2 * op, 0, {0xaaaaaaaa, 0xaaaaaaaa});
    add({.x = 2 * op, .color = {source, source}});
    end_draw();
  }
  const auto result = finish();
  for (unsigned op = 0; op < 16; ++op) {
    EXPECT_EQ(element(result, color, 2 * op, 1), (Words{op * 0x11111111, op * 0x11111111}));
  }
}

TEST_F(RopTest, ADitherKeepsExactCodesAndAveragesToTheRest) {
  color = target_at(0, Format::kB4g4r4a4);
  rule.dither = true;
  add_rectangle(4, 4, {.color = {7 / 15.0F, 7.25F / 15, 1, 7.25F / 15}});
  const auto result = finish();
  std::array<unsigned, 4> raised{};
  for (unsigned i = 0; i < 16; ++i) {
    const std::uint32_t value = pixel(result, color, i % 4, i / 4);
    EXPECT_TRUE(value == 0x777f || value == 0x778f) << i;
    raised[i / 8 * 2 + i % 4 / 2] += value == 0x778f;
  }
  EXPECT_EQ(raised, (std::array<unsigned, 4>{1, 1, 1, 1}));
}

}  // namespace
}  // namespace rastrum::test
