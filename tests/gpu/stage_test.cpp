// Instances, geometry shaders, stream output, uniform blocks and queries, through the whole GPU.
#include <fmt/core.h>

#include <bit>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::Query;
using api::Stage;

constexpr const char* kPassBoth =
    "VERT\nDCL IN[0]\nDCL IN[1]\nDCL OUT[0], POSITION\nDCL OUT[1], GENERIC[0]\n"
    "MOV OUT[0], IN[0]\nMOV OUT[1], IN[1]";

Words bits_of(const std::vector<float>& values) {
  Words words;
  for (const float value : values) words.push_back(std::bit_cast<std::uint32_t>(value));
  return words;
}

TEST_P(Gpu, InstancesTakeTheirIdAndDividedAttributes) {
  resize(6, 1);
  vertex_shader(
      "DCL SV[0], INSTANCEID\nDCL OUT[1], GENERIC[0]\nDCL TEMP[0]\nIMM[0] FLT32 {0.33333333, 0, 0, "
      "0}\n"
      "U2F TEMP[0], SV[0].xxxx\nMAD OUT[0], TEMP[0], IMM[0], IN[0]\nMOV OUT[1], IN[1]");
  bind({{at(0.5F, 0.5F), {}}});
  run(api::SetVertexAttribute{.slot = 1,
                              .buffer = buffer(std::vector{kWhite, kRed, kGreen, kBlue}),
                              .stride_bytes = 16,
                              .instance_divisor = 2});
  run(api::Draw{
      .primitive = Primitive::Points, .count = 1, .instance_count = 5, .first_instance = 1});
  EXPECT_EQ(picture(), "RRGGB.");
}

TEST_P(Gpu, GeometryShaderSendsEachPointToTwoLayers) {
  resize_planes(3, 1, 1, 3);
  set_shader({.stage = Stage::Geometry, .text = R"(GEOM
    PROPERTY GS_INPUT_PRIMITIVE POINTS
    PROPERTY GS_OUTPUT_PRIMITIVE POINTS
    PROPERTY GS_MAX_OUTPUT_VERTICES 2
    DCL IN[][0], POSITION
    DCL IN[][1], GENERIC[0]
    DCL OUT[0], POSITION
    DCL OUT[1], GENERIC[0]
    DCL OUT[2], LAYER
    IMM[0] UINT32 {0, 2, 0, 0}
    MOV OUT[0], IN[0][0]
    MOV OUT[1], IN[0][1]
    MOV OUT[2].x, IMM[0].xxxx
    EMIT IMM[0].xxxx
    MOV OUT[0], IN[0][0]
    MOV OUT[1], IN[0][1].yzxw
    MOV OUT[2].x, IMM[0].yyyy
    EMIT IMM[0].xxxx)"});
  draw(Primitive::Points, {{at(0.5F, 0.5F), kRed}, {at(2.5F, 0.5F), kGreen}});
  EXPECT_EQ(letters(color, 0, 0), "R.G");
  EXPECT_EQ(letters(color, 0, 1), "...");
  EXPECT_EQ(letters(color, 0, 2), "B.R");
}

TEST_P(Gpu, StreamOutputAppendsWholePrimitivesAndALaterDrawTakesTheirCount) {
  resize(4, 1);
  set_shader({.text = kPassBoth,
              .captures = {{0, 0, 4, 0, 0}, {1, 0, 4, 0, 4}},
              .capture_strides_words = {8, 0, 0, 0}});
  const std::uint32_t captured = buffer(std::vector<Vertex>(3));
  const std::uint32_t progress = buffer(Words(2));
  const std::uint32_t generated = buffer(Words(2));
  const std::uint32_t written = buffer(Words(2));
  run(api::SetStreamOutput{.buffer = captured, .progress = progress});
  run(api::SetQuery{.query = Query::PrimitivesGenerated, .buffer = generated});
  run(api::SetQuery{.query = Query::PrimitivesWritten, .buffer = written});
  run(api::SetRasterizer{.discard = true});
  draw(Primitive::Points, {{at(0.5F, 0.5F), kRed}});
  draw(Primitive::Lines, {{at(1.5F, 0.5F), kGreen}, {at(2.5F, 0.5F), kBlue}, {}, {}});
  run(api::SetQuery{.query = Query::PrimitivesGenerated});
  run(api::SetStreamOutput{});

  run(api::SetRasterizer{});
  for (const std::uint32_t slot : {0, 1}) {
    run(api::SetVertexAttribute{
        .slot = slot, .buffer = captured, .offset_bytes = 16 * slot, .stride_bytes = 32});
  }
  run(api::Draw{.primitive = Primitive::Points, .count_from = progress});
  EXPECT_EQ(picture(), "RGB.");
  EXPECT_EQ(words(progress), (Words{96, 3}));
  EXPECT_EQ(words(generated), (Words{3, 0}));
  EXPECT_EQ(words(written), (Words{2, 0}));
}

TEST_P(Gpu, OcclusionCountSpansSubmissionsAndDecidesLaterDraws) {
  const std::uint32_t seen = buffer(Words(2));
  const std::uint32_t hidden = buffer(Words(2));
  resize(4, 1);
  run(api::SetDepthTest{.enable = true, .compare = api::Compare::Greater});
  run(api::SetQuery{.buffer = seen});
  run(api::Clear{.color_targets = 1});
  rect(0, 0, 3, 1, kWhite, 0.5F);
  EXPECT_EQ(picture(), "WWW.");
  fill(kWhite, 0.25F);
  run(api::SetQuery{.buffer = hidden});
  fill(kRed, 0.125F);
  run(api::SetQuery{});
  run(api::SetDepthTest{});
  float x = 0;
  for (const bool inverted : {false, true}) {
    for (const std::uint32_t result : {seen, hidden}) {
      run(api::SetRenderCondition{.buffer = result, .inverted = inverted});
      rect(x, 0, x + 1, 1, kGreen);
      ++x;
    }
  }
  run(api::SetRenderCondition{.buffer = hidden});
  run(api::Clear{.color_targets = 1, .color_value = kBlue});
  EXPECT_EQ(picture(), "GWWG");
  EXPECT_EQ(words(seen), (Words{4, 0}));
  EXPECT_EQ(words(hidden), (Words{0, 0}));
}

TEST_P(Gpu, TimestampsRiseAcrossSubmissions) {
  Words times;
  for (int i = 0; i < 3; ++i) {
    const std::uint32_t stamp = buffer(Words(2));
    // Golden counts a cycle for each word, and the fastest clock has five to a nanosecond.
    for (int draws = 0; draws < 5; ++draws) fill(kRed);
    run(api::Timestamp{.buffer = stamp});
    times.push_back(words(stamp)[0]);
  }
  EXPECT_LT(times[0], times[1]);
  EXPECT_LT(times[1], times[2]);
}

TEST_P(Gpu, UniformBlockIsReadDirectlyAndByIndexAndIsZeroPastItsRange) {
  const std::uint32_t block = buffer(std::vector{kWhite, kRed, kGreen, Vec4{0, 0, 1, 0}, kWhite});
  run(api::SetUniformBlock{
      .stage = Stage::Fragment, .slot = 2, .buffer = block, .offset_bytes = 16, .size_bytes = 48});
  fragment_shader(
      "DCL IN[0], GENERIC[0], CONSTANT\nDCL CONST[2][0..7]\nDCL ADDR[0]\n"
      "ARL ADDR[0].x, IN[0].xxxx\nADD OUT[0], CONST[2][ADDR[0].x], CONST[2][2]\nMOV OUT[0].w, "
      "CONST[2][0].wwww");
  row_of({{0}, {1}, {3}});
  EXPECT_EQ(picture(), "MCB");
}

TEST_P(Gpu, ShaderThatNeedsMoreThanItsRegistersSpills) {
  // 40 vectors are all alive until the second half adds them up, last first: 820 times the input.
  std::string text = "DCL IN[0], GENERIC[0], CONSTANT\nDCL TEMP[0..40]\nMOV TEMP[0], IN[0]\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("ADD TEMP[{}], TEMP[{}], IN[0]\n", i, i - 1);
  for (int i = 38; i >= 0; --i) text += fmt::format("ADD TEMP[39], TEMP[39], TEMP[{}]\n", i);
  fragment_shader(text + "MOV OUT[0], TEMP[39]");
  resize(1, 1, Format::Rgba32Float);
  fill({1, 2, -3, 0.5F});
  EXPECT_EQ(words(color), bits_of({820, 1640, -2460, 410}));
}

TEST_P(Gpu, WireframeOfAPolygonHasNoDiagonal) {
  resize(5, 5);
  run(api::SetRasterizer{.front_mode = api::PolygonMode::Line,
                         .back_mode = api::PolygonMode::Line});
  draw(Primitive::Polygon, {{at(0.5F, 0.5F), kRed},
                            {at(4.5F, 0.5F), kRed},
                            {at(4.5F, 4.5F), kRed},
                            {at(0.5F, 4.5F), kRed}});
  EXPECT_EQ(picture(), "RRRRR R...R R...R R...R RRRRR");
}

}  // namespace
}  // namespace rastrum::test
