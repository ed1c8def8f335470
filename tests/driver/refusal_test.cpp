// Malformed commands, and what the hardware cannot do.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {
namespace {

using api::Target;
using testing::HasSubstr;

class Refusal : public testing::Test, public Scene {
 public:
  Refusal() : vertices(bind(std::vector<Vertex>(3))) {}

  /// Sets some state, and gives the refusal of a draw.
  std::string drawing(const api::Command& set, Primitive primitive = Primitive::Triangles) {
    run(set);
    return refusal(api::Draw{.primitive = primitive, .count = 3});
  }
  void expect(const std::string& message, const char* part) {
    EXPECT_THAT(message, HasSubstr(part));
  }

  std::uint32_t vertices;
};

TEST_F(Refusal, NamesTheDrawAndTheFeature) {
  EXPECT_EQ(refusal(api::Draw{.count = 3}), "");
  sample({.resource = texture(Format::L8A8Srgb, 1, 1)});
  EXPECT_EQ(refusal(api::Draw{.count = 3}),
            "draw 1: texture 0: the hardware does not support the format L8A8Srgb");
}

TEST_F(Refusal, RasterizerStateCountsOnlyForTheShapeThatItAffects) {
  struct Case {
    api::SetRasterizer state;
    Primitive primitive;
    const char* name;
  };
  using enum Primitive;
  for (const Case& one : std::vector<Case>{
           {{.offset_fill = true, .offset_units = NAN}, Triangles, "offset is not finite"},
           {{.point_size = -1}, Points, "point size is -1"}}) {
    for (const Primitive primitive : {Points, Lines, Triangles}) {
      const std::string message = drawing(one.state, primitive);
      if (primitive == one.primitive) {
        expect(message, one.name);
      } else {
        EXPECT_EQ(message, "");
      }
    }
  }
}

TEST_F(Refusal, StateWithoutEffectIsAccepted) {
  EXPECT_EQ(drawing(api::SetTexture{.resource = 99}), "");
  EXPECT_EQ(drawing(api::SetVertexAttribute{.slot = 2, .buffer = 99}), "");
  EXPECT_EQ(drawing(api::SetIndexBuffer{.buffer = 99}), "");
}

TEST_F(Refusal, Textures) {
  sample({});
  const auto with = [&](const api::SetTexture& set) { return drawing(set); };
  const std::uint32_t plain = texture(Format::Rgba8, 4, 4);
  expect(with({.resource = 99}), "texture 0: resource 99 does not exist");
  expect(with({.resource = plain, .format = Format::L8}), "cannot be seen as L8");
  expect(with({.resource = texture(Format::Bc4, 8, 8), .format = Format::Rgba16}),
         "cannot be seen");
  expect(with({.resource = plain, .lod_bias = NAN}), "NaN");
  expect(with({.resource = texture(Format::L8A8Srgb, 1, 1)}), "L8A8Srgb");
  sample({}, "BUFFER", "TXF");
  expect(with({.resource = vertices}), "need a format");
  expect(with({.resource = vertices, .format = Format::Bc4}), "not compressed");
  expect(with({.resource = vertices, .format = Format::Rg16, .offset_bytes = 2}), "multiple of 4");
  run(api::SetTexture{});
  vertex_shader("DCL SAMP[3]\nTXL OUT[0], IN[0], SAMP[3], 2D");
  expect(with({.stage = api::Stage::Vertex, .slot = 3, .resource = 99}), "vertex texture 3: ");
}

TEST_F(Refusal, DrawingToAFormatThatOnlyTheTextureUnitKnows) {
  const std::uint32_t id = texture(Format::Rgb9E5Float, 4, 4);
  expect(drawing(api::SetColorTarget{.resource = id}), "drawing to Rgb9E5Float");
  expect(refusal(api::Clear{.color_targets = 1}), "clear 0: ");
  expect(refusal(api::Blit{.source = color, .destination = id}), "drawing to Rgb9E5Float");
}

TEST_F(Refusal, Targets) {
  const auto with = [&](const api::SetColorTarget& set) { return drawing(set); };
  expect(with({.resource = color, .level = 1}), "no level 1");
  expect(with({.resource = color, .layer = 1}), "no layer 1");
  expect(with({.resource = depth}), "cannot be a colour target");
  expect(with({.resource = depth, .format = Format::Rgba8}), "both");
  expect(with({.resource = texture(Format::Bc2, 4, 4)}), "cannot be a colour target");
  expect(with({.resource = color, .layers = 2}), "no layer 1");
  expect(with({.resource = color, .layers = 0}), "no layers");
  expect(with({.resource = create({.format = Format::Rgba8, .samples = 4})}),
         "has 1 samples, and another 4");
  expect(drawing(api::SetDepthTarget{.resource = color}), "cannot be a depth target");
}

TEST_F(Refusal, Viewports) {
  expect(drawing(api::SetViewport{.scale = {NAN, 1, 1}}), "not finite");
  expect(drawing(api::SetViewport{.scale = {20000, 1, 1}}), "more than 16384 pixels");
  EXPECT_EQ(drawing(api::SetViewport{.scale = {1, 1, 1}, .translate = {1e9F, 0, 0}}), "");
}

TEST_F(Refusal, VerticesAndIndices) {
  expect(refusal(api::Draw{.count = ~0U}), "more than the limit");
  const auto indexed = [&](const api::SetIndexBuffer& set) {
    run(set);
    return refusal(api::Draw{.count = 3, .indexed = true});
  };
  expect(indexed({}), "no index buffer");
  expect(indexed({.buffer = color}), "is a texture");
  expect(indexed({.buffer = vertices, .index_size_bytes = 3}), "not 3");
  expect(indexed({.buffer = vertices, .offset_bytes = 1}), "not a multiple of 2");
  const auto with = [&](const api::SetVertexAttribute& set) { return drawing(set); };
  expect(with({.buffer = 99}), "attribute 0: resource 99 does not exist");
  expect(with({.buffer = vertices, .components = 5}), "5 components");
  expect(with({.buffer = vertices, .stride_bytes = 65536}), "strides");
  expect(with({.buffer = vertices, .offset_bytes = -4U, .stride_bytes = 4}), "before the start");
}

TEST_F(Refusal, Shaders) {
  expect(refusal(api::CreateShader{}), "cannot be 0");
  expect(refusal(api::CreateShader{.id = 1}), "exists already");
  expect(refusal(api::DestroyShader{.id = 99}), "does not exist");
  expect(drawing(api::SetShader{}), "no vertex shader");
  expect(drawing(api::SetShader{.id = 2}), "not a vertex shader");
  // Text is compiled at its first draw.
  EXPECT_EQ(refusal(api::CreateShader{.id = 50, .text = "nonsense"}), "");
  expect(drawing(api::SetShader{.id = 50}), "shader 50: ");
}

TEST_F(Refusal, Resources) {
  const auto creating = [&](api::CreateResource resource) {
    resource.id = 50;
    return refusal(resource);
  };
  constexpr Format kRgba8 = Format::Rgba8;
  expect(refusal(api::CreateResource{}), "cannot be 0");
  expect(refusal(api::CreateResource{.id = color}), "exists already");
  expect(refusal(api::DestroyResource{.id = 50}), "does not exist");
  expect(creating({}), "needs a format");
  expect(creating({.format = kRgba8, .width = 0}), "from 1 to 8192");
  expect(creating({.format = kRgba8, .height = 8193}), "from 1 to 8192");
  expect(creating({.format = kRgba8, .width = 7, .levels = 4}), "allows 1 to 3");
  expect(creating({.target = Target::Cube, .format = kRgba8}), "6 layers");
  expect(creating({.format = kRgba8, .layers = 2}), "only an array or a cube");
  expect(creating({.target = Target::Texture1DArray, .format = kRgba8, .height = 2}), "must be 1");
  expect(creating({.target = Target::Texture3D,
                   .format = Format::Rgba32Float,
                   .width = 8192,
                   .height = 8192,
                   .depth = 8192}),
         "no room");
  expect(creating({.format = kRgba8, .samples = 3}), "has 1, 2, 4 and 8");
  expect(creating({.format = kRgba8, .width = 2, .levels = 2, .samples = 2}), "of one level");
  expect(creating({.target = Target::Buffer, .width = 0}), "cannot be empty");
  expect(creating({.target = Target::Buffer, .height = 2}), "must be 1");
  EXPECT_EQ(creating({.target = Target::Buffer, .width = ~0U}),
            "resource 50: the device's 1024 MiB of memory have no room for 4294967295 more bytes");
  expect(refusal(api::Upload{.resource = color, .data = Bytes(3)}), "takes 4 bytes");
  expect(refusal(api::Upload{.resource = color, .box = {.x = 8}, .data = Bytes(4)}),
         "does not fit");
  expect(refusal(api::ReadBack{.resource = color, .level = 1}), "no level 1");
  expect(refusal(api::EndFrame{.resource = texture(Format::Bc2, 4, 4)}), "cannot be Bc2");
}

TEST_F(Refusal, BlitsAndCopies) {
  const std::uint32_t blocks = texture(Format::Bc2, 8, 8);
  expect(refusal(api::Blit{.source = color, .destination = blocks}), "blit 0: ");
  expect(refusal(api::Blit{.source = color, .destination = depth, .depth = true}), "has no depth");
  expect(refusal(api::Blit{.source = color, .source_box = {.z = -1}, .destination = color}),
         "no layer");
  expect(refusal(api::Blit{.source = color, .source_box = {.x = 1 << 30}, .destination = color}),
         "limit");
  expect(refusal(api::Blit{.source = texture(Format::R8Uint, 1, 1), .destination = color}),
         "integers of R8Uint");
  expect(refusal(api::Copy{.source = blocks, .destination = texture(Format::Rgba32Uint, 2, 2)}),
         "differ in size");
  expect(refusal(api::Copy{.source = color, .destination = vertices}), "only one is a buffer");
  expect(refusal(api::Copy{.source = color, .destination = blocks}), "differ in size");
  expect(refusal(api::Copy{.source = blocks, .destination = blocks, .destination_x = 2}),
         "does not fit");
}

}  // namespace
}  // namespace rastrum::test
