#include <gmock/gmock.h>

#include "model/golden/shader/run_shader.hpp"
#include "tests/shader/shader_bench.hpp"

namespace rastrum::test {
namespace {

using enum arch::Opcode;
using arch::jump_literal;
using testing::ElementsAre;

constexpr std::uint32_t kNan = 0x7fc00000;
constexpr std::uint32_t kAll = 0xffffffff;
constexpr std::uint32_t kInfinity = 0x7f800000;

std::array<std::uint32_t, 4> floats(float a, float b, float c, float d) {
  return {bits(a), bits(b), bits(c), bits(d)};
}

/// The output of one quad, whose register 0 starts as `x`.
arch::QuadBeat shade(Code code, std::array<std::uint32_t, 4> x, std::uint8_t lanes = 0xf,
                     const std::vector<std::uint32_t>& constants = {}) {
  code.push_back(op(kEnd));
  ShaderBench bench;
  bench.draw(bench.program(code, constants), {quad_of(x, lanes)});
  return bench.check().outputs.at(0);
}

TEST(ShaderInstructions, GiveTheResultsWorkedOutByHand) {
  struct Case {
    arch::Opcode opcode;
    std::uint32_t result, a, b = 0, c = 0;
  };
  const std::vector<Case> cases = {
      {kMove, 0x7f800001, 0x7f800001},
      {kAdd, bits(3.75), bits(1.5), bits(2.25)},
      {kMultiply, kNan, 0, kInfinity},
      {kMultiplyZero, 0, bits(-0.0F), kInfinity},
      {kMultiplyZero, bits(-6), bits(-2), bits(3)},
      // (1 + 2^-12)² rounds to 1 + 2^-11 before the sum, so the 2^-24 that a fused one keeps is
      // lost.
      {kMultiplyAdd, 0, bits(0x1.001p0), bits(0x1.001p0), bits(-0x1.002p0)},
      {kMinimum, bits(2), kNan, bits(2)},
      {kMaximum, bits(2), bits(-3), bits(2)},
      {kFloor, bits(-2), bits(-1.5)},
      {kTruncate, bits(-1), bits(-1.5)},
      {kRound, bits(2), bits(2.5)},
      {kSetLess, bits(1), bits(1), bits(2)},
      {kSetGreaterEqual, 0, kNan, bits(2)},
      {kSetGreaterEqual, bits(1), bits(2), bits(2)},
      {kSetEqual, bits(1), bits(-0.0F), 0},
      {kSetNotEqual, bits(1), kNan, kNan},
      {kSelect, 7, bits(-0.0F), 7, 8},
      {kSelectNegative, 8, bits(-0.0F), 7, 8},
      {kSelectNegative, 7, bits(-1), 7, 8},
      {kFloatToInt, static_cast<std::uint32_t>(-2), bits(-2.75)},
      {kIntToFloat, bits(-3), static_cast<std::uint32_t>(-3)},
      {kIntAdd, 1, 0xffffffff, 2},
      {kIntEqual, 0xffffffff, kNan, kNan},
      {kLess, kAll, bits(-1), bits(2)},
      {kLess, 0, kNan, bits(2)},
      {kGreaterEqual, kAll, bits(-0.0F), 0},
      {kEqual, 0, kNan, kNan},
      {kEqual, kAll, bits(3), bits(3)},
      {kNotEqual, kAll, kNan, kNan},
      {kFloatToUint, 2, bits(2.75)},
      {kFloatToUint, 0, bits(-2.75)},
      {kFloatToUint, 0, kNan},
      {kFloatToUint, 0x80000000, bits(0x1p31)},
      {kFloatToUint, 0xffffff00, bits(0x1.fffffep31)},
      {kFloatToUint, kAll, bits(0x1p32)},
      {kUintToFloat, bits(0x1p32), kAll},
      // Just past the tie between 2^31 and the next float, and then on it.
      {kUintToFloat, bits(0x1.000002p31), 0x80000081},
      {kUintToFloat, bits(0x1p31), 0x80000080},
      {kIntSubtract, kAll, 1, 2},
      {kIntMultiply, 0x00020001, 0x10001, 0x10001},
      {kUintMultiplyHigh, 0xfffffffe, kAll, kAll},
      {kIntLess, kAll, kAll, 1},
      {kUintLess, 0, kAll, 1},
      {kBitAnd, 0b1000, 0b1100, 0b1010},
      {kBitOr, 0b1110, 0b1100, 0b1010},
      {kBitXor, 0b0110, 0b1100, 0b1010},
      {kShiftLeft, 6, 0x80000003, 33},
      {kShiftRight, 0x08000000, 0x80000000, 4},
      {kShiftRightSigned, 0xf8000000, 0x80000000, 36},
      {kReciprocal, bits(0.125), bits(8)},
      {kReciprocalSqrt, bits(0.25), bits(16)},
      {kExp2, bits(8), bits(3)},
      {kLog2, bits(5), bits(32)},
      {kSine, bits(-1), bits(0.75)},
      {kCosine, bits(-1), bits(0.5)},
  };
  ShaderBench bench;
  for (const auto& [opcode, result, a, b, c] : cases) {
    const Code code{op(opcode, 0, {reg(0), kLiteral, constant(1)}, b), op(kEnd)};
    bench.draw(bench.program(code, {0, c}), {quad_of({a})});
  }
  const ShaderRun run = bench.check();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(run.outputs.at(2 * i).value[0][0], cases[i].result) << name_of(cases[i].opcode);
  }
}

TEST(ShaderInstructions, TakeTheAbsoluteValueThenNegateThenSaturate) {
  arch::Instruction add = op(kAdd, 0, {reg(0), kLiteral}, bits(1.5));
  add.source[0].absolute = add.source[0].negate = add.saturate = true;
  EXPECT_EQ(shade({add}, floats(-1, 1, 0.25, 4)).value[0], floats(0.5, 0.5, 1, 0));
}

TEST(ShaderInstructions, DerivativesFollowEachRowAndColumn) {
  const arch::QuadBeat quad =
      shade({op(kDerivativeX, 1, {reg(0)}), op(kDerivativeY, 2, {reg(0)})}, floats(1, 3, 7, 15));
  EXPECT_EQ(quad.value[1], floats(2, 2, 8, 8));
  EXPECT_EQ(quad.value[2], floats(6, 12, 6, 12));
}

TEST(ShaderInstructions, UncoveredAndDiscardedPixelsStillCountForDerivatives) {
  // Lane 1 is uncovered and lane 2 is discarded, before either computes its x.
  const Code code{op(kSetEqual, 1, {reg(0), kLiteral}, bits(7)), op(kDiscard, 0, {reg(1)}),
                  op(kAdd, 0, {reg(0), reg(0)}), op(kDerivativeX, 1, {reg(0)}),
                  op(kDerivativeY, 2, {reg(0)})};
  const arch::QuadBeat quad = shade(code, floats(1, 3, 7, 15), 0b1101);
  EXPECT_EQ(quad.lanes, 0b1001);
  EXPECT_EQ(quad.value[1], floats(4, 0, 0, 16));
  EXPECT_EQ(quad.value[2], floats(12, 0, 0, 24));
}

TEST(ShaderInstructions, ConstantsOutsideTheProgramsOwnAreZero) {
  const Code code{op(kLoadConstant, 0, {reg(0)}, -1), op(kMove, 1, {constant(3)})};
  const arch::QuadBeat quad = shade(code, {0, 1, 3, 4}, 0xf, {10, 11, 12});
  EXPECT_THAT(quad.value[0], ElementsAre(0, 10, 12, 0));
  EXPECT_THAT(quad.value[1], ElementsAre(0, 0, 0, 0));
}

// while (x != 0) { --x; y += 5; }
const Code kCountdown{op(kIntEqual, 2, {reg(0), kZero}),
                      op(kBranch, 0, {reg(2)}, jump_literal(5, 5)),
                      op(kIntAdd, 0, {reg(0), kLiteral}, -1),
                      op(kIntAdd, 1, {reg(1), kLiteral}, 5),
                      op(kRepeat, 0, {}, 0),
                      op(kJoin, 0, {}, jump_literal(0, 6)),
                      op(kEnd)};

TEST(ShaderInstructions, EachThreadLeavesALoopAfterItsOwnCount) {
  EXPECT_THAT(shade(kCountdown, {0, 3, 1, 7}).value[1], ElementsAre(0, 15, 5, 35));
}

TEST(ShaderInstructions, AFetchSendsAllLanesButWritesOnlyTheAwakeUnderItsMask) {
  const auto fetch = arch::fetch_literal(3, 0b0010, arch::SampleOperation::kGiven, {-8, 7, -1});
  const Code code{op(kBranch, 0, {reg(0)}, jump_literal(3, 3)),
                  op(kSample, 1, {reg(0), constant(0)}, fetch), op(kWait),
                  op(kJoin, 0, {}, jump_literal(0, 4)), op(kEnd)};
  ShaderBench bench;
  bench.draw(bench.program(code, {40}), {quad_of({1, 1, 1, 1}), quad_of({0, 9, 0, 9})});
  const ShaderRun run = bench.check();
  ASSERT_EQ(run.samples.size(), 2U) << "the second quad, and the token";
  EXPECT_EQ(run.samples[0].lanes, 0b0101);
  EXPECT_EQ(run.samples[0].operation, arch::SampleOperation::kGiven);
  EXPECT_THAT(run.samples[0].offset, ElementsAre(0x8, 0x7, 0xf));
  EXPECT_EQ(bits(run.samples[0].coordinate[0][1]), 9U);
  EXPECT_THAT(run.outputs.at(1).value[1], ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(run.outputs.at(1).value[2], ElementsAre(43, 0, 43, 0));
}

TEST(ShaderInstructions, EachThreadHasItsOwnLocalWordsAndNoneOutsideThem) {
  // The inputs are words 0 to 3, of which x picks one to overwrite, and then the next to load.
  const Code code{op(kLoadLocal, 0), op(kStoreLocal, 0, {reg(0), constant(0)}),
                  op(kLoadLocal, 1, {reg(0)}, 1), op(kLoadLocal, 2, {}, 2), op(kEnd)};
  ShaderBench bench;
  auto state = bench.program(code, {99});
  state.local_words = 4;
  state.local_inputs = true;
  state.output_components[0] = 0b0110;
  const arch::QuadBeat quad{
      .value = {{{1, 2, 3, kAll}, {10, 11, 12, 13}, {20, 21, 22, 23}, {30, 31, 32, 33}}},
      .lanes = 0xf};
  bench.draw(state, {quad});
  const arch::QuadBeat result = bench.check().outputs.at(0);
  EXPECT_THAT(result.value[1], ElementsAre(20, 31, 0, kAll));
  EXPECT_THAT(result.value[2], ElementsAre(20, 99, 22, 23));
}

TEST(ShaderInstructions, AQuadSendsTheMostCountedOutputsOfItsLiveLanes) {
  ShaderBench bench;
  auto state = bench.program({op(kEnd)});
  state.local_words = 12;
  state.input_count = state.output_count = 3;
  state.local_inputs = state.local_outputs = state.counted_outputs = true;
  const arch::QuadBeat fives = quad_of({5, 5, 5, 5});
  const arch::QuadBeat sixes = quad_of({6, 6, 6, 6});
  bench.draw(state, {quad_of({0, 1, 900, 2}, 0b0111), fives, sixes, quad_of({0, 0, 0, 2}, 0b0111),
                     fives, sixes});
  const ShaderRun run = bench.check();
  ASSERT_EQ(run.outputs.size(), 3U + 1 + 1);
  EXPECT_THAT(run.outputs[0].value[0], ElementsAre(0, 1, 2, 0));
  EXPECT_THAT(run.outputs[1].value[0], ElementsAre(0, 5, 5, 0));
  EXPECT_THAT(run.outputs[2].value[0], ElementsAre(0, 0, 6, 0));
  EXPECT_THAT(run.outputs[3].value[0], ElementsAre(0, 0, 0, 0));
}

TEST(RunShader, RunsMoreQuadsThanAWarpHolds) {
  const std::vector<arch::QuadBeat> inputs(17, quad_of({0, 3, 1, 7}));
  const golden::ShaderResult result = golden::run_shader(
      {.code = kCountdown,
       .state = {.output_components = {0b0010}, .input_count = 1, .output_count = 1},
       .inputs = inputs});
  EXPECT_EQ(result.counters.warps, 2U);
  EXPECT_THAT(result.outputs.at(16).value[1], ElementsAre(0, 15, 5, 35));
}

}  // namespace
}  // namespace rastrum::test
