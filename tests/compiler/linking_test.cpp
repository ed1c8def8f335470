#include <gmock/gmock.h>

#include "tests/compiler/machine.hpp"

namespace rastrum::compiler::test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using Source = FragmentInput::Source;
using enum DriverConstant::Kind;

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
              ElementsAre(FieldsAre(Source::kVarying, 0b0111, 0, Interpolation::kColour, false),
                          FieldsAre(Source::kVarying, 0b0010, 1, Interpolation::kConstant, true)));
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
  EXPECT_THAT(program.driver_constants, ElementsAre(DriverConstant{kTargetHeight}));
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
  EXPECT_EQ(program.driver_constants.at(5), (DriverConstant{kClipPlane, 5, 1}));
  EXPECT_EQ(program.layout.clip_distances, 2U);
  EXPECT_EQ(program.layout.first_varying_slot, 3U);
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
  EXPECT_TRUE(by_distances.driver_constants.empty());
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
  ASSERT_EQ(vertex.user_constants, 8U);
  EXPECT_EQ(run(vertex, {indices}, constants).outputs[0], (Quad{Vec4{1}, Vec4{2}}));

  const FragmentProgram fragment = compile_fragment(
      "FRAG PROPERTY FS_COORD_ORIGIN LOWER_LEFT DCL IN[0], POSITION DCL OUT[0], COLOR " + body +
      "MOV OUT[0].y, IN[0] END");
  ASSERT_EQ(fragment.user_constants, 8U);
  EXPECT_EQ(run(fragment, {indices}, constants).outputs[0],
            (Quad{Vec4{1, 7}, Vec4{2, 7}, Vec4{0, 7}, Vec4{0, 7}}));
}

TEST(FragmentLinking, EachColourHasItsSlotAndIsSmoothed) {
  const FragmentProgram program = compile_fragment(
      "FRAG DCL IN[0], GENERIC[0] DCL OUT[0], COLOR[2] DCL OUT[1], POSITION DCL OUT[2], COLOR\n"
      "MOV OUT[0], IN[0] MOV OUT[1], IN[0] MOV OUT[2], IN[0].wzyx END",
      {.smoothing = FragmentKey::Smoothing::kCoverage});
  EXPECT_EQ(program.declared_colours, 0b101);
  EXPECT_EQ(program.inputs.at(1).source, Source::kCoverage);
  EXPECT_EQ(run(program, {same({1, 2, 3, 4}), same({0.25})}).outputs,
            (std::vector{same({4, 3, 2, 0.25}), same({}), same({1, 2, 3, 1}), same({3})}));
}

TEST(FragmentLinking, ThePrimitiveIdIsAConstantVarying) {
  const FragmentProgram program =
      compile_fragment("FRAG DCL SV[0], PRIM_ID DCL OUT[0], COLOR U2F OUT[0], SV[0] END");
  EXPECT_THAT(program.varyings, ElementsAre(Varying{Semantic::kPrimitiveId, 0, 1}));
  EXPECT_EQ(program.inputs.at(0).interpolation, Interpolation::kConstant);
  EXPECT_EQ(run(program, {same({bits(7)})}).outputs[0], same({7, 7, 7, 7}));
}

TEST(VertexLinking, IdsExtrasAndCapturesHaveTheirSlots) {
  const std::string text = R"(VERT
      DCL IN[2] DCL SV[0], INSTANCEID DCL SV[1], VERTEXID
      DCL OUT[0], GENERIC[3] DCL OUT[1], LAYER DCL OUT[2], EDGEFLAG
      MOV OUT[0], IN[2] I2F OUT[0].y, SV[1] MOV OUT[1].x, SV[0] MOV OUT[2].x, IN[2].w
      END)";
  const std::vector inputs = {same({1, 0, 3, 4}), same({bits(20), bits(5)})};
  VertexKey key{
      .varyings = {{Semantic::kGeneric, 3, 0b0010}}, .captured_outputs = {0}, .edge_flag = true};
  const VertexProgram program = compile_vertex(text, key);
  EXPECT_THAT(program.inputs,
              ElementsAre(FieldsAre(2, 0b1101), FieldsAre(VertexInput::kIds, 0b11)));
  EXPECT_THAT(program.layout, FieldsAre(true, false, true, true, 0, 2, 1, ElementsAre(0)));
  EXPECT_EQ(run(program, inputs).outputs,
            (std::vector{same({}), same({0, 4, bits(5)}), same({1, 20, 3, 4})}));
  key.captured_outputs = {2};
  EXPECT_THAT(compile_vertex(text, key).layout.captured_varyings, ElementsAre(1));
  EXPECT_EQ(run(compile_vertex(text, key), inputs).outputs.at(3), same({4}));
  key.captured_outputs.clear();
  key.feeds_geometry = true;
  EXPECT_EQ(run(compile_vertex(text, key), {inputs[1]}).outputs, (std::vector{same({0, 20})}));
}

// Primitive n makes n attempts to emit, from its two vertices in turn, and cuts after each pair.
TEST(GeometryLinking, StripsAreMarkedAndVerticesPastTheMostAreDropped) {
  const GeometryProgram program = compile_geometry(R"(GEOM
      PROPERTY GS_INPUT_PRIMITIVE LINES
      PROPERTY GS_OUTPUT_PRIMITIVE LINE_STRIP
      PROPERTY GS_MAX_OUTPUT_VERTICES 3
      PROPERTY GS_INVOCATIONS 1
      DCL IN[][0], POSITION
      DCL IN[][1], GENERIC[2]
      DCL SV[0], PRIM_ID
      DCL OUT[0], POSITION
      DCL OUT[1], LAYER
      DCL TEMP[0]
      IMM[0] UINT32 {0, 1, 0, 0}
      BGNLOOP
        USGE TEMP[0].y, TEMP[0].x, SV[0].x
        UIF TEMP[0].y BRK ENDIF
        AND ADDR[1].x, TEMP[0].x, IMM[0].y
        MOV OUT[0].xy, IN[ADDR[1].x][1].zwzw
        MOV OUT[1].x, TEMP[0].x
        EMIT IMM[0].x
        UIF ADDR[1].x ENDPRIM IMM[0].x ENDIF
        UADD TEMP[0].x, TEMP[0].x, IMM[0].y
      ENDLOOP
      END)");
  EXPECT_THAT(program.inputs, ElementsAre(Varying{Semantic::kGeneric, 2, 0b1100}));
  EXPECT_EQ(program.input_vertices, 2U);
  EXPECT_EQ(program.output_corners, 2U);
  const auto lanes_from = [](int first, const Vec4& value) {
    Quad quad{};
    std::fill(quad.begin() + first, quad.end(), value);
    return quad;
  };
  const Quad ids = {Vec4{bits(0)}, Vec4{bits(1)}, Vec4{bits(3)}, Vec4{bits(9)}};
  EXPECT_EQ(run(program, {ids, same({0, 0, 1, 2}), same({0, 0, 3, 4})}).outputs,
            (std::vector{Quad{Vec4{bits(0)}, Vec4{bits(2)}, Vec4{bits(6)}, Vec4{bits(6)}},
                         lanes_from(1, {1, 2}), lanes_from(1, {0, 0, bits(0), bits(1)}),
                         lanes_from(2, {3, 4}), lanes_from(2, {0, 0, bits(1), bits(0)}),
                         lanes_from(2, {1, 2}), lanes_from(2, {0, 0, bits(2), bits(1)})}));
}

TEST(GeometryLinking, InputsThatOutnumberTheRegistersStillArrive) {
  const GeometryProgram program = compile_geometry(R"(GEOM
      PROPERTY GS_INPUT_PRIMITIVE TRIANGLES_ADJACENCY
      PROPERTY GS_OUTPUT_PRIMITIVE POINTS
      PROPERTY GS_MAX_OUTPUT_VERTICES 1
      DCL IN[][0..7], GENERIC[0] DCL IN[][8], PRIM_ID DCL OUT[0], POSITION
      UARL ADDR[0].x, IN[8].x
      MOV OUT[0], IN[4][ADDR[0].x]
      EMIT IN[8]
      END)");
  std::vector<Quad> inputs = {{Vec4{bits(0)}, Vec4{bits(7)}, Vec4{bits(3)}, Vec4{bits(-1)}}};
  for (int slot = 0; slot < 48; ++slot) inputs.push_back(same({static_cast<float>(slot), 1}));
  EXPECT_EQ(run(program, inputs).outputs.at(1), (Quad{Vec4{32, 1}, Vec4{39, 1}, Vec4{35, 1}}));
}

}  // namespace
}  // namespace rastrum::compiler::test
