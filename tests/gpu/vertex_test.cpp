// Indices and attributes.
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::ComponentType;

TEST_P(Gpu, StripAfterARestartStartsWithEvenWinding) {
  resize(8, 2);
  run(api::SetRasterizer{.cull = api::Cull::Back});
  bind({{at(0, 0), kRed},
        {at(2.25F, 0), kRed},
        {at(0, 2.25F), kRed},
        {at(4, 0), kGreen},
        {at(8, 0), kGreen},
        {at(4, 2), kGreen},
        {at(8, 2), kGreen}});
  run(api::SetIndexBuffer{.buffer = buffer(Bytes{255, 0, 1, 2, 255, 255, 3, 4, 5, 6}),
                          .index_size_bytes = 1});
  run(api::Draw{.primitive = Primitive::TriangleStrip,
                .count = 10,
                .indexed = true,
                .restart = true,
                .restart_index = 255});
  EXPECT_EQ(picture(), "RR..GGGG R...GGGG");
}

TEST_P(Gpu, NoVertexOutlivesItsIndicesOrItsUniforms) {
  resize(4, 2);
  vertex_shader(
      "DCL OUT[1], GENERIC[0]\nDCL CONST[0]\nADD OUT[0], IN[0], CONST[0]\nMOV OUT[1], IN[1]");
  bind({{at(0.5F, 0.5F), kRed}, {at(1.5F, 0.5F), kGreen}, {at(2.5F, 0.5F), kBlue}});
  const std::uint32_t indices = buffer(Words{0, 1});
  run(api::SetIndexBuffer{.buffer = indices, .index_size_bytes = 4});
  const api::Draw points{.primitive = Primitive::Points, .count = 2, .indexed = true};
  run(points);
  run(api::SetConstants{.stage = api::Stage::Vertex, .values = {0, 1}});
  run(points);
  upload(indices, Words{2, 2});
  run(points);
  EXPECT_EQ(picture(), "RG.. RGB.");
  EXPECT_EQ(meter.submissions, 1);
}

TEST_P(Gpu, IndicesOfEachSizeWithOffsetBaseAndBounds) {
  const auto drawn = [&](std::uint32_t indices, std::uint32_t size_bytes) {
    resize(6, 1);
    std::vector<Vertex> row;
    for (const float x : {0.5F, 1.5F, 2.5F, 3.5F, 4.5F, 5.5F}) row.push_back({at(x, 0.5F), kRed});
    bind(row);
    run(api::SetIndexBuffer{
        .buffer = indices, .offset_bytes = size_bytes, .index_size_bytes = size_bytes});
    // The indices are 2, 4, 200 (past the vertices), and one past the buffer, which reads as 0.
    run(api::Draw{
        .primitive = Primitive::Points, .first = 1, .count = 4, .indexed = true, .base_vertex = 1});
    return picture();
  };
  EXPECT_EQ(drawn(buffer(Bytes{1, 3, 2, 4, 200}), 1), ".R.R.R");
  EXPECT_EQ(drawn(buffer(std::vector<std::uint16_t>{1, 3, 2, 4, 0x101}), 2), ".R.R.R");
  EXPECT_EQ(drawn(buffer(Words{1, 3, 2, 4, 0x10000001}), 4), ".R.R.R");
}

TEST_P(Gpu, NegativeOffsetAndBaseVertexReachTheBuffer) {
  resize(2, 1);
  const std::uint32_t vertices = bind({{at(0.5F, 0.5F), kRed}, {at(1.5F, 0.5F), kGreen}});
  run(api::SetIndexBuffer{.buffer = buffer(Words{70000}), .index_size_bytes = 4});
  run(api::Draw{
      .primitive = Primitive::Points, .count = 1, .indexed = true, .base_vertex = -70000});
  for (const std::uint32_t slot : {0, 1}) {
    run(api::SetVertexAttribute{.slot = slot,
                                .buffer = vertices,
                                .offset_bytes = 16 * slot - 32 * 5000,
                                .stride_bytes = 32});
  }
  run(api::Draw{.primitive = Primitive::Points, .first = 5001, .count = 1});
  EXPECT_EQ(picture(), "RG");
}

TEST_P(Gpu, EachAttributeTypeConvertsAsOpenGLSays) {
  struct Case {
    ComponentType type;
    std::uint32_t components;
    Words data;
    Vec4 expected;
    bool bgra = false;
  };
  using enum ComponentType;
  const std::vector<Case> cases = {
      {Float32, 2, {0x3fc00000, 0xc0000000}, {1.5F, -2, 0, 1}},
      {Float16, 3, {0xc0003e00, 0x3400}, {1.5F, -2, 0.25F, 1}},
      {Unorm8, 4, {0x6600ff33}, {0.2F, 1, 0, 0.4F}},
      {Unorm8, 4, {0x6600ff33}, {0, 1, 0.2F, 0.4F}, true},
      {Snorm8, 4, {0x4081807f}, {1, -1, -1, 64 / 127.0F}},
      {Uscaled8, 1, {0x07c8}, {200, 0, 0, 1}},
      {Sscaled8, 2, {0x07c8}, {-56, 7, 0, 1}},
      {Unorm16, 2, {0xffff3333}, {0.2F, 1, 0, 1}},
      {Snorm16, 3, {0x80007fff, 0x4000}, {1, -1, 16384 / 32767.0F, 1}},
      {Uscaled16, 2, {0x0003fffe}, {65534, 3, 0, 1}},
      {Sscaled16, 2, {0x0003fffe}, {-2, 3, 0, 1}},
      {Unorm32, 2, {0x33333333, 0xffffffff}, {0.2F, 1, 0, 1}},
      {Snorm32, 3, {0x7fffffff, 0x80000000, 0x40000000}, {1, -1, 0.5F, 1}},
      {Uscaled32, 1, {0x80000000}, {2147483648.0F, 0, 0, 1}},
      {Sscaled32, 1, {0xfffffffb}, {-5, 0, 0, 1}},
      {Unorm1010102, 4, {0x400557ff}, {1, 1 / 3.0F, 0, 1 / 3.0F}},
      {Snorm1010102, 4, {0x800801ff}, {1, -1, 0, -1}},
      {Uscaled1010102, 4, {0xc03ffc01}, {1, 1023, 3, 3}},
      {Sscaled1010102, 4, {0xc03ffc01}, {1, -1, 3, -1}},
      {Float32, 3, {0x3fc00000, 0xc0000000}, {0, 0, 0, 1}},  // It ends past the buffer.
  };
  resize(cases.size(), 1);
  // A channel is lit if its component is within a millionth of the constant's.
  vertex_shader(R"(DCL OUT[1], GENERIC[0]
      DCL CONST[0]
      DCL TEMP[0]
      IMM[0] FLT32 { 0.000001, 0.0, 0.0, 0.0 }
      MOV OUT[0], IN[0]
      ADD TEMP[0], IN[1], -CONST[0]
      SLT OUT[1], |TEMP[0]|, IMM[0].xxxx)");
  float x = 0.5F;
  for (const Case& one : cases) {
    bind({{at(x++, 0.5F)}});
    // From byte 63, so that the element is not aligned, and lies in two lines.
    const int size_bytes = 4 * one.data.size();
    const std::uint32_t data = buffer(Bytes(63 + size_bytes));
    upload_box(data, {.x = 63, .width = size_bytes}, one.data);
    run(api::SetVertexAttribute{.slot = 1,
                                .buffer = data,
                                .offset_bytes = 63,
                                .type = one.type,
                                .components = one.components,
                                .bgra = one.bgra});
    run(api::SetConstants{.stage = api::Stage::Vertex,
                          .values = {one.expected.begin(), one.expected.end()}});
    run(api::Draw{.primitive = Primitive::Points, .count = 1});
  }
  EXPECT_EQ(picture(), std::string(cases.size(), 'W'));
}

TEST_P(Gpu, UnboundAttributeReadsAsOpaqueBlack) {
  resize(1, 1);
  bind({{at(0.5F, 0.5F), kRed}});
  run(api::SetVertexAttribute{.slot = 1});
  run(api::Draw{.primitive = Primitive::Points, .count = 1});
  EXPECT_EQ(picture(), "K");
}

}  // namespace
}  // namespace rastrum::test
