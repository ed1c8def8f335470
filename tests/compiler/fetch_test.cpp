#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "model/arch/instruction.hpp"
#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

using enum arch::SampleOperation;
using testing::ElementsAre;
using testing::FieldsAre;

struct Sent {
  arch::SampleOperation operation;
  Vec4 sources;
  bool operator==(const Sent&) const = default;
};

const std::vector<Quad> kInputs = {same({2, 6, 8, 4}), same({10, 11, 12, 13}), same({20, 21, 22})};

std::vector<Sent> sent_by(const Program& program, const Result& result) {
  std::vector<Sent> sent;
  for (const arch::Instruction& instruction : program.code) {
    if (!arch::is_fetch(instruction.opcode)) continue;
    sent.push_back({arch::operation_of(instruction), result.fetches.at(sent.size())[0]});
  }
  return sent;
}

// TGSI packs the axes, the layer, the reference (in z at the earliest) and then, in w or in a
// second source, the bias, the level or the divisor.
TEST(CompiledFetch, EachOpcodeAndTargetSendsItsOperandsWhereTheContractSays) {
  struct Case {
    const char* opcode;
    int sources;
    const char* target;
    std::vector<Sent> sent;
  };
  const std::vector<Case> cases = {
      {"TEX", 1, "1D", {{kDerivatives, {2, 0.5}}}},
      {"TEX", 1, "2D", {{kDerivatives, {2, 6}}}},
      {"TEX", 1, "RECT", {{kDerivatives, {2, 6}}}},
      {"TEX", 1, "3D", {{kDerivatives, {2, 6, 8}}}},
      {"TEX", 1, "CUBE", {{kDerivatives, {2, 6, 8}}}},
      {"TEX", 1, "1D_ARRAY", {{kDerivatives, {2, 0.5, 6}}}},
      {"TEX", 1, "2D_ARRAY", {{kDerivatives, {2, 6, 8}}}},
      {"TEX", 1, "SHADOW1D", {{kDerivatives, {2, 0.5, 8}}}},
      {"TEX", 1, "SHADOWRECT", {{kDerivatives, {2, 6, 8}}}},
      {"TEX", 1, "SHADOW1D_ARRAY", {{kDerivatives, {2, 0.5, 6, 8}}}},
      {"TEX", 1, "SHADOW2D_ARRAY", {{kDerivatives, {2, 6, 8, 4}}}},
      {"TEX2", 2, "SHADOWCUBE", {{kDerivatives, {2, 6, 8, 4}}}},
      {"TXP", 1, "1D", {{kDerivatives, {0.5, 0.5}}}},
      {"TXP", 1, "2D", {{kDerivatives, {0.5, 1.5}}}},
      {"TXP", 1, "3D", {{kDerivatives, {0.5, 1.5, 2}}}},
      {"TXP", 1, "SHADOW1D", {{kDerivatives, {0.5, 0.5, 2}}}},
      {"TXP", 1, "SHADOW2D", {{kDerivatives, {0.5, 1.5, 2}}}},
      {"TXB", 1, "CUBE", {{kBias, {2, 6, 8, 4}}}},
      {"TXB", 1, "SHADOW2D", {{kBias, {2, 6, 8, 4}}}},
      {"TXB", 1, "SHADOW1D_ARRAY", {{kReference, {8}}, {kBias, {2, 0.5, 6, 4}}}},
      {"TXB2", 2, "SHADOWCUBE", {{kReference, {4}}, {kBias, {2, 6, 8, 10}}}},
      {"TXL", 1, "2D", {{kGiven, {2, 6, 0, 4}}}},
      {"TXL2", 2, "SHADOW2D_ARRAY", {{kReference, {4}}, {kGiven, {2, 6, 8, 10}}}},
      {"TEX_LZ", 1, "2D", {{kGiven, {2, 6}}}},
      {"TEX_LZ", 1, "SHADOWCUBE", {{kReference, {4}}, {kGiven, {2, 6, 8}}}},
      {"TXD", 3, "1D_ARRAY", {{kGradientX, {10}}, {kGradientY, {20}}, {kGradients, {2, 0.5, 6}}}},
      {"TXD", 3, "2D", {{kGradientX, {10, 11}}, {kGradientY, {20, 21}}, {kGradients, {2, 6}}}},
      {"TXD",
       3,
       "SHADOWCUBE",
       {{kGradientX, {10, 11, 12}}, {kGradientY, {20, 21, 22}}, {kGradients, {2, 6, 8, 4}}}},
      {"TXF", 1, "1D", {{kFetch, {2, 0, 0, 4}}}},
      {"TXF", 1, "1D_ARRAY", {{kFetch, {2, 0, 6, 4}}}},
      {"TXF", 1, "3D", {{kFetch, {2, 6, 8, 4}}}},
      {"TXF", 1, "RECT", {{kFetch, {2, 6}}}},
      {"TXF", 1, "BUFFER", {{kFetch, {2}}}},
      {"TXF_LZ", 1, "2D_ARRAY", {{kFetch, {2, 6, 8}}}},
      {"TXQ", 1, "SHADOWCUBE", {{kSize, {2}}}},
      {"TXQ", 1, "BUFFER", {{kSize, {}}}},
  };
  for (const Case& each : cases) {
    std::string body = fmt::format("{} OUT[0], ", each.opcode);
    for (int i = 0; i < each.sources; ++i) body += fmt::format("IN[{}], ", i);
    const std::string text = fragment_shader(body + "SAMP[5], " + each.target);
    EXPECT_EQ(sent_by(compile_fragment(text), run_fragment(text, kInputs)), each.sent) << text;
  }
}

TEST(CompiledFetch, AVertexShaderHasLevelZeroUnlessItGivesOne) {
  const auto sent = [](const std::string& fetch) {
    const VertexProgram program =
        compile_vertex("VERT DCL IN[0] DCL OUT[0], POSITION " + fetch + " END");
    EXPECT_EQ(program.samplers.at(0).unit, 3);
    return sent_by(program, run(program, {kInputs[0]}));
  };
  using Sents = std::vector<Sent>;
  EXPECT_EQ(sent("TEX OUT[0], IN[0], SAMP[3], 2D"), (Sents{{kGiven, {2, 6}}}));
  EXPECT_EQ(sent("TXP OUT[0], IN[0], SAMP[3], 2D"), (Sents{{kGiven, {0.5, 1.5}}}));
  EXPECT_EQ(sent("TXL OUT[0], IN[0], SAMP[3], 2D"), (Sents{{kGiven, {2, 6, 0, 4}}}));
  EXPECT_EQ(sent("TEX OUT[0], IN[0], SAMP[3], SHADOW2D_ARRAY"),
            (Sents{{kReference, {4}}, {kGiven, {2, 6, 8}}}));
}

// At level 2, the test's texture answers (3, 2, 5, 2).
TEST(CompiledFetch, ASizeHasTheLayersAfterItsAxesAndTheLevelCountLast) {
  const auto size = [](const std::string& target) {
    return run_fragment(fragment_shader("TXQ OUT[0], IN[0], SAMP[5], " + target), kInputs)
        .outputs[0][0];
  };
  EXPECT_EQ(size("1D"), (Vec4{3, 0, 0, 2}));
  EXPECT_EQ(size("1D_ARRAY"), (Vec4{3, 5, 0, 2}));
  EXPECT_EQ(size("CUBE"), (Vec4{3, 2, 0, 2}));
  EXPECT_EQ(size("2D_ARRAY"), (Vec4{3, 2, 5, 2}));
  EXPECT_EQ(size("3D"), (Vec4{3, 2, 5, 2}));
}

TEST(CompiledFetch, AnOffsetCoversTheAxesAlone) {
  const std::string offsets = "IMM[0] INT32 {-8, 7, 1, 99}\n";
  EXPECT_THAT(
      listing(offsets + "TXF OUT[0], IN[0], SAMP[1], 3D, IMM[0].zxy"),
      testing::HasSubstr("sample.fetch (r0 r1 r2 r3), r0, r1, r2, r3, s1, offset (1 -8 7)"));
  EXPECT_THAT(listing(offsets + "TEX OUT[0], IN[0], SAMP[1], 2D_ARRAY, IMM[0].xyw"),
              testing::HasSubstr("s1, offset (-8 7 0)"));
}

TEST(CompiledFetch, LiteralsAreLoadedBeforeTheGradients) {
  EXPECT_EQ(listing("IMM[0] FLT32 {0.25, 3, 0, 0}\n"
                    "TXD OUT[0], IN[0], IMM[0].x, IMM[0].y, SAMP[2], 1D"),
            "   0: move r1, 0.25\n"
            "   1: move r2, 3\n"
            "   2: move r3, 0.5\n"
            "   3: sample.gradient_x (_ _ _ _), r1, 0, 0, 0, s2\n"
            "   4: sample.gradient_y (_ _ _ _), r2, 0, 0, 0, s2\n"
            "   5: sample.gradients (r0 r1 r2 r3), r0, r3, 0, 0, s2\n"
            "   6: wait\n"
            "   7: end\n");
}

TEST(CompiledFetch, OperandsCountAmongTheFourOfAClauseAndGoWithADeadFetch) {
  const auto waits = [](const std::string& body) {
    const std::string text =
        fragment_shader("TXD TEMP[0], IN[0], IN[1], IN[2], SAMP[0], 2D\n" + body);
    run_fragment(text, kInputs);
    return std::ranges::count(compile_fragment(text).code, arch::Opcode::kWait,
                              &arch::Instruction::opcode);
  };
  const std::string sum = "\nADD OUT[0], TEMP[0], TEMP[1]";
  EXPECT_EQ(waits("TEX TEMP[1], IN[0], SAMP[0], 2D" + sum), 1);
  EXPECT_EQ(waits("TXL TEMP[1], IN[0], SAMP[1], SHADOW1D_ARRAY" + sum), 2);
  EXPECT_EQ(waits("MOV OUT[0], IN[0]"), 0);
}

// The test's texture adds the x gradient once and the y gradient twice.
TEST(CompiledFetch, FetchesThatDifferOnlyInTheirGradientsAreNotShared) {
  const Result result = run_fragment(fragment_shader(R"(
      TXD TEMP[0], IN[0], IN[1], IN[2], SAMP[0], 2D
      TXD TEMP[1], IN[0], IN[2], IN[1], SAMP[0], 2D
      ADD OUT[0].x, TEMP[0], -TEMP[1])"),
                                     kInputs);
  EXPECT_EQ(result.outputs[0], same({(10 + 2 * 20) - (20 + 2 * 10)}));
}

TEST(CompiledFetch, ABranchCanHoldMoreGradientsThanThereAreRegisters) {
  std::string body = "IMM[0] FLT32 {1, 1, 1, 1}\nMOV TEMP[0], IN[0]\nIF IN[1].x\n";
  for (int i = 0; i < 50; ++i) {
    body += "ADD TEMP[0], TEMP[0], IMM[0]\nADD OUT[0].x, OUT[0], TEMP[1]\n";
    body += "TXD TEMP[1], TEMP[0].x, TEMP[0].y, TEMP[0].z, SAMP[0], 3D\n";
  }
  // Fetch i gives (2 + i) + 1 + (6 + i) + 2 (8 + i), and the last one is not summed.
  const Quad taken = {Vec4{1}, Vec4{}, Vec4{}, Vec4{1}};
  const Vec4 sum = {49 * 25 + 4 * 1225};
  EXPECT_EQ(run_fragment(fragment_shader(body + "ENDIF"), {kInputs[0], taken}).outputs[0],
            (Quad{sum, Vec4{}, Vec4{}, sum}));
}

TEST(CompiledFetch, EachSamplerReportsItsTargetItsComparisonAndItsNumbers) {
  const FragmentProgram program = compile_fragment(fragment_shader(R"(
      DCL SVIEW[0], SHADOW2D_ARRAY, FLOAT
      DCL SVIEW[2], BUFFER, UINT
      DCL SVIEW[9], 3D, SINT, SINT, SINT, SINT
      TEX OUT[0].x, IN[0], SAMP[9], 3D
      TXF OUT[0].y, IN[0], SAMP[2], BUFFER
      TXQ OUT[0].z, IN[0], SAMP[0], 2D_ARRAY
      TEX OUT[0].w, IN[0], SAMP[0], SHADOW2D_ARRAY)"));
  using enum SamplerTarget;
  EXPECT_THAT(program.samplers,
              ElementsAre(FieldsAre(0, k2DArray, true, arch::Number::kFloat, true),
                          FieldsAre(2, kBuffer, false, arch::Number::kUint, true),
                          FieldsAre(9, k3D, false, arch::Number::kSint, false)));
}

}  // namespace
}  // namespace rastrum::compiler::test
