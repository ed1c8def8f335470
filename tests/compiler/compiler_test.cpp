#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using Source = FragmentInput::Source;

TEST(CompiledCode, APassThroughIsEndAlone) {
  EXPECT_EQ(listing("MOV TEMP[0], IN[1].wzyx\nMOV OUT[0], TEMP[0].wzyx"), "   0: end\n");
  const VertexProgram program = compile_vertex(
      "VERT DCL IN[0..1] DCL OUT[0], POSITION DCL OUT[1], GENERIC[0]\n"
      "MOV OUT[1], IN[1] MOV OUT[0], IN[0] END",
      {.varyings = {{Semantic::kGeneric, 0, 0b0011}}});
  EXPECT_EQ(disassemble(program.code), "   0: end\n");
}

TEST(CompiledCode, AFetchLandsInTheOutput) {
  EXPECT_EQ(listing("TEX TEMP[0], IN[0], SAMP[3], 2D\nMOV OUT[0], TEMP[0]"),
            "   0: sample (r0 r1 r2 r3), r0, r1, 0, 0, s3\n"
            "   1: wait\n"
            "   2: end\n");
}

TEST(CompiledCode, ModifiersProductsAndSaturationsFoldIntoOneInstruction) {
  EXPECT_EQ(listing("IMM[0] FLT32 {0.5, 3, 0, 0}\n"
                    "MUL TEMP[2].x, IMM[0].x, IMM[0].y\n"
                    "MAX TEMP[0], IN[0], -IN[0]\n"
                    "MUL TEMP[1], TEMP[0], CONST[1]\n"
                    "ADD TEMP[1], TEMP[2].x, -TEMP[1]\n"
                    "MOV_SAT OUT[0].y, TEMP[1]"),
            "   0: multiply_add.saturate r1, -|r1|, c5, 1.5\n"
            "   1: end\n");
}

TEST(CompiledCode, ARepeatedExpressionIsComputedOnce) {
  EXPECT_EQ(listing("RCP TEMP[0], IN[0].x\nRCP TEMP[1], IN[0].x\nADD OUT[0].x, TEMP[0], TEMP[1]"),
            "   0: reciprocal r0, r0\n"
            "   1: add r0, r0, r0\n"
            "   2: end\n");
}

TEST(CompiledCode, AConditionalBreakIsOneBranch) {
  EXPECT_EQ(listing("MOV OUT[0].x, IN[0]\nBGNLOOP\nSLT TEMP[0].x, CONST[0], OUT[0]\n"
                    "IF TEMP[0].x\nBRK\nENDIF\nEX2 OUT[0].x, OUT[0]\nENDLOOP"),
            "   0: set_less r1, c0, r0\n"
            "   1: branch r1, to 4, skip 4\n"
            "   2: exp2 r0, r0\n"
            "   3: repeat to 0\n"
            "   4: join skip 5\n"
            "   5: end\n");
}

TEST(CompiledCode, AnEndlessLoopStaysForTheCoreToStop) {
  EXPECT_EQ(listing("IF IN[0].x\nBGNLOOP\nENDLOOP\nENDIF"),
            "   0: set_equal r0, 0, r0\n"
            "   1: branch r0, to 3, skip 3\n"
            "   2: repeat to 2\n"
            "   3: join skip 4\n"
            "   4: end\n");
}

TEST(CompiledCode, IndependentFetchesShareAWaitFourAtATime) {
  std::string body;
  for (int i = 0; i < 8; ++i) {
    body += fmt::format("ADD TEMP[0], IN[0], CONST[{}]\nTEX TEMP[1], TEMP[0], SAMP[0], 2D\n", i);
    body += "ADD OUT[0], OUT[0], TEMP[1]\n";
  }
  const FragmentProgram program = compile_fragment(fragment_shader(body));
  EXPECT_EQ(std::ranges::count(program.code, arch::Opcode::kWait, &arch::Instruction::opcode), 2);
}

TEST(FragmentLinking, OnlyWhatIsReadIsReported) {
  const FragmentProgram program = compile_fragment(R"(FRAG
      DCL IN[0], GENERIC[4], LINEAR
      DCL IN[1], COLOR[1], COLOR
      DCL IN[2].xy, TEXCOORD[2], CONSTANT, CENTROID
      DCL OUT[0], COLOR
      DCL CONST[0..99]
      DCL TEMP[0]
      TEX TEMP[0], IN[0], SAMP[0], 2D
      TEX TEMP[0], IN[1], SAMP[7], CUBE
      MAD OUT[0].xz, TEMP[0], IN[2].y, CONST[2]
      END)");
  EXPECT_THAT(program.inputs,
              ElementsAre(FieldsAre(Source::kVarying, 0b0111, 0, Interpolation::kColour),
                          FieldsAre(Source::kVarying, 0b0010, 1, Interpolation::kConstant)));
  EXPECT_THAT(program.varyings, ElementsAre(Varying{Semantic::kColour, 1, 0b0111},
                                            Varying{Semantic::kTexcoord, 2, 0b0010}));
  EXPECT_THAT(program.samplers,
              ElementsAre(FieldsAre(7, SamplerTarget::kCube, false, arch::Number::kFloat, false)));
  EXPECT_THAT(program.output_masks, ElementsAre(0b0101));
  EXPECT_EQ(program.constants, 11U);
  EXPECT_FALSE(program.discards);
}

TEST(FragmentLinking, AShaderOfNothingStillHasAnInputAndAnOutput) {
  const FragmentProgram program = compile_fragment("FRAG KILL END");
  EXPECT_EQ(program.inputs.size(), 1U);
  EXPECT_THAT(program.output_masks, ElementsAre(0));
  EXPECT_TRUE(program.discards);
}

TEST(FragmentLinking, PositionFollowsItsPropertiesAndDepthHasItsOwnSlot) {
  const FragmentProgram program = compile_fragment(R"(FRAG
      PROPERTY FS_COORD_ORIGIN LOWER_LEFT
      PROPERTY FS_COORD_PIXEL_CENTER INTEGER
      DCL IN[0], POSITION, LINEAR
      DCL OUT[0], POSITION
      DCL OUT[1], COLOR
      MOV OUT[1], IN[0]
      MOV OUT[0], CONST[0]
      END)");
  EXPECT_TRUE(program.writes_depth);
  EXPECT_EQ(program.height_constant, 3U);
  EXPECT_EQ(run(program, {same({7.5, 0.5, 0.25, 2})}, {0, 0, 0.75, 480}).outputs,
            (std::vector{same({7, 479, 0.25, 2}), same({0.75})}));
}

TEST(FragmentLinking, TwoSidedColourSelectsByFace) {
  const FragmentProgram program =
      compile_fragment("FRAG DCL IN[0], COLOR, COLOR DCL OUT[0], COLOR MOV OUT[0], IN[0] END",
                       {.two_sided_colour = true, .clamp_colour = true});
  ASSERT_EQ(program.inputs.size(), 3U);
  EXPECT_EQ(program.varyings[1].semantic, Semantic::kBackColour);
  EXPECT_EQ(program.inputs[2].source, Source::kFace);
  const Quad faces = {Vec4{1}, Vec4{-1}, Vec4{1}, Vec4{-1}};
  EXPECT_EQ(run(program, {same({0.25, 2}), same({0.5, -2}), faces}).outputs[0],
            (Quad{Vec4{0.25, 1}, Vec4{0.5, 0}, Vec4{0.25, 1}, Vec4{0.5, 0}}));
}

TEST(FragmentLinking, SpritesReplaceTheChosenCoordinates) {
  const FragmentProgram program = compile_fragment(
      "FRAG DCL IN[0..1], TEXCOORD[0] DCL IN[2], PCOORD DCL OUT[0], COLOR\n"
      "MAD OUT[0], IN[1], IN[2], IN[0] END",
      {.sprite_texcoords = 0b10});
  ASSERT_EQ(program.inputs.size(), 2U);
  EXPECT_EQ(program.inputs[1].source, Source::kSpriteCoordinate);
  EXPECT_EQ(run(program, {same({1, 2, 3, 4}), same({0.5, 2})}).outputs[0], same({1.25, 6, 3, 5}));
}

constexpr const char* kVertexShader = R"(VERT
    DCL IN[0]
    DCL IN[3..4]
    DCL OUT[0], COLOR
    DCL OUT[1], PSIZE
    DCL OUT[2], POSITION
    DCL OUT[3], GENERIC[1]
    MOV OUT[0], IN[4]
    MOV OUT[1], CONST[0].y
    MOV OUT[2], IN[0]
    MOV OUT[3], IN[3]
    )";

TEST(VertexLinking, OutputsArePositionSizeDistancesAndTheVaryingsAskedFor) {
  const VertexProgram program =
      compile_vertex(std::string(kVertexShader) + "END",
                     {.varyings = {{Semantic::kFog, 0, 0b0001}, {Semantic::kBackColour, 0, 0b0110}},
                      .per_vertex_point_size = true,
                      .clamp_colour = true,
                      .clip_planes = 0b100100});
  EXPECT_THAT(program.inputs, ElementsAre(FieldsAre(0, 0b1111), FieldsAre(4, 0b0110)));
  EXPECT_EQ(program.clip_plane_constant, 2U);
  EXPECT_EQ(program.clip_distances, 2U);
  EXPECT_EQ(program.first_varying_slot, 3U);
  EXPECT_EQ(
      run(program, {same({1, 2, 3, 4}), same({0, 0.5, 7, 0})}, {0, 9, 1, 0, 0, 1, 0, -1, 2, 0})
          .outputs,
      (std::vector{same({1, 2, 3, 4}), same({9}), same({5, 4}), same({}), same({0, 0.5, 1})}));
}

TEST(VertexLinking, ClipVertexAndClipDistancesReplaceThePosition) {
  const std::vector inputs = {same({1, 2, 3, 4})};
  const std::string start = kVertexShader;
  const VertexProgram by_vertex = compile_vertex(
      start + "DCL OUT[4], CLIPVERTEX MOV OUT[4], -IN[0].wzyx END", {.clip_planes = 1});
  EXPECT_EQ(run(by_vertex, inputs, {1, 0, 0, 0}).outputs[1], same({-4}));

  const VertexProgram by_distances =
      compile_vertex(start + "DCL OUT[4..5], CLIPDIST MOV OUT[4], IN[0] MOV OUT[5], -IN[0] END",
                     {.clip_planes = 0b10101110});
  EXPECT_FALSE(by_distances.clip_plane_constant);
  EXPECT_EQ(run(by_distances, inputs).outputs,
            (std::vector{inputs[0], same({2, 3, 4, -2}), same({-4})}));
}

TEST(Linking, AnIndexPastTheUsersConstantsReadsZeroAndNotTheDrivers) {
  const std::string body =
      "DCL CONST[0..1] ARL ADDR[0].x, IN[0].x MOV OUT[0].x, CONST[ADDR[0].x+1].x ";
  const Quad indices = {Vec4{-1}, Vec4{0}, Vec4{1}, Vec4{2}};
  const std::vector<float> constants = {1, 0, 0, 0, 2, 0, 0, 0, 7, 7, 7, 7, 7, 7, 7, 7};
  const VertexProgram vertex =
      compile_vertex("VERT DCL IN[0] DCL OUT[0], POSITION " + body + "END", {.clip_planes = 3});
  ASSERT_EQ(vertex.clip_plane_constant, 8U);
  EXPECT_EQ(run(vertex, {indices}, constants).outputs[0], (Quad{Vec4{1}, Vec4{2}}));

  const FragmentProgram fragment = compile_fragment(
      "FRAG PROPERTY FS_COORD_ORIGIN LOWER_LEFT DCL IN[0], POSITION DCL OUT[0], COLOR " + body +
      "MOV OUT[0].y, IN[0] END");
  ASSERT_EQ(fragment.height_constant, 8U);
  EXPECT_EQ(run(fragment, {indices}, constants).outputs[0],
            (Quad{Vec4{1, 7}, Vec4{2, 7}, Vec4{0, 7}, Vec4{0, 7}}));
}

}  // namespace
}  // namespace rastrum::compiler::test
