#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

Vec4 colour(const std::string& body, const Vec4& a = {}, const Vec4& b = {}, const Vec4& c = {}) {
  return run_fragment(fragment_shader(body), {same(a), same(b), same(c)}).outputs[0][0];
}

struct Case {
  const char* opcode;
  std::vector<Vec4> sources;
  Vec4 expected;
  float tolerance = 0;
};

std::vector<Case> cases() {
  const Vec4 a = {1, -2, 3, 0.5};
  const Vec4 b = {4, -2, -1, 8};
  const Vec4 fractions = {1.5, -1.5, 2.5, -0.25};
  const auto all = [](float x) { return Vec4{x, x, x, x}; };
  return {
      {"MOV", {a}, a},
      {"MOV_SAT", {a}, {1, 0, 1, 0.5}},
      {"ADD", {a, b}, {5, -4, 2, 8.5}},
      {"ADD_SAT_PRECISE", {a, fractions}, {1, 0, 1, 0.25}},
      {"MUL", {a, b}, {4, 4, -3, 4}},
      {"MAD", {a, b, fractions}, {5.5, 2.5, -0.5, 3.75}},
      {"FMA", {a, b, fractions}, {5.5, 2.5, -0.5, 3.75}},
      {"DIV", {b, a}, {4, 1, -0.333333, 16}, 1e-5},
      {"LRP", {{0, 1, 0.5, 0.25}, a, b}, {4, -2, 1, 6.125}},
      {"MIN", {a, b}, {1, -2, -1, 0.5}},
      {"MAX", {a, b}, {4, -2, 3, 8}},
      {"CMP", {{-1, 0, -0.0F, -3}, a, b}, {1, -2, -1, 0.5}},
      {"SSG", {{-7, 0, 0.1, 9}}, {-1, 0, 1, 1}},
      {"FLR", {fractions}, {1, -2, 2, -1}},
      {"CEIL", {fractions}, {2, -1, 3, 0}},
      {"TRUNC", {fractions}, {1, -1, 2, 0}},
      {"ROUND", {fractions}, {2, -2, 2, 0}},
      {"FRC", {fractions}, {0.5, 0.5, 0.5, 0.75}},
      {"SLT", {a, b}, {1, 0, 0, 1}},
      {"SLE", {a, b}, {1, 1, 0, 1}},
      {"SGT", {a, b}, {0, 0, 1, 0}},
      {"SGE", {a, b}, {0, 1, 1, 0}},
      {"SEQ", {a, b}, {0, 1, 0, 0}},
      {"SNE", {a, b}, {1, 0, 1, 1}},
      {"DP2", {a, b}, all(8)},
      {"DP3", {a, b}, all(5)},
      {"DP4", {a, b}, all(9)},
      {"DST", {a, b}, {1, 4, 3, 8}},
      {"LIT", {{0.5, 0.25, 9, 1.5}}, {1, 0.5, 0.125, 1}, 1e-5},
      {"LIT", {{-0.5, 0.25, 9, 1.5}}, {1, 0, 0, 1}},
      {"LIT", {{0.5, -1, 9, 0}}, {1, 0.5, 1, 1}},
      {"EXP", {{2.5, 0, 0, 0}}, {4, 0.5, 5.656854, 1}, 1e-5},
      {"LOG", {{-12, 0, 0, 0}}, {3, 1.5, 3.584963, 1}, 1e-5},
      {"RCP", {b}, all(0.25), 1e-6},
      {"RSQ", {b}, all(0.5), 1e-6},
      {"SQRT", {{9, 1, 1, 1}}, all(3), 1e-5},
      {"SQRT", {{0, 1, 1, 1}}, all(0)},
      {"EX2", {b}, all(16), 1e-5},
      {"LG2", {b}, all(2), 1e-5},
      {"POW", {b, fractions}, all(8), 1e-4},
      {"POW", {all(0), all(0)}, all(1)},
      {"POW", {all(0), all(2)}, all(0)},
      {"SIN", {a}, all(0.841471), 1e-4},
      {"COS", {b}, all(-0.653644), 1e-4},
      {"UCMP", {{1, 0, -0.0F, 0}, a, b}, {1, -2, 3, 8}},
  };
}

TEST(CompiledArithmetic, EachOpcodeFollowsTheSpecificationOnInputsAndOnImmediates) {
  for (Case test : cases()) {
    std::string immediates;
    std::string on_inputs = fmt::format("{} OUT[0]", test.opcode);
    std::string on_immediates = on_inputs;
    for (std::size_t i = 0; i < test.sources.size(); ++i) {
      const auto [x, y, z, w] = test.sources[i];
      immediates += fmt::format("IMM[{}] FLT32 {{{}, {}, {}, {}}}\n", i, x, y, z, w);
      on_inputs += fmt::format(", IN[{}]", i);
      on_immediates += fmt::format(", IMM[{}]", i);
    }
    test.sources.resize(3);
    for (const std::string& body : {on_inputs, immediates + on_immediates}) {
      EXPECT_THAT(colour(body, test.sources[0], test.sources[1], test.sources[2]),
                  Pointwise(FloatNear(test.tolerance), test.expected))
          << body;
    }
  }
}

TEST(CompiledArithmetic, AnInstructionReadsAllItsSourcesBeforeItWrites) {
  EXPECT_EQ(colour("MOV TEMP[0], IN[0]\n"
                   "ADD TEMP[0].xyz, -TEMP[0].yxww, -|TEMP[0].zzxx|\n"
                   "MOV OUT[0], TEMP[0]",
                   {1, 2, -4, 8}),
            (Vec4{-6, -5, -9, 8}));
}

TEST(CompiledArithmetic, WhatIsNeverWrittenIsZero) {
  EXPECT_EQ(colour("ADD OUT[0].xz, TEMP[3], IN[0]", {1, 2, 3, 4}), (Vec4{1, 0, 3, 0}));
}

TEST(CompiledArithmetic, AnInstructionMayHaveThreeDifferentImmediates) {
  EXPECT_EQ(colour("IMM[0] FLT32 {3, -3, 5, 7}\n"
                   "MAD OUT[0].xy, IN[0], IMM[0].xzzz, IMM[0].yyyy\n"
                   "CMP OUT[0].zw, IN[0], IMM[0].z, -IMM[0].w",
                   {2, 2, -1, 1}),
            (Vec4{3, 7, 5, -7}));
}

TEST(CompiledArithmetic, ZeroBeatsInfinityOnlyUnderLegacyRules) {
  const std::string body = "MAD OUT[0], IN[0], IN[1], IN[2]\nDP2 OUT[0].w, IN[0], IN[1]";
  const Vec4 a = {0, kNan, 2, 0};
  const Vec4 b = {kInfinity, 0, 3, 0};
  EXPECT_TRUE(std::isnan(colour(body, a, b)[0]));
  for (const std::string property : {"LEGACY_MATH_RULES", "MUL_ZERO_WINS"}) {
    EXPECT_EQ(colour(fmt::format("PROPERTY {} 1\n{}", property, body), a, b, {1, 1, 1, 1}),
              (Vec4{1, 1, 7, 0}));
  }
}

TEST(CompiledArithmetic, DenormalImmediatesAreFlushedAsOnTheCore) {
  EXPECT_EQ(colour("IMM[0] FLT32 {1e-40, 1e30, 1e-20, 0}\n"
                   "MUL OUT[0].xy, IMM[0].xzzz, IMM[0].yzzz\n"
                   "SLT OUT[0].z, IMM[0].w, IMM[0].x"),
            (Vec4{0, 0, 0, 0}));
}

TEST(CompiledArithmetic, DividingWholeNumbersGivesTheWholeQuotient) {
  const FragmentProgram program =
      compile_fragment(fragment_shader("DIV TEMP[0], IN[0], IN[1]\n"
                                       "TRUNC OUT[0].xy, TEMP[0]\n"
                                       "FLR OUT[0].zw, TEMP[0]"));
  for (int divisor = 1; divisor <= 100; ++divisor) {
    const auto d = static_cast<float>(divisor);
    const Quad dividends = {Vec4{d, -d, d, -d}, Vec4{3 * d, -7 * d, 3 * d, -7 * d},
                            Vec4{1000 * d - 1, 1 - 1000 * d, 1000 * d - 1, -1000 * d - 1}, Vec4{}};
    EXPECT_EQ(run(program, {dividends, same({d, d, d, d})}).outputs[0],
              (Quad{Vec4{1, -1, 1, -1}, Vec4{3, -7, 3, -7}, Vec4{999, -999, 999, -1001}, Vec4{}}))
        << divisor;
  }
  const Vec4 large = {4194304, 1048575, 16777215, 3 * 4000001};
  EXPECT_EQ(run(program, {same(large), same({2, 256, 256, 3})}).outputs[0],
            same({2097152, 4095, 65535, 4000001}));
}

TEST(CompiledArithmetic, IntegerOpcodesWorkOnBits) {
  EXPECT_EQ(colour("IMM[0] INT32 {-5, 3, 11, 2}\n"
                   "F2I TEMP[0], IN[0]\n"
                   "UADD TEMP[1].x, TEMP[0], IMM[0]\n"
                   "SHL TEMP[1].y, TEMP[0], IMM[0]\n"
                   "UMUL TEMP[1].z, IMM[0], TEMP[0]\n"
                   "USEQ TEMP[1].w, TEMP[0], IMM[0]\n"
                   "I2F OUT[0], TEMP[1]",
                   {2.9, -3.9, 7, 2}),
            (Vec4{-3, -24, 77, -1}));
}

TEST(CompiledArithmetic, UnsignedConversionsCoverAll32Bits) {
  using Words = std::array<std::uint32_t, 4>;
  const auto truncated = [](const Vec4& a) {
    return std::bit_cast<Words>(colour("F2U OUT[0], IN[0]", a));
  };
  EXPECT_EQ(truncated({2.9, -5, kNan, kInfinity}), (Words{2, 0, 0, 0xffffffff}));
  EXPECT_EQ(truncated({0x1.fffffep30, 0x1p31, 0x1.fffffep31, 0x1p32}),
            (Words{0x7fffff80, 0x80000000, 0xffffff00, 0xffffffff}));

  // Around each tie of the last place. The host's conversion rounds once, as IEEE 754 asks.
  for (const std::uint32_t base : {0U, 0x7ffffe00U, 0x80000000U, 0xc0000000U, 0xfffffe00U}) {
    for (std::uint32_t a = base, step = 0; step < 128; ++step, a += 4) {
      const Vec4 converted =
          colour("U2F OUT[0], IN[0]", std::bit_cast<Vec4>(Words{a, a + 1, a + 2, a + 3}));
      for (std::uint32_t i = 0; i < 4; ++i)
        ASSERT_EQ(converted[i], static_cast<float>(a + i)) << a + i;
    }
  }
}

TEST(CompiledArithmetic, DerivativesAreDifferencesWithinTheQuad) {
  const Result result = run_fragment(fragment_shader("DDX OUT[0].x, IN[0].x\n"
                                                     "DDY OUT[0].y, -IN[0].x\n"
                                                     "DDX OUT[0].z, CONST[0].x"),
                                     {{Vec4{1}, Vec4{3}, Vec4{10}, Vec4{17}}}, {5});
  EXPECT_EQ(result.outputs[0], (Quad{Vec4{2, -9}, Vec4{2, -14}, Vec4{7, -9}, Vec4{7, -14}}));
}

TEST(CompiledIndirection, ConstantsOutOfRangeAreZero) {
  const std::string text = fragment_shader(
      "DCL CONST[0][0..2]\n"
      "ARL ADDR[0].x, IN[0].x\n"
      "MOV OUT[0].xy, CONST[ADDR[0].x+1].wzyx\n"
      "ARR ADDR[0].y, IN[0].x\n"
      "MOV OUT[0].z, CONST[0][ADDR[0].y-1].x");
  const std::vector<float> constants = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  EXPECT_EQ(
      run_fragment(text, {{Vec4{-0.5}, Vec4{1.75}, Vec4{2}, Vec4{0x1p30}}}, constants).outputs[0],
      (Quad{Vec4{4, 3, 0}, Vec4{12, 11, 5}, Vec4{0, 0, 5}, Vec4{}}));
}

TEST(CompiledIndirection, TemporariesStayWithinTheirArray) {
  const std::string text = fragment_shader(
      "DCL TEMP[8..9], ARRAY(1), LOCAL\n"
      "DCL TEMP[10]\n"
      "IMM[0] FLT32 {1, 2, 3, 9}\n"
      "MOV TEMP[8].x, IMM[0].x\nMOV TEMP[9].x, IMM[0].y\nMOV TEMP[10].x, IMM[0].z\n"
      "ARL ADDR[0].x, IN[0].x\n"
      "MOV OUT[0].w, TEMP[ADDR[0].x+8](1).x\n"
      "MOV TEMP[ADDR[0].x+8](1).x, IMM[0].w\n"
      "MOV OUT[0].x, TEMP[8].x\nMOV OUT[0].y, TEMP[9].x\nMOV OUT[0].z, TEMP[10].x");
  EXPECT_EQ(run_fragment(text, {{Vec4{0}, Vec4{1}, Vec4{2}, Vec4{-1}}}).outputs[0],
            (Quad{Vec4{9, 2, 3, 1}, Vec4{1, 9, 3, 2}, Vec4{1, 2, 3, 0}, Vec4{1, 2, 3, 0}}));
}

// What Mesa sends for m[i][1] of a local `mat2 m[2]` when it has no integers.
TEST(CompiledIndirection, IntegerOpcodesOnAFloatIndexGiveTheElementThatIsMeant) {
  const std::string text = fragment_shader(
      "IMM[0] FLT32 {0x00000001, 10, 20, 0}\n"
      "MOV TEMP[1], IMM[0].y\nMOV TEMP[3], IMM[0].z\n"
      "SHL TEMP[7].x, IN[0].x, IMM[0].x\n"
      "UADD TEMP[7].x, IMM[0].x, TEMP[7].x\n"
      "ARL ADDR[0].x, TEMP[7].x\n"
      "MOV OUT[0].x, TEMP[ADDR[0].x]");
  EXPECT_EQ(run_fragment(text, {{Vec4{0}, Vec4{1}, Vec4{0}, Vec4{1}}}).outputs[0],
            (Quad{Vec4{10}, Vec4{20}, Vec4{10}, Vec4{20}}));
}

}  // namespace
}  // namespace rastrum::compiler::test
