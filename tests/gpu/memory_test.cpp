// The order of draws, uploads and copies, across caches that are not coherent.
#include <numeric>
#include <random>

#include "firmware/api/format.hpp"
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

Bytes noise(std::size_t size, unsigned seed) {
  std::mt19937 random(seed);
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = random();
  return bytes;
}

api::Blit whole_blit(const Scene& scene, std::uint32_t source, std::uint32_t target) {
  return {.source = source,
          .source_box = scene.layer_box(source),
          .destination = target,
          .destination_box = scene.layer_box(target)};
}

TEST_P(Gpu, EachDrawSamplesWhatTheOneBeforeRendered) {
  resize(3, 1);
  const std::uint32_t id = texture(Format::Rgba8, 1, 1);
  sample({.resource = id});
  float x = 0;
  for (const Vec4& value : {kRed, kGreen, kBlue}) {
    run(api::SetColorTarget{.resource = id});
    run(api::Clear{.color_targets = 1, .color_value = value});
    run(api::SetColorTarget{.resource = color});
    rect(x, 0, x + 1, 1, {});
    ++x;
  }
  EXPECT_EQ(picture(), "RGB");
  EXPECT_EQ(meter.submissions, is_tiled() ? 1 : 4);
}

TEST_P(Gpu, DrawThatSamplesItsTargetSeesItAsItWas) {
  resize(64, 8);
  Words texels(512);
  std::iota(texels.begin(), texels.end(), 1);
  upload(color, texels);
  sample({.resource = color});
  gradient({1, 1}, {0, 0});
  EXPECT_EQ(words(color), Words(texels.rbegin(), texels.rend()));
}

TEST_P(Gpu, EarlierDrawsKeepTheOldBytesOfBuffersAndTextures) {
  resize(4, 1);
  const api::Draw point{.primitive = Primitive::Points, .count = 1};
  const std::uint32_t vertices = bind({{at(0.5F, 0.5F), kRed}});
  run(point);
  upload_box(vertices, {.width = 16}, std::vector{at(1.5F, 0.5F)});
  run(point);
  const std::uint32_t id = texture(Format::Rgba8, 2, 1, texels("GY"));
  sample({.resource = id});
  rect(2, 0, 3, 1, {0.25F});
  upload_box(id, {}, texels("B"));
  rect(3, 0, 4, 1, {0.25F});
  EXPECT_EQ(picture(), "RRGB");
  EXPECT_EQ(letters(id), "BY");
  EXPECT_EQ(meter.submissions, 1);
}

TEST_P(Gpu, SmallUploadToALargeBufferInUseIsCopiedInOrder) {
  resize(2, 1);
  std::vector<Vertex> vertices(40000);
  vertices[0] = {at(0.5F, 0.5F), kRed};
  const std::uint32_t id = bind(vertices);
  const api::Draw point{.primitive = Primitive::Points, .count = 1};
  run(point);
  upload_box(id, {.width = 32}, std::vector<Vertex>{{at(1.5F, 0.5F), kGreen}});
  run(point);
  EXPECT_EQ(picture(), "RG");
  EXPECT_EQ(meter.origins, (std::vector<std::string>{"draw 0", "upload 1", "draw 1"}));
}

TEST_P(Gpu, UploadsLandBetweenTheDrawsToATarget) {
  resize(4, 1);
  fill(kRed);
  upload_box(color, {.x = 1, .width = 2}, texels("GG"));
  rect(2, 0, 3, 1, kBlue);
  EXPECT_EQ(picture(), "RGBR");
  fill(kRed);
  upload(color, texels("CMYK"));
  rect(0, 0, 1, 1, kWhite);
  EXPECT_EQ(picture(), "WMYK");
  EXPECT_EQ(meter.submissions, 2);
}

TEST_P(Gpu, NewResourceShowsNothingOfAFreedOne) {
  resize(4, 1);
  float x = 0;
  for (const bool submit : {false, true}) {
    const std::uint32_t old = texture(Format::Rgba8, 1, 1, texels("R"));
    sample({.resource = old, .swizzle_a = api::Swizzle::One});
    rect(x, 0, x + 1, 1, {});
    if (submit) picture();
    run(api::DestroyResource{.id = old});
    run(api::SetTexture{.resource = texture(Format::Rgba8, 1, 1), .swizzle_a = api::Swizzle::One});
    rect(x + 1, 0, x + 2, 1, {});
    x += 2;
  }
  EXPECT_EQ(picture(), "RKRK");
}

TEST_P(Gpu, ManyMissesToOneSetAllArrive) {
  // Texels 16 KiB apart, and so in one set of any cache up to that size.
  resize(8, 8);
  const std::uint32_t id = texture(Format::Rgba8, 1024, 256);
  Words expected;
  for (int i = 0; i < 64; ++i) {
    expected.push_back(0x01030507U * (i + 1));
    upload_box(id, {.y = 4 * i}, Words{expected.back()});
  }
  run(api::SetTexture{
      .resource = id, .wrap_s = api::Wrap::ClampToEdge, .wrap_t = api::Wrap::ClampToEdge});
  fragment_shader(R"(DCL IN[0], POSITION, LINEAR
      DCL SAMP[0]
      DCL TEMP[0]
      IMM[0] FLT32 { 4.0, 32.0, -17.5, 0.5 }
      DP2 TEMP[0].y, IN[0], IMM[0]
      ADD TEMP[0].y, TEMP[0].yyyy, IMM[0].zzzz
      MOV TEMP[0].x, IMM[0].wwww
      TEX OUT[0], TEMP[0], SAMP[0], RECT)");
  fill({});
  EXPECT_EQ(words(color), expected);
}

TEST_P(Gpu, PointsThatThrashEachCacheAllLand) {
  // Twice down a column of tiles 8 KiB apart, from vertices 1 KiB apart.
  resize(512, 256);
  add_blending();
  run(api::SetDepthTest{.enable = true, .compare = api::Compare::GreaterEqual});
  std::vector<Vertex> vertices(64 * 32);
  Words indices;
  for (int i = 0; i < 128; ++i) {
    indices.push_back(i % 64 * 32);
    vertices[indices.back()] = {at(0.5F, i % 64 * 4 + 0.5F), {0.2F}};
  }
  bind(vertices);
  run(api::SetIndexBuffer{.buffer = buffer(indices), .index_size_bytes = 4});
  run(api::Draw{.primitive = Primitive::Points, .count = 128, .indexed = true});
  Bytes expected(4 * 256);
  for (int i = 0; i < 64; ++i) expected[16 * i] = 102;
  EXPECT_EQ(driver.read(color, 0, {.height = 256}), expected);
}

TEST_P(Gpu, BlitScalesMirrorsMasksAndScissors) {
  const std::uint32_t source = texture(Format::Rgba8, 3, 2, texels("KRG KBW"));
  const auto blitted = [&](api::Blit blit) {
    resize(4, 2);
    blit.source = source;
    blit.destination = color;
    run(blit);
    return picture();
  };
  const api::Box from{.x = 1, .width = 2, .height = 2};
  const api::Box to{.width = 4, .height = 2};
  EXPECT_EQ(blitted({.source_box = from, .destination_box = to}), "RRGG BBWW");
  EXPECT_EQ(blitted({.source_box = {3, 0, 0, -2, 2}, .destination_box = to}), "GGRR WWBB");
  EXPECT_EQ(blitted({.source_box = from, .destination_box = {-1, 2, 0, 4, -2}}), "BWW. RGG.");
  EXPECT_EQ(blitted({.source_box = from, .destination_box = to, .color_mask = 0b1001}),
            "RRKK KKRR");
  EXPECT_EQ(blitted({.source_box = from,
                     .destination_box = to,
                     .scissor = true,
                     .scissor_rect = {1, 1, 3, 9}}),
            ".... .BW.");
}

TEST_P(Gpu, BlitConvertsBetweenFormats) {
  const auto converted = [&](Format from, const Bytes& data, Format to) {
    const std::uint32_t target = texture(to, 1, 1);
    run(whole_blit(*this, texture(from, 1, 1, data), target));
    return bytes(target);
  };
  using enum Format;
  EXPECT_EQ(converted(Bgrx8, {1, 2, 3, 4}, Rgba8), (Bytes{3, 2, 1, 255}));
  EXPECT_EQ(converted(Rgba8, {255, 85, 0, 4}, B5G6R5), (Bytes{0xa0, 0xfa}));
  EXPECT_EQ(converted(Rgba8, {1, 2, 3, 4}, L8A8), (Bytes{1, 4}));
  EXPECT_EQ(converted(L8A8, {1, 2}, A8), (Bytes{2}));
  EXPECT_EQ(converted(Bc1Rgb, {0xe0, 0x07, 0, 0, 0, 0, 0, 0}, Rgba8), (Bytes{0, 255, 0, 255}));
  EXPECT_EQ(converted(Rgba8Srgb, {188, 0, 0, 188}, Rgba8), (Bytes{128, 0, 0, 188}));
  EXPECT_EQ(converted(Rgba8Srgb, {188, 0, 0, 188}, Bgra8Srgb), (Bytes{0, 0, 188, 188}));
}

TEST_P(Gpu, BlitsMakeTheMipmapsOfACube) {
  const std::uint32_t id = cube(4, 3);
  // Red alternates 0 and 40 times the face along a row; green is 100 in the last two rows.
  for (std::uint32_t face = 0; face < 6; ++face) {
    Words texels;
    for (std::uint32_t i = 0; i < 16; ++i) texels.push_back(i % 2 * 40 * face | i / 8 * 100 << 8);
    upload(id, texels, 0, face);
  }
  for (const std::uint32_t level : {0, 1}) {
    const int side = 4 >> level;
    run(api::Blit{.source = id,
                  .source_level = level,
                  .source_box = {0, 0, 0, side, side, 6},
                  .destination = id,
                  .destination_level = level + 1,
                  .destination_box = {0, 0, 0, side / 2, side / 2, 6},
                  .filter = api::Filter::Linear});
  }
  for (std::uint32_t face = 0; face < 6; ++face) {
    EXPECT_EQ(words(id, 2, face), Words{20 * face | 50 << 8});
  }
  if (is_tiled()) {
    EXPECT_EQ(meter.barriers, 1);
  }
}

TEST_P(Gpu, BlitCarriesDepthAndStencil) {
  const std::uint32_t source = texture(Format::Z24S8, 2, 1, Words{0x11abcdef, 0x22333333});
  const auto blitted = [&](std::uint32_t from, std::uint32_t to, bool depth, bool stencil) {
    api::Blit blit = whole_blit(*this, from, to);
    blit.depth = depth;
    blit.stencil = stencil;
    run(blit);
    return words(to);
  };
  const auto target = [&] { return texture(Format::Z24S8, 2, 1, Words(2, 0x77777777)); };
  EXPECT_EQ(blitted(source, target(), true, true), (Words{0x11abcdef, 0x22333333}));
  EXPECT_EQ(blitted(source, target(), true, false), (Words{0x77abcdef, 0x77333333}));
  EXPECT_EQ(blitted(source, target(), false, true), (Words{0x11777777, 0x22777777}));
  EXPECT_EQ(blitted(source, texture(Format::Z16, 2, 1), true, true), Words{0x3333abcd});
  EXPECT_EQ(blitted(texture(Format::Z16, 2, 1, Words{0xffff0000}), target(), true, true),
            (Words{0x77000000, 0x77ffffff}));
}

TEST_P(Gpu, DepthTestSeesABlitBetweenTwoDraws) {
  resize(2, 1);
  run(api::Clear{.depth = true});
  api::Blit blit = whole_blit(*this, texture(Format::Z24S8, 2, 1, Words{0, 0xffffff}), depth);
  blit.depth = true;
  run(blit);
  run(api::SetDepthTest{.enable = true});
  fill(kRed);
  EXPECT_EQ(picture(), ".R");
}

TEST_P(Gpu, TextureCopiesKeepEveryBitEvenWhereTheyOverlap) {
  using enum Format;
  for (const Format format : {L8, Bgr5A1, Bgrx8, Z24S8, Bc1Rgb, Bc3}) {
    const int side = api::info(format).block_side;
    const int size = api::info(format).block_bytes;
    const Bytes before = noise(11 * 7 * size, 1);
    const std::uint32_t id = texture(format, 11 * side, 7 * side, before);
    run(api::Copy{.source = id,
                  .source_box = {side, 2 * side, 0, 7 * side, 4 * side},
                  .destination = id,
                  .destination_x = 4 * side,
                  .destination_y = side});
    Bytes expected = before;
    for (int y = 0; y < 4; ++y) {
      std::copy_n(&before[((y + 2) * 11 + 1) * size], 7 * size,
                  &expected[((y + 1) * 11 + 4) * size]);
    }
    EXPECT_EQ(bytes(id), expected) << api::wire::EnumNameFormat(format);
  }
}

TEST_P(Gpu, BufferCopiesAtAnyAlignment) {
  Bytes expected = noise(34000, 1);
  const Bytes other = noise(34000, 2);
  const std::uint32_t target = buffer(expected);
  const std::uint32_t source = buffer(other);
  for (const auto& [from, to, size] : std::vector<std::array<int, 3>>{
           {68, 4, 33000}, {1, 62, 131}, {33999, 0, 1}, {0, 33996, 4}}) {
    run(api::Copy{.source = source,
                  .source_box = {.x = from, .width = size},
                  .destination = target,
                  .destination_x = to});
    std::copy_n(&other[from], size, &expected[to]);
  }
  run(api::Copy{
      .source = target, .source_box = {.width = 100}, .destination = target, .destination_x = 3});
  std::memmove(&expected[3], expected.data(), 100);
  EXPECT_EQ(bytes(target), expected);
}

TEST_P(Gpu, DrawReadsIndicesThatTheGpuCopied) {
  resize(2, 1);
  bind({{at(0.5F, 0.5F), kRed}, {at(1.5F, 0.5F), kGreen}});
  const std::uint32_t indices = buffer(Words{0});
  run(api::Copy{.source = buffer(Words{1}), .source_box = {.width = 4}, .destination = indices});
  run(api::SetIndexBuffer{.buffer = indices, .index_size_bytes = 4});
  run(api::Draw{.primitive = Primitive::Points, .count = 1, .indexed = true});
  EXPECT_EQ(picture(), ".G");
}

}  // namespace
}  // namespace rastrum::test
