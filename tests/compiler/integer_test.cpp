// Integer arithmetic, and what integers address: arrays, uniform blocks and samples.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

using testing::ElementsAre;
using Words = std::array<std::uint32_t, 4>;
using Integers = std::array<std::int64_t, 4>;

Vec4 vector_of(const Integers& a) { return {bits(a[0]), bits(a[1]), bits(a[2]), bits(a[3])}; }
Words words_of(const Integers& a) { return std::bit_cast<Words>(vector_of(a)); }
Quad by_lane(const Integers& x) {
  return {Vec4{bits(x[0])}, Vec4{bits(x[1])}, Vec4{bits(x[2])}, Vec4{bits(x[3])}};
}

/// Bit n of `immediates` makes source n an immediate, and not an input.
Words evaluate(std::string_view opcode, const std::vector<Integers>& sources, unsigned immediates) {
  std::string body = "DCL IN[3], GENERIC[3]\n";
  std::string operands;
  std::vector<Quad> inputs;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    body += fmt::format("IMM UINT32 {{{}}}\n", fmt::join(words_of(sources[i]), ", "));
    operands += fmt::format(", {}[{}]", (immediates >> i & 1) != 0 ? "IMM" : "IN", i);
    inputs.push_back(same(vector_of(sources[i])));
  }
  body += fmt::format("{} OUT[0]{}", opcode, operands);
  return std::bit_cast<Words>(run_fragment(fragment_shader(body), inputs).outputs[0][0]);
}

struct Case {
  const char* opcode;
  std::vector<Integers> sources;
  Integers expected;
};

std::vector<Case> cases() {
  constexpr std::int64_t kLowest = 0x80000000;
  const Integers a = {7, -7, kLowest, 0};
  const Integers b = {2, 2, -1, 0};
  const Integers shifts = {1, 33, 31, 0};
  const Integers pattern = {0x12345678, 0xf0000000, 0x00ffffff, -1};
  // 1 against 2, 2 against 2, -0 against +0, and NaN against itself.
  const std::vector<Integers> floats = {{0x3f800000, 0x40000000, kLowest, 0x7fc00000},
                                        {0x40000000, 0x40000000, 0, 0x7fc00000}};
  const auto all = [](std::int64_t x) { return Integers{x, x, x, x}; };
  return {
      {"UADD", {a, b}, {9, -5, 0x7fffffff, 0}},
      {"UMUL", {a, b}, {14, -14, kLowest, 0}},
      {"UMAD", {a, b, all(1)}, {15, -13, kLowest + 1, 1}},
      {"UMUL_HI", {a, b}, {0, 1, 0x7fffffff, 0}},
      {"IMUL_HI", {a, b}, {0, -1, 0, 0}},
      {"UDIV", {a, b}, {3, 0x7ffffffc, 0, -1}},
      {"UMOD", {a, b}, {1, 1, kLowest, -1}},
      {"IDIV", {{7, -7, kLowest, -9}, {-2, 2, -1, -3}}, {-3, -3, kLowest, 3}},
      {"MOD", {{7, -7, kLowest, 9}, {-2, 2, -1, 5}}, {1, -1, 0, 4}},
      {"INEG", {a}, {-7, 7, kLowest, 0}},
      {"IABS", {a}, {7, 7, kLowest, 0}},
      {"ISSG", {a}, {1, -1, -1, 0}},
      {"IMIN", {a, b}, {2, -7, kLowest, 0}},
      {"IMAX", {a, b}, {7, 2, -1, 0}},
      {"UMIN", {a, b}, {2, 2, kLowest, 0}},
      {"UMAX", {a, b}, {7, -7, -1, 0}},
      {"USEQ", {a, b}, {0, 0, 0, -1}},
      {"USNE", {a, b}, {-1, -1, -1, 0}},
      {"ISLT", {a, b}, {0, -1, -1, 0}},
      {"ISGE", {a, b}, {-1, 0, 0, -1}},
      {"USLT", {a, b}, {0, 0, -1, 0}},
      {"USGE", {a, b}, {-1, -1, 0, -1}},
      {"FSLT", floats, {-1, 0, 0, 0}},
      {"FSGE", floats, {0, -1, -1, 0}},
      {"FSEQ", floats, {0, -1, -1, 0}},
      {"FSNE", floats, {-1, 0, 0, -1}},
      {"NOT", {a}, {-8, 6, 0x7fffffff, -1}},
      {"AND", {a, b}, {2, 0, kLowest, 0}},
      {"OR", {a, b}, {7, -5, -1, 0}},
      {"XOR", {a, b}, {5, -5, 0x7fffffff, 0}},
      {"SHL", {a, shifts}, {14, -14, 0, 0}},
      {"ISHR", {a, shifts}, {3, -4, -1, 0}},
      {"USHR", {a, shifts}, {3, 0x7ffffffc, 1, 0}},
      {"UBFE", {pattern, {4, 28, 0, 3}, {8, 4, 32, 0}}, {0x67, 15, 0x00ffffff, 0}},
      {"IBFE", {pattern, {4, 28, 0, 3}, {8, 4, 32, 0}}, {0x67, -1, 0x00ffffff, 0}},
      {"BFI",
       {pattern, all(0x1ab), {4, 28, 0, 3}, {8, 4, 32, 0}},
       {0x12345ab8, 0xb0000000, 0x1ab, -1}},
      {"BREV", {pattern}, {0x1e6a2c48, 15, 0xffffff00, -1}},
      {"POPC", {pattern}, {13, 4, 24, 32}},
      {"LSB", {{8, 0, kLowest, -1}}, {3, -1, 31, 0}},
      {"UMSB", {{1, 0, 0x7fffffff, -1}}, {0, -1, 30, 31}},
      {"IMSB", {{5, 0, -9, -1}}, {2, -1, 3, -1}},
      {"PK2H", {{0x3f800000, 0xc0200000}}, all(0xc1003c00)},  // 1, -2.5
      {"PK2H", {{0x3f801000, 0x3f803000}}, all(0x3c023c00)},  // Two ties.
      {"PK2H", {{0x33800000, 0x477ff000}}, all(0x7c000001)},  // 2⁻²⁴, 65520
      {"PK2H", {{0x7fc00000, 0xff800000}}, all(0xfc007e00)},
      {"UP2H", {{0xc1000001}}, {0x33800000, 0xc0200000, 0x33800000, 0xc0200000}},
      {"UP2H", {{0xfc007e00}}, {0x7fc00000, 0xff800000, 0x7fc00000, 0xff800000}},
  };
}

TEST(CompiledIntegers, EachOpcodeGivesItsValueWhicheverSourcesAreImmediates) {
  for (const auto& [opcode, sources, expected] : cases()) {
    for (unsigned immediates = 0; immediates < 1U << sources.size(); ++immediates) {
      EXPECT_EQ(evaluate(opcode, sources, immediates), words_of(expected)) << opcode << immediates;
    }
  }
}

TEST(CompiledIntegers, ModifiersAreTwosComplement) {
  const Result result = run_fragment(
      fragment_shader("UADD OUT[0].x, IN[0].x, -IN[0].y\nIMAX OUT[0].y, |IN[0].y|, IN[0].x"),
      {same(vector_of({3, -5}))});
  EXPECT_EQ(std::bit_cast<Words>(result.outputs[0][0]), words_of({8, 5}));
}

// Dividends lie at multiples of the divisor and just below, where an estimate goes wrong.
TEST(CompiledIntegers, DivisionIsExactAtEverySize) {
  const FragmentProgram program = compile_fragment(fragment_shader("UDIV OUT[0], IN[0], IN[1]"));
  std::mt19937 random(1);
  for (int round = 0; round < 4000; ++round) {
    const std::int64_t divisor = std::max<std::int64_t>(random() >> round % 32, 1);
    const std::int64_t top = 0xffffffff / divisor * divisor;
    const Integers a = {top, top - 1, 0xffffffff, static_cast<std::int64_t>(random())};
    const Integers b = {divisor, divisor, divisor, divisor};
    const Words expected =
        words_of({a[0] / divisor, a[1] / divisor, a[2] / divisor, a[3] / divisor});
    const Result result = run(program, {same(vector_of(a)), same(vector_of(b))});
    ASSERT_EQ(std::bit_cast<Words>(result.outputs[0][0]), expected) << divisor;
    if (round < 256) {
      ASSERT_EQ(evaluate("UDIV", {a, b}, 0b10), expected) << divisor;
    }
  }
}

TEST(CompiledIndirection, LargeArraysStartAsZeroAndStayApartInLocalMemory) {
  const std::string text = fragment_shader(R"(
      DCL TEMP[8..107], ARRAY(1), LOCAL
      DCL TEMP[108..207], ARRAY(2), LOCAL
      IMM[0] FLT32 {1, 2, 3, 9}
      MOV TEMP[107].xyz, IMM[0]
      MOV TEMP[108].x, IMM[0].z
      UARL ADDR[0].x, IN[0].x
      MOV OUT[0].x, TEMP[ADDR[0].x+8](1).y
      MOV TEMP[ADDR[0].x+8](1).x, IMM[0].w
      MOV OUT[0].y, TEMP[107].x
      MOV OUT[0].z, TEMP[108].x
      MOV OUT[0].w, TEMP[ADDR[0].x+108](2).x)");
  EXPECT_EQ(compile_fragment(text).local_words, 400U);
  EXPECT_EQ(run_fragment(text, {by_lane({0, 99, 100, -1})}).outputs[0],
            (Quad{Vec4{0, 1, 3, 3}, Vec4{2, 9, 3, 0}, Vec4{0, 1, 3, 0}, Vec4{0, 1, 3, 0}}));
}

TEST(CompiledIndirection, AnArrayOfSamplersEndsWhereTheTargetChanges) {
  const std::string text = fragment_shader(R"(
      DCL SAMP[0..4] DCL SVIEW[0..3], 2D, FLOAT DCL SVIEW[4], CUBE, FLOAT
      UARL ADDR[2].x, IN[0].x
      TEX OUT[0].z, IN[0].y, SAMP[ADDR[2].x+1], 2D)");
  EXPECT_EQ(compile_fragment(text).samplers.size(), 3U);
  EXPECT_EQ(run_fragment(text, {by_lane({2, 0, 1, 3})}).outputs[0],
            (Quad{Vec4{0, 0, 3}, Vec4{0, 0, 1}, Vec4{0, 0, 2}, Vec4{}}));
}

TEST(UniformBlocks, DirectWordsAreConstantsAndIndexedOnesAreLoaded) {
  const FragmentProgram program = compile_fragment(fragment_shader(R"(
      DCL CONST[0] DCL CONST[2][0..9] DCL CONST[3][0..99]
      UARL ADDR[0].x, IN[0].x
      MOV OUT[0].yz, CONST[3][ADDR[0].x+10]
      ADD OUT[0].x, CONST[2][7].w, CONST[0].x)"));
  EXPECT_THAT(program.driver_constants,
              ElementsAre(DriverConstant{DriverConstant::Kind::kUniform, 2, 31}));
  EXPECT_EQ(program.loaded_blocks, 0b1000);
  EXPECT_TRUE(program.samplers.empty());
  EXPECT_EQ(run(program, {by_lane({0, 1, -10, 50})}, {1, 20}).outputs[0],
            (Quad{Vec4{21, 10.5, 3}, Vec4{21, 11.5, 3}, Vec4{21, 0.5, 3}, Vec4{21, 60.5, 3}}));
}

TEST(UniformBlocks, WordsThatNoLongerFitTheConstantsAreLoaded) {
  std::string body = "DCL CONST[0..1023]\n";
  for (int i = 0; i < 50; ++i) body += fmt::format("ADD OUT[0], OUT[0], CONST[1][{}]\n", i);
  const FragmentProgram program = compile_fragment(fragment_shader(body));
  std::vector<float> constants;
  constants.reserve(program.driver_constants.size());
  for (const DriverConstant& constant : program.driver_constants) {
    constants.push_back(uniform(constant.slot, constant.word / 4)[constant.word % 4]);
  }
  EXPECT_EQ(program.loaded_blocks, 0b10);
  EXPECT_EQ(run(program, {}, constants).outputs[0], same({1225, 1250, 50, -1225}));
}

TEST(MultisampleTextures, ASampleIsAPlaneOfItsLayer) {
  const FragmentProgram program =
      compile_fragment(fragment_shader("TXF OUT[0], IN[0], SAMP[5], 2D_ARRAY_MSAA"));
  EXPECT_THAT(program.driver_constants,
              ElementsAre(DriverConstant{DriverConstant::Kind::kSamples, 5}));
  const Result result = run(program, {same(vector_of({8, 9, 3, 2}))}, {bits(4)});
  EXPECT_EQ(std::bit_cast<Words>(result.fetches.at(0)[0]), words_of({8, 9, 14, 0}));
}

// The tests' texture gives sampler 1 a depth of 1.0, whose bits count the planes.
TEST(MultisampleTextures, TheSizeCountsLayersAndNotPlanes) {
  const Result result =
      run_fragment(fragment_shader("TXQ OUT[0], IN[0], SAMP[1], 2D_ARRAY_MSAA"), {}, {bits(8)});
  EXPECT_EQ(std::bit_cast<Words>(result.outputs[0][0])[2], 0x3f800000U / 8);
}

}  // namespace
}  // namespace rastrum::compiler::test
