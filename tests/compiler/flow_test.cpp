#include <fmt/core.h>
#include <gmock/gmock.h>

#include <limits>

#include "tests/compiler/machine.hpp"
#include "tests/compiler/random_shader.hpp"

namespace rastrum::compiler::test {
namespace {

Quad xs(float a, float b, float c, float d) { return {Vec4{a}, Vec4{b}, Vec4{c}, Vec4{d}}; }

/// Runs `body` with IMM[0] = {1, 2, 3, 10}.
Result run_body(const std::string& body, const std::vector<Quad>& inputs) {
  return run_fragment(fragment_shader("IMM[0] FLT32 {1, 2, 3, 10}\n" + body), inputs);
}

TEST(CompiledFlow, EachLaneTakesItsOwnArmOfNestedConditionals) {
  const Result result = run_body(R"(
      IF IN[0].x
        IF IN[1].x
          MOV OUT[0].x, IMM[0].x
        ELSE
          MOV OUT[0].x, IMM[0].y
        ENDIF
      ELSE
        IF IN[1].x
          MOV OUT[0].x, IMM[0].z
        ENDIF
      ENDIF)",
                                 {xs(1, -5, 0, 0), xs(1, 0, 1, 0)});
  EXPECT_EQ(result.outputs[0], xs(1, 2, 3, 0));
}

TEST(CompiledFlow, IfTestsAFloatAndUifTestsBits) {
  const Quad tested = xs(-0.0F, 0, std::numeric_limits<float>::quiet_NaN(), 1);
  for (const std::string rest : {"ENDIF", "ELSE\nMOV OUT[0].y, TEMP[0]\nENDIF"}) {
    const std::string body = "IF IN[0].x\nMOV OUT[0].x, IMM[0].x\n" + rest;
    EXPECT_EQ(run_body(body, {tested}).outputs[0], xs(0, 0, 1, 1));
    EXPECT_EQ(run_body("U" + body, {tested}).outputs[0], xs(1, 0, 1, 1));
  }
}

TEST(CompiledFlow, AComparisonWithNanSkipsTheArm) {
  EXPECT_EQ(
      run_body("SLT TEMP[0].x, IN[0].x, IMM[0].x\nIF TEMP[0].x\nMOV OUT[0].x, IMM[0].x\nENDIF",
               {xs(0, 1, std::numeric_limits<float>::quiet_NaN(), 2)})
          .outputs[0],
      xs(1, 0, 0, 0));
}

// for (i = 1; i <= n; ++i) { if (i == 2) continue; for (j = 0; j < i; ++j) sum += 10; sum += 1; }
TEST(CompiledFlow, LanesBreakAndContinueNestedLoopsAtDifferentTimes) {
  const Result result = run_body(R"(
      BGNLOOP :0
        ADD TEMP[0].x, TEMP[0].x, IMM[0].x
        SLT TEMP[1].x, IN[0].x, TEMP[0].x
        IF TEMP[1].x :5
          BRK
        ENDIF
        SEQ TEMP[1].x, TEMP[0].x, IMM[0].y
        IF TEMP[1].x
          CONT
        ENDIF
        MOV TEMP[0].y, TEMP[7].x
        BGNLOOP
          SLT TEMP[1].x, TEMP[0].y, TEMP[0].x
          IF TEMP[1].x
            ADD OUT[0].x, OUT[0].x, IMM[0].w
          ELSE
            BRK
          ENDIF
          ADD TEMP[0].y, TEMP[0].y, IMM[0].x
        ENDLOOP
        ADD OUT[0].x, OUT[0].x, IMM[0].x
      ENDLOOP :0)",
                                 {xs(0, 2, 4, 3)});
  EXPECT_EQ(result.outputs[0], xs(0, 11, 83, 42));
}

TEST(CompiledFlow, ALoopCanRotateItsVariables) {
  const Result result = run_body(R"(
      MOV OUT[0], IMM[0]
      BGNLOOP
        SGE TEMP[1].x, TEMP[0].x, IN[0].x
        IF TEMP[1].x
          BRK
        ENDIF
        MOV OUT[0].xyz, OUT[0].yzxw
        ADD TEMP[0].x, TEMP[0].x, IMM[0].x
      ENDLOOP)",
                                 {xs(0, 1, 2, 3)});
  EXPECT_EQ(result.outputs[0],
            (Quad{Vec4{1, 2, 3, 10}, Vec4{2, 3, 1, 10}, Vec4{3, 1, 2, 10}, Vec4{1, 2, 3, 10}}));
}

TEST(CompiledFlow, ADiscardedPixelStillFeedsItsNeighbours) {
  const Result result =
      run_body(R"(
      KILL_IF IN[0]
      IF IN[1].x
        KILL
      ENDIF
      MUL TEMP[0].x, IN[2].x, IN[2].x
      DDX OUT[0].x, TEMP[0].x)",
               {{Vec4{1, 0, 0, -1}, Vec4{-0.0F}, Vec4{}, Vec4{}}, xs(0, 0, 0, 1), xs(1, 2, 3, 4)});
  EXPECT_EQ(result.kept, 0b0110U);
  EXPECT_EQ(result.outputs[0][1][0], 3);
  EXPECT_EQ(result.outputs[0][2][0], 7);
}

TEST(CompiledFlow, SleepingLanesKeepAVaryingAndHoldZeroForWhatTheyMissed) {
  const Result result = run_body(R"(
      IF IN[1].x
        ADD TEMP[0].y, IN[0].x, IMM[0].w
        MOV TEMP[0].x, IN[0].x
        TEX OUT[0], TEMP[0], SAMP[0], 2D
      ELSE
        ADD TEMP[1], IN[0].x, IMM[0]
        MUL TEMP[2], TEMP[1], TEMP[1]
        MUL TEMP[3], TEMP[2], TEMP[1]
        MAD OUT[0], TEMP[1], TEMP[2], TEMP[3]
      ENDIF)",
                                 {xs(1, 2, 3, 4), xs(0, 1, 1, 0)});
  EXPECT_EQ(result.fetches, (std::vector{Quad{Vec4{1, 0}, Vec4{2, 12}, Vec4{3, 13}, Vec4{4, 0}}}));
}

TEST(CompiledRegisters, AsManyLiveValuesFitAsThereAreRegisters) {
  // TEMP[i] = IN[0] + i + 1 for 32 vectors, which are all live before the first is summed.
  std::string body = "DCL TEMP[0..31]\nADD TEMP[0], IN[0], IMM[0].x\n";
  for (int i = 1; i < 32; ++i) body += fmt::format("ADD TEMP[{}], TEMP[{}], IMM[0].x\n", i, i - 1);
  for (int i = 31; i >= 0; --i) body += fmt::format("ADD OUT[0], OUT[0], TEMP[{}]\n", i);
  EXPECT_EQ(run_body(body, {same({0, 1, 2, 3})}).outputs[0], same({528, 560, 592, 624}));
}

TEST(CompiledRegisters, ABranchCanHoldMoreFetchCoordinatesThanThereAreRegisters) {
  std::string body = "MOV TEMP[0], IN[0]\nIF IN[1].x\n";
  for (int i = 0; i < 100; ++i) {
    body += "ADD TEMP[0], TEMP[0], IMM[0].x\nTEX TEMP[1], TEMP[0], SAMP[0], 2D\n";
    body += "ADD OUT[0].xy, OUT[0], TEMP[1]\n";
  }
  EXPECT_EQ(run_body(body + "ENDIF", {xs(0, 1, 2, 3), xs(1, 0, 0, 1)}).outputs[0],
            (Quad{Vec4{5150, 5250}, Vec4{}, Vec4{}, Vec4{5450, 5250}}));
}

TEST(CompiledRegisters, SixteenAttributesCanBeReversedIntoSixteenVaryings) {
  std::string text = "VERT\nDCL IN[0..15]\nDCL OUT[0], POSITION\nDCL OUT[1..16], GENERIC[0]\n";
  text += "MOV OUT[0], -IN[15]\n";
  VertexKey key;
  std::vector<Quad> inputs;
  std::vector<Quad> expected(17, same({-15, -25, -35, -45}));
  for (std::uint8_t i = 0; i < 16; ++i) {
    text += fmt::format("MOV OUT[{}], IN[{}].yzwx\n", 16 - i, i);
    key.varyings.push_back({Semantic::kGeneric, i, 0xF});
    const float x = i;
    inputs.push_back(same({x, x + 10, x + 20, x + 30}));
    expected[16 - i] = same({x + 10, x + 20, x + 30, x});
  }
  EXPECT_EQ(run(compile_vertex(text + "END", key), inputs).outputs, expected);
}

/// Many indirect reads, though dead, move a random shader's array into local memory.
std::string with_local_array(std::string text) {
  for (int i = 0; i < 65; ++i) {
    text.insert(text.rfind("END"), "MOV TEMP[8].x, TEMP[ADDR[0].x](1).x\n");
  }
  return text;
}

TEST(CompiledFlow, ASwitchFallsThroughAndHasItsDefaultAnywhere) {
  const std::string text = fragment_shader(R"(
      IMM[0] INT32 {0, 1, 2, 3}
      IMM[1] FLT32 {1, 10, 100, 1000}
      BGNLOOP
        UIF TEMP[0].x BRK ENDIF
        MOV TEMP[0].x, IMM[0].y
        SWITCH IN[0].x
          CASE IMM[0].x ADD OUT[0].x, OUT[0], IMM[1].x
          DEFAULT ADD OUT[0].x, OUT[0], IMM[1].y BRK
          CASE IMM[0].y
            SWITCH IN[0].x CASE IMM[0].y CONT ENDSWITCH
          CASE IMM[0].z ADD OUT[0].x, OUT[0], IMM[1].z
        ENDSWITCH
        ADD OUT[0].x, OUT[0], IMM[1].w
      ENDLOOP)");
  const Quad selectors = {Vec4{bits(0)}, Vec4{bits(1)}, Vec4{bits(2)}, Vec4{bits(9)}};
  EXPECT_EQ(run_fragment(text, {selectors}).outputs[0],
            (Quad{Vec4{1011}, Vec4{0}, Vec4{1100}, Vec4{1010}}));
}

void check_random_shaders(unsigned first_seed, unsigned count) {
  unsigned compared = 0;
  for (unsigned seed = first_seed; seed < first_seed + count; ++seed) {
    RandomShader shader(seed);
    const std::vector<Quad> inputs = {shader.random_quad(), shader.random_quad()};
    const Result result =
        run_fragment(seed % 4 == 0 ? with_local_array(shader.text()) : shader.text(), inputs,
                     shader.constants());
    for (int lane = 0; lane < 4; ++lane) {
      const RandomShader::Thread thread = shader.evaluate(inputs[0][lane], inputs[1][lane]);
      if (thread.overflowed) continue;
      ASSERT_EQ((result.kept >> lane & 1) == 0, thread.discarded) << seed << shader.text();
      if (thread.discarded) continue;
      ASSERT_EQ(result.outputs[0][lane], thread.colour()) << seed << shader.text();
      ++compared;
    }
  }
  EXPECT_GT(compared, 2 * count);
}

TEST(CompiledFlow, RandomShadersMatchADirectEvaluation) { check_random_shaders(0, 2000); }
TEST(FullCompiledFlow, RandomShadersMatchADirectEvaluation) { check_random_shaders(2000, 30000); }

}  // namespace
}  // namespace rastrum::compiler::test
