// Interpolation, and what shaders do.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

TEST_P(Gpu, PerspectiveAffineAndFlatInterpolation) {
  const auto ramp = [&](const std::string& mode, float left) {
    resize(4, 1);
    fragment_shader("DCL IN[0], GENERIC[0], " + mode + "\nMOV OUT[0], IN[0]");
    // w is 1 at x = 0 and 3 at x = 4, where the value reaches 1.
    run(api::SetClipPlane{.plane = {1, 0, 0, 1 - left / 2}});
    run(api::SetRasterizer{.clip_plane_mask = 1});
    draw(Primitive::Triangles, {{at(0, -8), {}}, {at(0, 9), {}}, {at(4, 0.5F, 0.5F, 3), kWhite}});
    return channel(0);
  };
  // At t = 1/8, 3/8, 5/8 and 7/8, the perspective weight is t / (3 - 2 t).
  EXPECT_TRUE(within(1, ramp("PERSPECTIVE", -1), {12, 42, 91, 178}));
  EXPECT_EQ(ramp("LINEAR", -1), (Values{32, 96, 159, 223}));
  EXPECT_EQ(ramp("CONSTANT", -1), (Values{255, 255, 255, 255}));
  // Clipping changes none of them.
  EXPECT_TRUE(within(1, ramp("PERSPECTIVE", 1), {0, 42, 91, 178}));
  EXPECT_EQ(ramp("LINEAR", 1), (Values{0, 96, 159, 223}));
  EXPECT_EQ(ramp("CONSTANT", 1), (Values{0, 255, 255, 255}));
}

TEST_P(Gpu, LinesInterpolateAlongTheirLength) {
  resize(4, 1);
  draw(Primitive::Lines, {{at(0.5F, 0.5F), {}}, {at(5.5F, 0.5F), kWhite}});
  EXPECT_EQ(channel(0), (Values{0, 51, 102, 153}));
}

TEST_P(Gpu, FlatColoursComeFromTheProvokingVertex) {
  vertex_shader("DCL OUT[1], COLOR\nMOV OUT[0], IN[0]\nMOV OUT[1], IN[1]");
  fragment_shader("DCL IN[0], COLOR, COLOR\nMOV OUT[0], IN[0]");
  const auto drawn = [&](Primitive primitive, bool flat, bool first) {
    resize(2, 2);
    run(api::SetRasterizer{.flat_shade = flat, .provoking_first = first});
    std::vector<Vertex> quad = {
        {at(0, 0), kRed}, {at(2, 0), kGreen}, {at(0, 2), kBlue}, {at(2, 2), kWhite}};
    if (primitive == Primitive::TriangleFan) std::swap(quad[2].position, quad[3].position);
    draw(primitive, quad);
    return picture();
  };
  EXPECT_EQ(drawn(Primitive::TriangleStrip, false, false), "?? ??");
  EXPECT_EQ(drawn(Primitive::TriangleStrip, true, false), "BW WW");
  EXPECT_EQ(drawn(Primitive::TriangleStrip, true, true), "RG GG");
  // In a fan, the first vertex is the one after the centre.
  EXPECT_EQ(drawn(Primitive::TriangleFan, true, false), "BB WB");
  EXPECT_EQ(drawn(Primitive::TriangleFan, true, true), "GG BG");
}

TEST_P(Gpu, BackFacesTakeTheBackColourAndPointsDoNot) {
  resize(4, 1);
  vertex_shader(R"(DCL OUT[1], COLOR
      DCL OUT[2], BCOLOR
      MOV OUT[0], IN[0]
      MOV OUT[1], IN[1]
      MOV OUT[2], IN[1].zyxw)");
  fragment_shader("DCL IN[0], COLOR, COLOR\nMOV OUT[0], IN[0]");
  rect(1, 0, 0, 1, kRed);
  run(api::SetRasterizer{.two_sided_color = true});
  rect(2, 0, 1, 1, kRed);
  rect(2, 0, 3, 1, kRed);
  draw(Primitive::Points, {{at(3.5F, 0.5F), kRed}});
  EXPECT_EQ(picture(), "RBRR");
}

TEST_P(Gpu, ShaderReadsPositionAndFace) {
  const std::string text = R"(DCL IN[0], POSITION, LINEAR
      DCL IN[1], FACE, CONSTANT
      IMM[0] FLT32 { 0.4, 1.0, 0.0, 0.0 }
      MUL OUT[0].xyz, IN[0].xyww, IMM[0].xxyy
      MOV OUT[0].w, IN[1].xxxx)";
  resize(2, 2);
  fragment_shader(text);
  draw(Primitive::Triangles, {{at(0, 0, 0.5F, 5)}, {at(8, 0, 0.5F, 5)}, {at(0, 8, 0.5F, 5)}});
  EXPECT_EQ(words(color), (Words{0xff333333, 0xff333399, 0xff339933, 0xff339999}));
  fragment_shader("PROPERTY FS_COORD_ORIGIN LOWER_LEFT\n" + text);
  rect(2, 0, 0, 2, {});
  EXPECT_EQ(words(color), (Words{0x00ff9933, 0x00ff9999, 0x00ff3333, 0x00ff3399}));
}

TEST_P(Gpu, SpriteCoordinatesReplaceTheChosenInput) {
  resize(2, 2);
  vertex_shader("DCL OUT[1], TEXCOORD[1]\nMOV OUT[0], IN[0]\nMOV OUT[1], IN[1]");
  fragment_shader("DCL IN[0], TEXCOORD[1], PERSPECTIVE\nMOV OUT[0], IN[0]");
  const auto sprite = [&](std::uint32_t mask, bool lower_left) {
    run(api::SetRasterizer{.point_size = 2,
                           .point_sprite = true,
                           .sprite_coord_mask = mask,
                           .sprite_origin_lower_left = lower_left});
    draw(Primitive::Points, {{at(1, 1), kBlue}});
    return words(color);
  };
  EXPECT_EQ(sprite(1, false), texels("BB BB"));
  EXPECT_EQ(sprite(2, false), (Words{0xff004040, 0xff0040bf, 0xff00bf40, 0xff00bfbf}));
  EXPECT_EQ(sprite(2, true), (Words{0xff00bf40, 0xff00bfbf, 0xff004040, 0xff0040bf}));
}

TEST_P(Gpu, AllSixteenVaryingsArrive) {
  resize(8, 8);
  std::string outputs;
  std::string inputs;
  std::string writes = "MOV OUT[0], IN[0]\n";
  std::string sum = "DCL TEMP[0]\nMOV TEMP[0], IN[0]\n";
  api::SetConstants weights{.stage = api::Stage::Vertex};
  for (int i = 0; i < 16; ++i) {
    outputs += fmt::format("DCL OUT[{}], GENERIC[{}]\n", i + 1, i);
    inputs += fmt::format("DCL IN[{0}], GENERIC[{0}], PERSPECTIVE\n", i);
    writes += fmt::format("MUL OUT[{}], IN[1], CONST[{}]\n", i + 1, i);
    if (i != 0) sum += fmt::format("ADD TEMP[0], TEMP[0], IN[{}]\n", i);
    weights.values.insert(weights.values.end(), 4, (i + 1) / 255.0F);
  }
  vertex_shader(outputs + "DCL CONST[0..15]\n" + writes);
  fragment_shader(inputs + sum + "MOV OUT[0], TEMP[0]");
  run(weights);
  fill(kWhite);
  EXPECT_EQ(words(color), Words(64, 136 * 0x01010101U));
}

TEST_P(Gpu, DerivativesAreRightInAQuadWithOnePixel) {
  resize(2, 2);
  fragment_shader(R"(DCL IN[0], GENERIC[0], PERSPECTIVE
      DDX OUT[0].xy, IN[0]
      DDY OUT[0].zw, IN[0].xxxy)");
  run(api::SetRasterizer{.scissor = true});
  run(api::SetScissor{.rect = {1, 1, 2, 2}});
  gradient({0, 0, 0, 0}, {0.4F, 0.8F, 0, 0});
  EXPECT_EQ(words(color), (Words{0, 0, 0, 0x66000033}));
}

TEST_P(Gpu, EachPixelLeavesALoopInItsOwnTime) {
  resize(8, 1);
  // Sums the numbers below x + 1, skipping 2.
  fragment_shader(R"(DCL IN[0], POSITION, LINEAR
      DCL TEMP[0]
      IMM[0] FLT32 { 0.0, 1.0, 2.0, 0.00392157 }
      MOV TEMP[0], IMM[0].xxxx
      BGNLOOP
        ADD TEMP[0].x, TEMP[0].xxxx, IMM[0].yyyy
        SLT TEMP[0].z, IN[0].xxxx, TEMP[0].xxxx
        IF TEMP[0].zzzz
          BRK
        ENDIF
        SEQ TEMP[0].z, TEMP[0].xxxx, IMM[0].zzzz
        IF TEMP[0].zzzz
          CONT
        ENDIF
        ADD TEMP[0].y, TEMP[0].yyyy, TEMP[0].xxxx
      ENDLOOP
      MUL OUT[0], TEMP[0].yyyy, IMM[0].wwww)");
  fill({});
  EXPECT_EQ(channel(0), (Values{0, 1, 1, 4, 8, 13, 19, 26}));
}

TEST_P(Gpu, IndexedConstantsOutsideTheBufferReadAsZero) {
  resize(4, 1);
  vertex_shader(R"(DCL OUT[1], GENERIC[0]
      DCL CONST[0..1023]
      DCL ADDR[0]
      MOV OUT[0], IN[0]
      ARL ADDR[0].x, IN[1].xxxx
      MOV OUT[1], CONST[ADDR[0].x+0])");
  api::SetConstants constants{.stage = api::Stage::Vertex, .values = std::vector<float>(4092, 1)};
  constants.values.insert(constants.values.end(), kGreen.begin(), kGreen.end());
  run(constants);
  run(api::Clear{.color_targets = 1, .color_value = kRed});
  draw(Primitive::Points, {{at(0.5F, 0.5F), {-1}},
                           {at(1.5F, 0.5F), {0}},
                           {at(2.5F, 0.5F), {1023}},
                           {at(3.5F, 0.5F), {1024}}});
  EXPECT_EQ(picture(), ".WG.");
}

TEST_P(Gpu, DiscardedPixelsWriteNeitherDepthNorStencil) {
  resize(2, 1);
  run(api::Clear{.depth = true});
  run(api::SetDepthTest{.enable = true});
  run(api::SetStencilTest{.enable = true, .reference = 7, .pass = api::StencilOp::Replace});
  fragment_shader("DCL IN[0], GENERIC[0], PERSPECTIVE\nKILL_IF IN[0].xxxx\nMOV OUT[0], IN[0].wwww");
  gradient({-1, 0, 0, 1}, {1, 0, 0, 1});
  EXPECT_EQ(picture(), ".W");
  EXPECT_EQ(words(depth), (Words{0x00ffffff, 0x07800000}));
}

TEST_P(Gpu, ShaderDepthIsClampedTestedAndStored) {
  resize(4, 1);
  run(api::Clear{.depth = true, .depth_value = 0.75});
  run(api::SetDepthTest{.enable = true});
  fragment_shader(R"(DCL IN[0], GENERIC[0], PERSPECTIVE
      DCL OUT[1], POSITION
      MOV OUT[0], IN[0].wwww
      MOV OUT[1].z, IN[0].xxxx)");
  // The depths are -0.25, 0.25, 0.75 and 1.25.
  gradient({-0.5F, 0, 0, 1}, {1.5F, 0, 0, 1});
  EXPECT_EQ(picture(), "WW..");
  EXPECT_EQ(words(depth), (Words{0, 0x400000, 0xbfffff, 0xbfffff}));
}

/// The second of two draws never ends.
std::string runaway_message(arch::Device& device, api::Stage stage) {
  Scene scene;
  scene.meter.device = &device;
  scene.draw(Primitive::Points, {{scene.at(1, 1), kRed}});
  const std::string loop = "BGNLOOP\nENDLOOP";
  if (stage == api::Stage::Vertex) {
    scene.vertex_shader("MOV OUT[0], IN[0]\n" + loop);
  } else {
    scene.fragment_shader(loop);
  }
  scene.draw(Primitive::Points, {{scene.at(1, 1), kRed}});
  return scene.refusal(api::EndFrame{.resource = scene.color});
}

TEST(Runaway, IsStoppedAndNamed) {
  using testing::HasSubstr;
  EXPECT_THAT(runaway_message(*make_golden(), api::Stage::Vertex),
              HasSubstr("vertex shader of draw 1 does not end"));
  EXPECT_THAT(runaway_message(*make_golden(), api::Stage::Fragment),
              HasSubstr("fragment shader of draw 1 does not end"));
}

TEST(Runaway, OfAGeometryShaderIsStoppedAndNamed) {
  const std::unique_ptr<arch::Device> device = make_golden();
  Scene scene;
  scene.meter.device = device.get();
  scene.set_shader({.stage = api::Stage::Geometry, .text = R"(GEOM
    PROPERTY GS_INPUT_PRIMITIVE POINTS
    PROPERTY GS_OUTPUT_PRIMITIVE POINTS
    PROPERTY GS_MAX_OUTPUT_VERTICES 1
    DCL OUT[0], POSITION
    IMM[0] UINT32 {0, 0, 0, 0}
    BGNLOOP
    EMIT IMM[0].xxxx
    ENDLOOP)"});
  scene.draw(Primitive::Points, {{}});
  EXPECT_THAT(scene.refusal(api::EndFrame{.resource = scene.color}),
              testing::HasSubstr("geometry shader of draw 0 does not end"));
}

TEST(FullRunaway, IsStoppedAndNamedInAllLevels) {
  EXPECT_THAT(runaway_message(*make_cosim(Size::kDefault), api::Stage::Fragment),
              testing::HasSubstr("fragment shader of draw 1 does not end"));
}

}  // namespace
}  // namespace rastrum::test
