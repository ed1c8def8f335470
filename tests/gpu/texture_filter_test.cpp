// Filters, operations and targets beyond a bilinear 2D fetch.
#include <cmath>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::Compare;
using api::Filter;
using api::MipFilter;
using api::Target;
using api::Wrap;

api::SetTexture filtered(std::uint32_t id, Filter filter = Filter::Linear,
                         MipFilter mip_filter = MipFilter::BaseLevel) {
  return {.resource = id,
          .wrap_s = Wrap::ClampToEdge,
          .wrap_t = Wrap::ClampToEdge,
          .wrap_r = Wrap::ClampToEdge,
          .min_filter = filter,
          .mag_filter = filter,
          .mip_filter = mip_filter};
}

/// The body may use IN[0], SAMP[0], CONST[0..1] and TEMP[0].
void shade(Scene& scene, const api::SetTexture& set, const std::string& body) {
  scene.run(set);
  scene.fragment_shader(
      "DCL IN[0], GENERIC[0], CONSTANT\nDCL SAMP[0]\nDCL CONST[0..1]\nDCL TEMP[0]\n" + body);
}

void set_constants(Scene& scene, const std::vector<float>& values) {
  scene.run(api::SetConstants{.stage = api::Stage::Fragment, .values = values});
}

Values reds(Scene& scene, const std::vector<Vec4>& values) {
  scene.row_of(values);
  return scene.channel(0);
}

std::string letters_at(Scene& scene, const std::vector<Vec4>& values) {
  scene.row_of(values);
  return scene.picture();
}

TEST_P(Gpu, TheFourMipmapModes) {
  const std::uint32_t id = texture(Format::R8, 4, 1, 2);
  upload(id, Bytes{0, 40, 80, 120});
  upload(id, Bytes{200, 240}, 1);
  // Level 0 has 40 nearest and 50 between; level 1 has 200 and 215, and counts a quarter.
  const auto red = [&](Filter filter, MipFilter mip_filter) {
    sample(filtered(id, filter, mip_filter), "2D", "TXL");
    return reds(*this, {{0.4375F, 0.5F, 0, 0.25F}})[0];
  };
  EXPECT_EQ(red(Filter::Nearest, MipFilter::Nearest), 40);
  EXPECT_EQ(red(Filter::Linear, MipFilter::Nearest), 50);
  EXPECT_EQ(red(Filter::Nearest, MipFilter::Linear), 80);
  EXPECT_EQ(red(Filter::Linear, MipFilter::Linear), 91);
}

TEST_P(Gpu, EachDoublingOfTheAnisotropyTakesALevelMoreDetail) {
  const std::uint32_t id = texture(Format::Rgba8, 16, 16, 5);
  for (int level = 0; level < 5; ++level) {
    upload(id, texels(std::string(256 >> 2 * level, "RGBYW"[level])), level);
  }
  std::string by_gradients;
  std::string by_differences;
  for (const std::uint32_t anisotropy : {1, 2, 4, 8, 16, 99}) {
    api::SetTexture set = filtered(id, Filter::Linear, MipFilter::Linear);
    set.max_anisotropy = anisotropy;
    // A pixel covers 1×16 texels.
    shade(*this, set, "TXD OUT[0], IN[0], CONST[0], CONST[1], SAMP[0], 2D");
    set_constants(*this, {1 / 16.0F, 0, 0, 0, 0, 1, 0, 0});
    by_gradients += letters_at(*this, {{0.5F, 0.5F}});
    resize(1, 1);
    sample(set);
    gradient({0, 0}, {1, 1 / 16.0F});
    by_differences += picture();
  }
  EXPECT_EQ(by_gradients, "WYBGRR");
  EXPECT_EQ(by_differences, "WYBGRR");
}

TEST_P(Gpu, AnisotropyAveragesAlongTheLongAxisAndNotAcrossIt) {
  // Row 2 has one texel of 240 in eight, and the other rows are 255.
  Bytes data(64, 255);
  std::fill_n(&data[16], 8, 0);
  data[19] = 240;
  api::SetTexture set = filtered(texture(Format::R8, 8, 8, data));
  set.wrap_s = Wrap::Repeat;
  set.max_anisotropy = 8;
  shade(*this, set, "TXD OUT[0], IN[0], CONST[0], CONST[1], SAMP[0], 2D");
  set_constants(*this, {1, 0, 0, 0, 0, 0.125F, 0, 0});
  EXPECT_TRUE(within(1, reds(*this, {{0.5F, 0.3125F}, {0.1F, 0.3125F}}), {30, 30}));
}

TEST_P(Gpu, CubicIsABSplineAlongBothAxes) {
  // One texel is 128 over a ground of 64. Along each axis it weighs 2/3 at its centre, 235/384 a
  // quarter of a texel away, 23/48 at a half, and 1/48 at one and a half.
  Bytes data(64, 64);
  data[8 * 3 + 3] = 192;
  sample(filtered(texture(Format::R8, 8, 8, data), Filter::Cubic), "RECT");
  EXPECT_TRUE(within(
      1,
      reds(*this, {{3.5F, 3.5F}, {3.75F, 3.5F}, {3.5F, 3}, {5, 3.5F}, {4, 4}, {2, 4}, {6, 3.5F}}),
      {121, 116, 105, 66, 93, 65, 64}));
}

TEST_P(Gpu, MirrorClampWrapsMirrorOnce) {
  const std::uint32_t id = texture(Format::Rgba8, 3, 1, texels("RGB"));
  const auto wrapped = [&](Wrap wrap, Filter filter = Filter::Nearest) {
    resize(12, 1);
    api::SetTexture set = filtered(id, filter);
    set.wrap_s = wrap;
    set.border_color = kWhite;
    sample(set);
    gradient({-2, 0.5F}, {2, 0.5F});
    return picture();
  };
  EXPECT_EQ(wrapped(Wrap::MirrorClampToEdge), "BBBBGRRGBBBB");
  EXPECT_EQ(wrapped(Wrap::MirrorClampToBorder), "WWWBGRRGBWWW");
  EXPECT_EQ(wrapped(Wrap::MirrorClamp), "BBBBGRRGBBBB");
  wrapped(Wrap::MirrorClamp, Filter::Linear);
  EXPECT_TRUE(within(1, channel(1), {128, 128, 128, 0, 255, 0, 0, 255, 0, 128, 128, 128}));
}

TEST_P(Gpu, OffsetsCountTexelsOfTheSampledLevelAndWrap) {
  const std::uint32_t id = texture(Format::Rgba8, 6, 4, 2);
  upload(id, texels("RGB CMY"), 1);
  shade(*this, {.resource = id, .mip_filter = MipFilter::Nearest},
        "IMM[0] INT32 { -8, 7, 0, 0 }\nTXL OUT[0], IN[0], SAMP[0], 2D, IMM[0].xyz");
  EXPECT_EQ(letters_at(*this, {{0.1F, 0.1F, 0, 1}, {0.9F, 0.9F, 0, 1}}), "MR");
}

TEST_P(Gpu, FetchNamesATexelAndALevelWhateverTheSampler) {
  const std::uint32_t id = stack(Target::Texture2DArray, Format::Rgba8, 4, 2, 2, 2);
  upload_level(id, texels("KKKK KKKR  KGKK KKKK"));
  upload_level(id, texels("BC  MY"), 1);
  shade(*this, filtered(id), "F2I TEMP[0], IN[0]\nTXF OUT[0], TEMP[0], SAMP[0], 2D_ARRAY");
  EXPECT_EQ(letters_at(*this, {{3, 1, 0, 0}, {1, 0, 1, 0}, {1, 0, 0, 1}, {0, 0, 1, 1}}), "RGCM");
  EXPECT_EQ(letters_at(*this, {{4, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 2, 0}, {0, 0, 0, 2}}), "....");
}

TEST_P(Gpu, SizeQueryGivesALevelOfTheView) {
  const auto size = [&](const api::SetTexture& set, const std::string& target, float level) {
    shade(*this, set,
          "IMM[0] FLT32 { 0.00392157, 0.0, 0.0, 0.0 }\nF2I TEMP[0], IN[0]\n"
          "TXQ TEMP[0], TEMP[0], SAMP[0], " +
              target + "\nI2F TEMP[0], TEMP[0]\nMUL OUT[0], TEMP[0], IMM[0].xxxx");
    row_of({{level}});
    return bytes(color);
  };
  const std::uint32_t volume = stack(Target::Texture3D, Format::R8, 40, 3, 21, 6);
  EXPECT_EQ(size({.resource = volume}, "3D", 0), (Bytes{40, 3, 21, 6}));
  EXPECT_EQ(size({.resource = volume, .first_level = 1}, "3D", 1), (Bytes{10, 1, 5, 5}));
  const std::uint32_t array = stack(Target::Texture2DArray, Format::Bc7, 20, 12, 9, 3);
  EXPECT_EQ(size({.resource = array, .first_layer = 2}, "2D_ARRAY", 2), (Bytes{5, 3, 7, 3}));
  EXPECT_EQ(size({.resource = buffer(Words(9)), .format = Format::Rg32Float}, "BUFFER", 0)[0], 4);
}

TEST_P(Gpu, EachComparisonOfEachDepthFormat) {
  // A reference is clamped to [0, 1] only for a depth in fixed point.
  for (const auto& [id, clamps] :
       {std::pair{texture(Format::Z16, 1, 1, Bytes{0xff, 0xff}), true},
        {texture(Format::Z24S8, 1, 1, Words{0x12ffffff}), true},
        {texture(Format::Z32Float, 1, 1, std::vector{1.0F}), false},
        {texture(Format::Z32FloatS8X24, 1, 1, std::vector{1.0F, 5.0F}), false}}) {
    resize(3, 8);
    std::string expected;
    for (int compare = 0; compare < 8; ++compare) {
      sample({.resource = id, .compare_enable = true, .compare = static_cast<Compare>(compare)},
             "SHADOW2D");
      for (int x = 0; x < 3; ++x) {
        rect(x, compare, x + 1, compare + 1, {0, 0, std::array{0.5F, 1.0F, 2.0F}[x]});
        expected += (compare >> (clamps ? std::min(x, 1) : x) & 1) != 0 ? 'W' : 'K';
      }
      expected += ' ';
    }
    EXPECT_EQ(picture() + ' ', expected);
  }
}

TEST_P(Gpu, PercentageCloserFilteringWeighsTheComparisonsInEachTarget) {
  const std::vector<std::uint16_t> depths = {0x2000, 0x6000, 0xa000, 0xe000};
  const auto lit = [&](std::uint32_t id, int layer, const char* target,
                       const std::vector<Vec4>& at) {
    upload(id, depths, 0, layer);
    api::SetTexture set = filtered(id);
    set.compare_enable = true;
    sample(set, target);
    return reds(*this, at);
  };
  // A quarter of the way along s and t, the four texels weigh 9, 3, 3 and 1 sixteenths.
  constexpr float kAt = 0.375F;
  EXPECT_EQ(lit(texture(Format::Z16, 2, 2), 0, "SHADOW2D",
                {{kAt, kAt, 0}, {kAt, kAt, 0.25F}, {kAt, kAt, 0.5F}, {kAt, kAt, 0.75F}}),
            (Values{255, 112, 64, 16}));
  EXPECT_EQ(lit(stack(Target::Texture2DArray, Format::Z16, 2, 2, 3), 2, "SHADOW2D_ARRAY",
                {{kAt, kAt, 2, 0.25F}, {kAt, kAt, 1, 0.25F}}),
            (Values{112, 0}));
  EXPECT_EQ(lit(stack(Target::Cube, Format::Z16, 2, 2, 6), 4, "SHADOWCUBE", {{-1, 1, 4, 0.5F}}),
            Values{64});
  EXPECT_EQ(lit(stack(Target::Texture1DArray, Format::Z16, 4, 1, 2), 1, "SHADOW1D_ARRAY",
                {{0.4375F, 1, 0.5F}}),
            Values{64});
}

TEST_P(Gpu, ShadowCubeTakesABiasBesideItsReference) {
  const std::uint32_t id = stack(Target::Cube, Format::Z16, 2, 2, 6, 2);
  upload_level(id, std::vector<std::uint16_t>(6, 0x8000), 1);
  run(api::SetTexture{.resource = id, .mip_filter = MipFilter::Nearest, .compare_enable = true});
  fragment_shader(R"(DCL IN[0], GENERIC[0], PERSPECTIVE
      DCL SAMP[0]
      DCL CONST[0]
      TXB2 OUT[0], IN[0], CONST[0], SAMP[0], SHADOWCUBE)");
  // A pixel is half a texel of face +Z wide. The rows have the references 0.25 and 0.75.
  const auto biased = [&](float bias) {
    resize(2, 2);
    set_constants(*this, {bias});
    gradient({0, 0, 1, 0}, {1, 0, 1, 1});
    return picture();
  };
  EXPECT_EQ(biased(1), "KK KK");
  EXPECT_EQ(biased(2), "WW KK");
}

TEST_P(Gpu, VolumeIsFilteredAndWrappedAlongItsDepthWhichHalves) {
  const std::uint32_t id = stack(Target::Texture3D, Format::R8, 2, 1, 4, 3);
  upload_level(id, Bytes{0, 8, 40, 48, 80, 88, 200, 208});
  upload_level(id, Bytes{100, 220}, 1);
  api::SetTexture set = filtered(id, Filter::Linear, MipFilter::Linear);
  sample(set, "3D", "TXL");
  EXPECT_EQ(reds(*this, {{0.5F, 0, 0.4375F, 0}, {0, 0, 0, 0}, {0, 0, 0.5F, 1}, {0, 0, 0.5F, 0.5F}}),
            (Values{54, 0, 160, 110}));
  set.wrap_r = Wrap::Repeat;
  run(set);
  EXPECT_EQ(reds(*this, {{0, 0, 0, 0}, {0, 0, -1.625F, 0}}), (Values{100, 40}));
  set.wrap_r = Wrap::ClampToBorder;
  set.border_color = {0.4F};
  run(set);
  EXPECT_EQ(reds(*this, {{0, 0, 0, 0}, {0, 0, 3, 0}}), (Values{51, 102}));
}

TEST_P(Gpu, DepthOfAVolumeCountsInItsLevelOfDetail) {
  const std::uint32_t id = stack(Target::Texture3D, Format::Rgba8, 1, 1, 4, 3);
  upload_level(id, texels("GG"), 1);
  resize(1, 1);
  sample(filtered(id, Filter::Nearest, MipFilter::Nearest), "3D");
  gradient({0, 0, 0}, {0, 0, 0.5F});
  EXPECT_EQ(picture(), "G");
}

TEST_P(Gpu, LayerIsRoundedAndClampedToTheViewsRange) {
  const std::uint32_t id = stack(Target::Texture2DArray, Format::Rgba8, 2, 2, 5, 2);
  upload_level(id, texels("RGBCM"), 1);
  api::SetTexture set = filtered(id, Filter::Linear, MipFilter::Nearest);
  const std::vector<Vec4> at = {
      {0, 0, -7, 1}, {0, 0, 0.49F, 1}, {0, 0, 0.51F, 1}, {0, 0, 2, 1}, {0, 0, 9, 1}};
  sample(set, "2D_ARRAY", "TXL");
  EXPECT_EQ(letters_at(*this, at), "RRGBM");
  set.first_layer = 1;
  set.last_layer = 2;
  run(set);
  EXPECT_EQ(letters_at(*this, at), "GGBBB");
  set.first_layer = 5;
  run(set);
  EXPECT_EQ(letters_at(*this, at), "KKKKK");

  const std::uint32_t rows = stack(Target::Texture1DArray, Format::Rgba8, 2, 1, 3);
  upload_level(rows, texels("RG BC MY"));
  sample(filtered(rows), "1D_ARRAY");
  EXPECT_EQ(letters_at(*this, {{0.25F, 0}, {0.75F, 1.4F}, {0.25F, 5}}), "RCM");
}

TEST_P(Gpu, BufferIsFetchedWithinTheViewsRange) {
  Words data(20000);
  std::ranges::copy(texels("RG"), &data[2]);
  std::ranges::copy(texels("BW"), &data[19003]);
  const std::uint32_t id = buffer(data);
  shade(*this,
        {.resource = id, .format = Format::Rgba8, .offset_bytes = 12, .size_bytes = 4 * 19001 + 3},
        "F2I TEMP[0], IN[0]\nTXF OUT[0], TEMP[0], SAMP[0], BUFFER");
  EXPECT_EQ(letters_at(*this, {{-1}, {0}, {19000}, {19001}}), ".GB.");
  resize(2, 1);
  rect(0, 0, 1, 1, {0});
  upload_box(id, {.x = 12, .width = 4}, texels("Y"));
  rect(1, 0, 2, 1, {0});
  EXPECT_EQ(picture(), "GY");
}

TEST_P(Gpu, SeamlessCubeBlendsTwoFacesAtEachEdgeAndThreeAtEachCorner) {
  // The faces of an axis have only its channel: 240 on the positive side, and 120 on the other.
  const std::uint32_t id = cube(2);
  for (int face = 0; face < 6; ++face)
    upload(id, Words(4, (240U >> face % 2) << face / 2 * 8), 0, face);
  std::vector<Vec4> directions;
  std::array<Values, 3> expected;
  for (int i = 0; i < 27; ++i) {
    const std::array<int, 3> sign = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    const int faces = std::abs(sign[0]) + std::abs(sign[1]) + std::abs(sign[2]);
    if (faces == 0) continue;
    directions.push_back({1.0F * sign[0], 1.0F * sign[1], 1.0F * sign[2]});
    for (int axis = 0; axis < 3; ++axis) {
      expected[axis].push_back(std::array{120, 0, 240}[sign[axis] + 1] / faces);
    }
  }
  api::SetTexture set = filtered(id);
  sample(set, "CUBE");
  row_of({{1, 0.99F, 0.99F}});
  EXPECT_EQ(words(color), Words{240});
  set.seamless_cube = true;
  run(set);
  row_of(directions);
  for (int axis = 0; axis < 3; ++axis) EXPECT_TRUE(within(1, channel(axis), expected[axis]));
}

TEST_P(Gpu, LastTexelOfEachLongestSideIsReached) {
  const auto last = [&](std::uint32_t id, const char* target, const Vec4& at) {
    const api::Box box = level_box(id);
    upload_box(id, {box.width - 1, box.height - 1, box.depth - 1}, Bytes{77});
    sample({.resource = id}, target);
    return reds(*this, {at})[0];
  };
  constexpr float kEnd = 8191.5F / 8192;
  EXPECT_EQ(last(texture(Format::R8, 8192, 9), "2D", {kEnd, kEnd}), 77);
  EXPECT_EQ(last(texture(Format::R8, 9, 8192), "2D", {kEnd, kEnd}), 77);
  EXPECT_EQ(last(stack(Target::Texture3D, Format::R8, 1, 1, 8192), "3D", {0, 0, kEnd}), 77);
  EXPECT_EQ(last(stack(Target::Texture2DArray, Format::R8, 1, 1, 8192), "2D_ARRAY", {0, 0, 8191}),
            77);
}

TEST_P(Gpu, NanInfiniteAndHugeCoordinatesStayInsideTheTexture) {
  const std::vector<float> odd = {NAN, INFINITY, -INFINITY, 3e38F, -1e20F, 0x1p31F, 0, 1e-40F};
  std::vector<Vec4> values;
  for (std::size_t i = 0; i < 64; ++i) {
    values.push_back({odd[i % 8], odd[i / 8], odd[(i + i / 8) % 8], odd[(3 * i + i / 8) % 8]});
  }
  for (const auto& [id, target] :
       {std::pair{texture(Format::Rgba8, 5, 3, 3), "2D"},
        {stack(Target::Texture3D, Format::Rgba8, 3, 2, 5, 3), "3D"},
        {stack(Target::Texture2DArray, Format::Rgba8, 5, 2, 3, 3), "2D_ARRAY"},
        {cube(5, 3), "CUBE"}}) {
    for (std::uint32_t level = 0; level < 3; ++level) {
      const api::Box box = level_box(id, level);
      upload_level(id, texels(std::string(box.width * box.height * box.depth, 'G')), level);
    }
    for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Cubic}) {
      api::SetTexture set = filtered(id, filter, MipFilter::Linear);
      set.wrap_s = Wrap::Repeat;
      set.wrap_r = Wrap::MirrorRepeat;
      set.seamless_cube = true;
      set.max_anisotropy = 4;
      shade(*this, set,
            std::string("TXD TEMP[0], IN[0], IN[0].wzyx, IN[0].ywxz, SAMP[0], ") + target +
                "\nTXB TEMP[0].zw, IN[0], SAMP[0], " + target + "\nMOV OUT[0], TEMP[0]");
      EXPECT_EQ(letters_at(*this, values), std::string(64, 'G')) << target;
    }
  }
  shade(*this, filtered(texture(Format::Rgba8, 3, 1, texels("RGB"))),
        "TEX OUT[0], IN[0], SAMP[0], 2D");
  EXPECT_EQ(letters_at(*this, {{-3e38F}, {-0x1p31F}, {0x1p31F}, {3e38F}}), "RRBB");
}

}  // namespace
}  // namespace rastrum::test
