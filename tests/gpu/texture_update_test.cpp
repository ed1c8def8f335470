// Textures that the GPU makes or the host changes, and textures of the vertex shader.
#include <random>

#include "firmware/api/format.hpp"
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::Target;

/// As Mesa does it: one blit for each level, of all its layers.
void make_level(Scene& scene, std::uint32_t id, std::uint32_t level) {
  scene.run(api::Blit{.source = id,
                      .source_level = level - 1,
                      .source_box = scene.level_box(id, level - 1),
                      .destination = id,
                      .destination_level = level,
                      .destination_box = scene.level_box(id, level),
                      .depth = true,
                      .filter = api::Filter::Linear});
}

template <class T>
std::vector<T> noise(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<T> values(count);
  for (T& value : values) value = random();
  return values;
}

TEST_P(Gpu, MipmapsOfEachDrawableFormatAndTarget) {
  using enum Format;
  // A quarter of the texels have every bit set. A quarter of 255 rounds to 64, of 63 to 16, of 31
  // to 8, of 15 to 4, and of 1 to 0. The filter has no bits below those of a 24-bit depth, so that
  // is 0xfffffc, whose quarter is exact.
  const std::vector<std::pair<Format, Bytes>> quarters = {{Rgba8, {64, 64, 64, 64}},
                                                          {Bgra8, {64, 64, 64, 64}},
                                                          {Rgbx8, {64, 64, 64, 255}},
                                                          {Bgrx8, {64, 64, 64, 255}},
                                                          {B5G6R5, {0x08, 0x42}},
                                                          {Bgra4, {0x44, 0x44}},
                                                          {Bgr5A1, {0x08, 0x21}},
                                                          {L8, {64}},
                                                          {A8, {64}},
                                                          {R8, {64}},
                                                          {L8A8, {64, 64}},
                                                          {Rg8, {64, 64}},
                                                          {Z16, {0, 0x40}},
                                                          {Z24X8, {0xff, 0xff, 0x3f, 0}},
                                                          {Z24S8, {0xff, 0xff, 0x3f, 0}}};
  std::vector<std::tuple<std::uint32_t, int, Format, Bytes>> made;
  for (const auto& [format, quarter] : quarters) {
    for (const auto& [target, slices] : {std::pair{Target::Texture2D, 1},
                                         {Target::Cube, 6},
                                         {Target::Texture2DArray, 3},
                                         {Target::Texture3D, 2}}) {
      const bool is_volume = target == Target::Texture3D;
      if (is_volume && api::info(format).depth) continue;
      const std::uint32_t id = stack(target, format, 2, 2, slices, 2);
      Bytes last_slice(4 * quarter.size());
      std::fill_n(&last_slice[quarter.size()], (is_volume ? 2 : 1) * quarter.size(), 0xff);
      if (format == Z24X8 || format == Z24S8) last_slice[4] = 0xfc;
      upload(id, last_slice, 0, slices - 1);
      make_level(*this, id, 1);
      made.emplace_back(id, is_volume ? 0 : slices - 1, format, quarter);
    }
  }
  for (const auto& [id, layer, format, quarter] : made) {
    EXPECT_EQ(bytes(id, 1, layer), quarter) << api::wire::EnumNameFormat(format) << ' ' << layer;
  }
}

TEST_P(Gpu, MipmapChainsOfLongAndOddTextures) {
  const auto level = [&](std::uint32_t id, std::uint32_t number) {
    make_level(*this, id, number);
    return driver.read(id, number, level_box(id, number));
  };
  const std::uint32_t rows = stack(Target::Texture1DArray, Format::R8, 4, 1, 2, 3);
  upload_level(rows, Bytes{0, 20, 40, 60, 200, 100, 50, 10});
  EXPECT_EQ(level(rows, 1), (Bytes{10, 50, 150, 30}));
  EXPECT_EQ(level(rows, 2), (Bytes{30, 90}));
  // The centres of two slices lie 1.25 and 3.75 slices into five.
  const std::uint32_t volume = stack(Target::Texture3D, Format::R8, 1, 1, 5, 3);
  upload_level(volume, Bytes{0, 40, 255, 100, 220});
  EXPECT_EQ(level(volume, 1), (Bytes{30, 130}));
  EXPECT_EQ(level(volume, 2), Bytes{80});
}

TEST_P(Gpu, BlitMirrorsAndScalesSlicesOfOneLevel) {
  const std::uint32_t id = stack(Target::Texture3D, Format::R8, 1, 1, 4);
  upload_level(id, Bytes{1, 2, 3, 4});
  run(api::Blit{.source = id,
                .source_box = {.z = 2, .depth = -2},
                .destination = id,
                .destination_box = {.depth = 4}});
  EXPECT_EQ(driver.read(id, 0, level_box(id)), (Bytes{2, 2, 1, 1}));
}

TEST_P(Gpu, BlitConvertsFloatsAndCopiesWhatCannotBeDrawnTo) {
  const std::vector<float> values = {-1, 0.2F, 9, 0.6F};
  const std::uint32_t source = texture(Format::Rgba32Float, 1, 1, values);
  const std::uint32_t twin = texture(Format::Rgba32Float, 1, 1);
  run(api::Blit{.source = source, .destination = twin});
  resize(1, 1);
  run(api::Blit{.source = twin, .destination = color});
  EXPECT_EQ(bytes(color), (Bytes{0, 51, 255, 153}));
  EXPECT_EQ(bytes(twin), bytes(source));
}

TEST_P(Gpu, CopyKeepsEveryBitOfEachSizeOfTexel) {
  struct Case {
    Format format;
    int width, height;
    api::Box box;
    int x, y;
  };
  using enum Format;
  for (const Case& one : std::vector<Case>{{R16Float, 13, 9, {3, 2, 0, 9, 5}, 1, 3},
                                           {R32Float, 13, 9, {3, 2, 0, 9, 5}, 1, 3},
                                           {Rgba16Float, 13, 9, {3, 2, 0, 9, 5}, 1, 3},
                                           {Rgba32Uint, 13, 9, {3, 3, 0, 9, 1}, 4, 8},
                                           {Rgba32Float, 8192, 3, {8180, 0, 0, 11, 3}, 4091, 0},
                                           {Rg32Float, 2, 8192, {0, 8180, 0, 1, 11}, 1, 4091}}) {
    const std::size_t size = api::info(one.format).block_bytes;
    const Bytes data = noise<std::uint8_t>(size * one.width * one.height, 1);
    Bytes expected = noise<std::uint8_t>(data.size(), 2);
    const std::uint32_t target = texture(one.format, one.width, one.height, expected);
    run(api::Copy{.source = texture(one.format, one.width, one.height, data),
                  .source_box = one.box,
                  .destination = target,
                  .destination_x = one.x,
                  .destination_y = one.y});
    for (int y = 0; y < one.box.height; ++y) {
      std::copy_n(&data[size * ((one.box.y + y) * one.width + one.box.x)], size * one.box.width,
                  &expected[size * ((one.y + y) * one.width + one.x)]);
    }
    EXPECT_TRUE(bytes(target) == expected) << api::wire::EnumNameFormat(one.format);
  }
}

TEST_P(Gpu, CopyOfTheWidestAndTheTallestTextureIsWhole) {
  for (const auto& [width, height] : {std::pair{8191, 1}, {1, 8191}}) {
    const Words data = noise<std::uint32_t>(4 * 8191, 3);
    const std::uint32_t target = texture(Format::Rgba32Sint, width, height);
    run(api::Copy{.source = texture(Format::Rgba32Float, width, height, data),
                  .source_box = level_box(target),
                  .destination = target});
    EXPECT_TRUE(words(target) == data) << width;
  }
}

TEST_P(Gpu, EachDrawSeesTheDrawsAndUploadsBeforeIt) {
  constexpr int kWidth = 37;
  constexpr int kHeight = 19;
  const std::uint32_t array = stack(Target::Texture2DArray, Format::Rgba8, kWidth, kHeight, 3);
  Words contents = noise<std::uint32_t>(kWidth * kHeight, 4);
  upload(array, contents, 0, 1);
  std::vector<std::pair<std::uint32_t, Words>> views;
  const auto look = [&] {
    resize(kWidth, kHeight);
    sample({.resource = array}, "2D_ARRAY");
    gradient({0, 0, 1}, {1, 1, 1});
    views.emplace_back(color, contents);
  };
  look();

  upload_box(array, {35, 17, 1, 2, 1}, texels("RG"));
  std::ranges::copy(texels("RG"), &contents[17 * kWidth + 35]);
  look();

  // Mirrors the layer, which it samples as it was.
  run(api::SetColorTarget{.resource = array, .layer = 1});
  gradient({1, 1, 1}, {0, 0, 1});
  std::ranges::reverse(contents);
  look();

  upload_box(array, {0, 0, 1}, texels("B"));
  contents[0] = texels("B")[0];
  look();
  for (const auto& [id, expected] : views) EXPECT_TRUE(words(id) == expected) << id;
}

TEST_P(Gpu, VerticesOfManyWarpsFetchTheirPlaceAndThenTheirColour) {
  // Vertex n reads a place from texel n of one texture, and its colour from that place in another.
  constexpr int kSide = 32;
  std::vector<float> places;
  std::vector<Vertex> vertices;
  const auto centre = [](int n) {
    return Vec4{(n % kSide + 0.5F) / kSide, (n / kSide % kSide + 0.5F) / kSide};
  };
  for (int n = 0; n < kSide * kSide; ++n) {
    vertices.push_back({centre(n), {}});
    places.insert(places.end(), {centre(n * 77)[0], centre(n * 77)[1]});
  }
  const Words colors = noise<std::uint32_t>(kSide * kSide, 5);
  // The colours are drawn in the same submission.
  resize(kSide, kSide);
  sample({.resource = texture(Format::Rgba8, kSide, kSide, colors)});
  gradient();
  constexpr auto kVertex = api::Stage::Vertex;
  run(api::SetTexture{.stage = kVertex,
                      .resource = texture(Format::Rg32Float, kSide, kSide, places)});
  run(api::SetTexture{.stage = kVertex, .slot = 15, .resource = color});
  resize(kSide, kSide);
  vertex_shader(R"(DCL OUT[1], GENERIC[0]
      DCL SAMP[0]
      DCL SAMP[15]
      DCL TEMP[0]
      IMM[0] FLT32 { 2.0, -1.0, 0.0, 1.0 }
      TEX TEMP[0], IN[0], SAMP[0], 2D
      TEX OUT[1], TEMP[0], SAMP[15], 2D
      MAD OUT[0], TEMP[0], IMM[0].xxzz, IMM[0].yyzw)");
  // The fragments use their own slot 0 meanwhile.
  run(api::SetTexture{.resource = texture(Format::Rgba8, 1, 1, texels("Y"))});
  fragment_shader(R"(DCL IN[0], GENERIC[0], CONSTANT
      DCL SAMP[0]
      DCL TEMP[0]
      TEX TEMP[0], IN[0], SAMP[0], 2D
      MUL OUT[0], IN[0], TEMP[0])");
  draw(Primitive::Points, vertices);
  Words expected = colors;
  for (std::uint32_t& pixel : expected) pixel &= 0xff00ffff;
  EXPECT_TRUE(words(color) == expected);
}

TEST_P(Gpu, VerticesThatFetchFinishThoughOnlyCacheHitsFollowThem) {
  resize(2, 1);
  run(api::SetTexture{.stage = api::Stage::Vertex,
                      .resource = texture(Format::Rgba8, 1, 1, texels("C"))});
  vertex_shader(
      "DCL OUT[1], GENERIC[0]\nDCL SAMP[0]\nMOV OUT[0], IN[0]\nTEX OUT[1], IN[1], SAMP[0], 2D");
  bind({{at(0, 0), {}}, {at(1.5F, 0), {}}, {at(0, 2), {}}});
  Words indices(6000);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i % 3;
  run(api::SetIndexBuffer{.buffer = buffer(indices), .index_size_bytes = 4});
  run(api::Draw{.count = 6000, .indexed = true});
  EXPECT_EQ(picture(), "C.");
}

TEST_P(Gpu, VertexFetchTakesTheBaseLevelUnlessItNamesOne) {
  const std::uint32_t id = texture(Format::Rgba8, 4, 1, 3);
  upload(id, texels("RGBY"));
  upload(id, texels("CM"), 1);
  run(api::SetTexture{
      .stage = api::Stage::Vertex, .resource = id, .mip_filter = api::MipFilter::Nearest});
  const auto fetched = [&](const std::string& opcode) {
    vertex_shader("DCL OUT[1], GENERIC[0]\nDCL SAMP[0]\nMOV OUT[0], IN[0]\n" + opcode +
                  " OUT[1], IN[1], SAMP[0], 2D");
    row_of({{0.1F, 0, 0, 1}, {0.9F, 0, 0, 1}, {0.4F, 9, 0, 0}});
    return picture();
  };
  EXPECT_EQ(fetched("TEX"), "RYG");
  EXPECT_EQ(fetched("TXL"), "CMG");
}

}  // namespace
}  // namespace rastrum::test
