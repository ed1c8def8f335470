// Sampling.
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::Filter;
using api::MipFilter;
using api::Wrap;

/// 8×8 red, 4×4 green, 2×2 blue and 1×1 white.
std::uint32_t colored_levels(Scene& scene) {
  const std::uint32_t id = scene.texture(Format::Rgba8, 8, 8, 4);
  for (int level = 0; level < 4; ++level) {
    scene.upload(id, texels(std::string(64 >> 2 * level, "RGBW"[level])), level);
  }
  return id;
}

/// The first row of a 4×4 block.
Words first_row(Scene& scene, Format format, const Bytes& block) {
  scene.resize(4, 1);
  scene.sample({.resource = scene.texture(format, 4, 4, block)});
  scene.gradient({0, 0.125F}, {1, 0.125F});
  return scene.words(scene.color);
}

TEST_P(Gpu, TextureOfOddSizeArrivesTexelForTexel) {
  resize(5, 3);
  sample({.slot = 15, .resource = texture(Format::Rgba8, 5, 3, texels("RGBCM YKW.R GGBBW"))});
  gradient();
  EXPECT_EQ(picture(), "RGBCM YKW.R GGBBW");
}

TEST_P(Gpu, MagnificationUsesTheBaseLevelAndItsOwnFilter) {
  resize(4, 1);
  const std::uint32_t id = texture(Format::Rgba8, 2, 1, 2);
  upload(id, texels("KR"));
  upload(id, texels("G"), 1);
  sample({.resource = id,
          .wrap_s = Wrap::ClampToEdge,
          .mag_filter = Filter::Linear,
          .mip_filter = MipFilter::Linear});
  gradient();
  EXPECT_EQ(words(color), (Words{0xff000000, 0xff000040, 0xff0000bf, 0xff0000ff}));
}

TEST_P(Gpu, LevelFollowsScaleBiasAndClamps) {
  const std::uint32_t id = colored_levels(*this);
  const auto at_scale = [&](float texels_a_pixel, api::SetTexture set, const char* opcode = "TEX",
                            float w = 0) {
    resize(1, 1);
    set.resource = id;
    sample(set, "2D", opcode);
    gradient({0, 0, 0, w}, {texels_a_pixel / 8, texels_a_pixel / 8, 0, w});
    return picture();
  };
  constexpr auto kNearest = MipFilter::Nearest;
  EXPECT_EQ(at_scale(1, {.mip_filter = kNearest}), "R");
  EXPECT_EQ(at_scale(2, {.mip_filter = kNearest}), "G");
  EXPECT_EQ(at_scale(4, {.mip_filter = kNearest}), "B");
  EXPECT_EQ(at_scale(99, {.mip_filter = kNearest}), "W");
  EXPECT_EQ(at_scale(4, {}), "R");
  EXPECT_EQ(at_scale(4, {.mip_filter = kNearest, .lod_bias = -1}), "G");
  EXPECT_EQ(at_scale(1, {.mip_filter = kNearest, .min_lod = 2}), "B");
  EXPECT_EQ(at_scale(8, {.mip_filter = kNearest, .max_lod = 1}), "G");
  EXPECT_EQ(at_scale(4, {.first_level = 1, .mip_filter = kNearest}), "B");
  EXPECT_EQ(at_scale(8, {.last_level = 1, .mip_filter = kNearest}), "G");
  EXPECT_EQ(at_scale(2, {.mip_filter = kNearest}, "TXB", 1), "B");
  EXPECT_EQ(at_scale(8, {.mip_filter = kNearest}, "TXL", 1), "G");
  EXPECT_EQ(at_scale(8, {.mip_filter = kNearest}, "TXP", 2), "B");
  at_scale(2, {.mip_filter = MipFilter::Linear, .lod_bias = 0.25F});
  EXPECT_EQ(words(color), Words{0xff40bf00});
}

TEST_P(Gpu, DiscardedNeighboursStillGiveTheLevel) {
  resize(2, 2);
  run(api::SetTexture{.resource = colored_levels(*this), .mip_filter = MipFilter::Nearest});
  fragment_shader(R"(DCL IN[0], GENERIC[0], PERSPECTIVE
      DCL SAMP[0]
      DCL TEMP[0]
      KILL_IF IN[0].xyxy
      ADD TEMP[0], IN[0], IN[0]
      TEX OUT[0], TEMP[0], SAMP[0], 2D)");
  gradient({-0.25F, -0.25F}, {0.25F, 0.25F});
  EXPECT_EQ(picture(), ".. .B");
}

TEST_P(Gpu, EachWrapMode) {
  const std::uint32_t id = texture(Format::Rgba8, 3, 1, texels("RGB"));
  const auto wrapped = [&](Wrap wrap, Filter filter = Filter::Nearest) {
    resize(9, 1);
    sample({.resource = id,
            .wrap_s = wrap,
            .min_filter = filter,
            .mag_filter = filter,
            .border_color = {9, 1, 1, 1}});
    gradient({-1, 0.5F}, {2, 0.5F});
    return picture();
  };
  EXPECT_EQ(wrapped(Wrap::Repeat), "RGBRGBRGB");
  EXPECT_EQ(wrapped(Wrap::MirrorRepeat), "BGRRGBBGR");
  EXPECT_EQ(wrapped(Wrap::ClampToEdge), "RRRRGBBBB");
  EXPECT_EQ(wrapped(Wrap::ClampToBorder), "WWWRGBWWW");
  EXPECT_EQ(wrapped(Wrap::Clamp), "RRRRGBBBB");
  wrapped(Wrap::Clamp, Filter::Linear);
  EXPECT_TRUE(within(1, channel(1), {128, 128, 128, 0, 255, 0, 128, 128, 128}));
}

TEST_P(Gpu, RectanglesCountTexelsAnd1DTexturesHaveNoBorderRows) {
  resize(2, 1);
  const std::uint32_t id = texture(Format::Rgba8, 3, 1, texels("RGB"));
  sample({.resource = id, .wrap_s = Wrap::ClampToEdge, .wrap_t = Wrap::ClampToEdge}, "RECT");
  gradient({1, 0}, {3, 1});
  EXPECT_EQ(picture(), "GB");
  sample({.resource = id,
          .wrap_t = Wrap::ClampToBorder,
          .min_filter = Filter::Linear,
          .mag_filter = Filter::Linear},
         "1D");
  gradient({0, 7}, {2 / 3.0F, 9});
  EXPECT_EQ(picture(), "RG");
}

TEST_P(Gpu, EachFormatFillsItsChannelsAndItsBorder) {
  struct Case {
    Format format;
    Bytes data;
    std::uint32_t texel;
    std::uint32_t border;
  };
  using enum Format;
  for (const Case& one : std::vector<Case>{
           {Rgba8, {1, 2, 3, 4}, 0x04030201, 0xcc996633},
           {Rgbx8, {1, 2, 3, 4}, 0xff030201, 0xff996633},
           {Bgra8, {1, 2, 3, 4}, 0x04010203, 0xcc996633},
           {Bgrx8, {1, 2, 3, 4}, 0xff010203, 0xff996633},
           {B5G6R5, {0xa0, 0xfa}, 0xff0055ff, 0xff996633},
           {Bgra4, {0x21, 0x43}, 0x44112233, 0xcc996633},
           {Bgr5A1, {0x1f, 0x40}, 0x00ff0084, 0xcc996633},
           {L8, {7}, 0xff070707, 0xff333333},
           {A8, {7}, 0x07000000, 0xcc000000},
           {L8A8, {7, 9}, 0x09070707, 0xcc333333},
           {R8, {7}, 0xff000007, 0xff000033},
           {Rg8, {7, 9}, 0xff000907, 0xff006633},
           {Z16, {0x66, 0x66}, 0xff666666, 0xff333333},
           {Z24S8, {0x66, 0x66, 0x66, 0x12}, 0xff666666, 0xff333333},
           // ((188 / 255 + 0.055) / 1.055)^2.4 is 128.2 / 255.
           {Rgba8Srgb, {188, 0, 255, 188}, 0xbcff0080, 0xcc996633},
       }) {
    resize(2, 1);
    sample({.resource = texture(one.format, 1, 1, one.data),
            .wrap_s = Wrap::ClampToBorder,
            .border_color = {0.2F, 0.4F, 0.6F, 0.8F}});
    gradient({0, 0}, {2, 1});
    EXPECT_EQ(words(color), (Words{one.texel, one.border}))
        << api::wire::EnumNameFormat(one.format);
  }
}

TEST_P(Gpu, ViewSwizzleFollowsTheFormats) {
  using enum api::Swizzle;
  resize(1, 1);
  sample({.resource = texture(Format::L8A8, 1, 1, Bytes{7, 9}),
          .swizzle_r = A,
          .swizzle_g = One,
          .swizzle_b = Zero,
          .swizzle_a = G});
  gradient();
  EXPECT_EQ(words(color), Words{0x0700ff09});
}

TEST_P(Gpu, UnboundAndIncompleteTexturesAreOpaqueBlack) {
  resize(3, 1);
  const std::uint32_t id = texture(Format::Rgba8, 1, 1, texels("R"));
  sample({});
  rect(0, 0, 1, 1, kWhite);
  sample({.resource = id, .first_level = 1});
  rect(1, 0, 2, 1, kWhite);
  sample({.resource = id}, "CUBE");
  rect(2, 0, 3, 1, kWhite);
  EXPECT_EQ(picture(), "KKK");
}

TEST_P(Gpu, CubeFacesAndTheirOrientation) {
  // Each face has one texel that is not black, at s = 0.75 and t = 0.25.
  const std::uint32_t id = cube(4, 2);
  for (int face = 0; face < 6; ++face) {
    upload(id, texels(std::string{'K', "RGBCMY"[face], 'K', 'K'}), 1, face);
  }
  resize(6, 1);
  sample({.resource = id, .first_level = 1}, "CUBE");
  // OpenGL 2.1, table 3.19, solved for sc = 1, tc = -1 and |ma| = 2.
  float x = 0;
  for (const Vec4& direction :
       {Vec4{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}}) {
    rect(x, 0, x + 1, 1, direction);
    ++x;
  }
  EXPECT_EQ(picture(), "RGBCMY");
}

TEST_P(Gpu, Bc1WithTheSmallerColourFirstHasAMidpointAndBlack) {
  const Bytes block = {0x00, 0x00, 0xff, 0xff, 0xe4, 0, 0, 0};
  first_row(*this, Format::Bc1Rgb, block);
  EXPECT_TRUE(within(1, channel(0), {0, 255, 128, 0}));
  EXPECT_EQ(channel(3), (Values{255, 255, 255, 255}));
  first_row(*this, Format::Bc1Rgba, block);
  EXPECT_TRUE(within(1, channel(0), {0, 255, 128, 0}));
  EXPECT_EQ(channel(3), (Values{255, 255, 255, 0}));
}

TEST_P(Gpu, Bc2AndBc3AlwaysHaveFourColours) {
  EXPECT_EQ(first_row(*this, Format::Bc2,
                      {0x10, 0xf2, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0xe4, 0, 0, 0}),
            (Words{0x00000000, 0x11ffffff, 0x22555555, 0xffaaaaaa}));
  // Alphas from 70 to 0 in sevenths, with the indices 0, 1, 2 and 7.
  EXPECT_EQ(first_row(*this, Format::Bc3,
                      {70, 0, 0x88, 0x0e, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0xe4, 0, 0, 0}),
            (Words{0x46000000, 0x00ffffff, 0x3c555555, 0x0aaaaaaa}));
}

TEST_P(Gpu, Etc1AddsItsModifiersToEachHalf) {
  // Individual mode: 0x44 with table 0 at the left, 0x88 with table 1 at the right. The four
  // columns have the indices 0 to 3, which give +2, +8, -5 and -17.
  first_row(*this, Format::Etc1, {0x48, 0x48, 0x48, 0x04, 0x11, 0x00, 0x10, 0x10});
  EXPECT_EQ(channel(1), (Values{70, 76, 131, 119}));
}

TEST_P(Gpu, CompressedLevelsSmallerThanABlockTakeAWholeOne) {
  const std::uint32_t id = texture(Format::Bc1Rgb, 1920, 1080, 11);
  // Level 9 is 3×2 and level 10 is 1×1.
  upload(id, Words{0xf800, 0}, 9);
  upload(id, Words{0x07e0, 0}, 10);
  resize(2, 1);
  sample({.resource = id, .mip_filter = MipFilter::Nearest}, "2D", "TXL");
  rect(0, 0, 1, 1, {0.9F, 0.9F, 0, 9});
  rect(1, 0, 2, 1, {0.9F, 0.9F, 0, 10});
  EXPECT_EQ(picture(), "RG");
}

TEST_P(Gpu, OneFetchGivesTheCoordinateOfTheNext) {
  resize(2, 1);
  run(api::SetTexture{.slot = 2, .resource = texture(Format::L8, 2, 1, Bytes{200, 20})});
  run(api::SetTexture{.slot = 5, .resource = texture(Format::Rgba8, 2, 1, texels("RG"))});
  fragment_shader(R"(DCL IN[0], GENERIC[0], PERSPECTIVE
      DCL SAMP[2]
      DCL SAMP[5]
      DCL TEMP[0]
      TEX TEMP[0], IN[0], SAMP[2], 2D
      TEX OUT[0], TEMP[0], SAMP[5], 2D)");
  gradient();
  EXPECT_EQ(picture(), "GR");
}

}  // namespace
}  // namespace rastrum::test
