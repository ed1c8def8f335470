// Tests, blending, masks and clears.
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::BlendEquation;
using api::BlendFactor;
using api::Compare;
using api::StencilOp;

constexpr api::SetBlend kOver{.enable = true,
                              .color_source = BlendFactor::SrcAlpha,
                              .color_destination = BlendFactor::InvSrcAlpha};

TEST_P(Gpu, WhiteOverWhiteStaysWhiteForEveryAlpha) {
  resize(256, 1);
  run(api::Clear{.color_targets = 1, .color_value = kWhite});
  run(kOver);
  fragment_shader("DCL IN[0], GENERIC[0], PERSPECTIVE\nMOV OUT[0], IN[0].wwwx");
  gradient({-0.5F / 255, 0, 0, 1}, {255.5F / 255, 0, 0, 1});
  Words expected;
  for (std::uint32_t alpha = 0; alpha < 256; ++alpha) expected.push_back(alpha << 24 | 0xffffff);
  EXPECT_EQ(words(color), expected);
}

TEST_P(Gpu, OverlappingTrianglesOfOneDrawBlendInOrder) {
  resize(2, 2);
  run(kOver);
  std::vector<Vertex> triangles;
  for (const Vec4& value : {Vec4{1, 0, 0, 0.8F}, {0, 1, 0, 0.75F}, {0, 0, 1, 0.2F}}) {
    triangles.insert(triangles.end(), {{at(0, 0), value}, {at(8, 0), value}, {at(0, 8), value}});
  }
  draw(Primitive::Triangles, triangles);
  // Red goes 204, 51, 41, and green 191, 153.
  EXPECT_EQ(words(color), Words(4, 0x33339929));
}

TEST_P(Gpu, EachBlendFactorAndEquation) {
  // The source is 0.6 with alpha 0.4, the target 0.2 with alpha 0.8, the constant 0.8 with 0.2.
  run(api::SetBlendColor{.color = {0.8F, 0.8F, 0.8F, 0.2F}});
  const auto blended = [&](const std::vector<api::SetBlend>& blends) {
    resize(blends.size(), 1);
    upload(color, Words(blends.size(), 0xcc333333));
    for (std::size_t x = 0; x < blends.size(); ++x) {
      run(blends[x]);
      rect(x, 0, x + 1, 1, {0.6F, 0.6F, 0.6F, 0.4F});
    }
    return channel(0);
  };
  using enum BlendFactor;
  std::vector<api::SetBlend> blends;
  for (const BlendFactor factor :
       {Zero, One, SrcColor, InvSrcColor, SrcAlpha, InvSrcAlpha, DstColor, InvDstColor, DstAlpha,
        InvDstAlpha, ConstColor, InvConstColor, ConstAlpha, InvConstAlpha, SrcAlphaSaturate}) {
    blends.push_back({.enable = true, .color_source = factor});
  }
  EXPECT_EQ(blended(blends),
            (Values{0, 153, 92, 61, 61, 92, 31, 122, 122, 31, 122, 31, 31, 122, 31}));
  blends.clear();
  for (const BlendEquation equation : api::wire::EnumValuesBlendEquation()) {
    blends.push_back({.enable = true, .color_equation = equation, .color_destination = DstAlpha});
  }
  EXPECT_EQ(blended(blends), (Values{194, 112, 0, 51, 153}));
}

TEST_P(Gpu, TargetWithoutAlphaBlendsAsOpaque) {
  resize(1, 1, Format::Bgrx8);
  run(api::SetBlend{.enable = true, .color_source = BlendFactor::DstAlpha});
  fill({1, 0.2F, 0, 0});
  EXPECT_EQ(driver.frame({.resource = color}).rgba, (Bytes{255, 51, 0, 255}));
}

TEST_P(Gpu, AlphaAndLuminanceTargetsBlend) {
  using enum BlendFactor;
  resize(1, 1, Format::A8);
  upload(color, Bytes{51});
  run(api::SetBlend{.enable = true, .alpha_source = InvDstAlpha, .alpha_destination = One});
  fill({1, 1, 1, 0.25F});
  EXPECT_EQ(bytes(color), Bytes{102});
  resize(1, 1, Format::L8A8);
  upload(color, Bytes{255, 255});
  run(api::SetBlend{.enable = true,
                    .color_source = SrcAlpha,
                    .color_destination = InvSrcAlpha,
                    .alpha_source = SrcAlpha,
                    .alpha_destination = InvSrcAlpha});
  fill({0, 1, 1, 0.2F});
  EXPECT_EQ(bytes(color), (Bytes{204, 214}));
}

TEST_P(Gpu, EachTargetFormatStoresItsChannels) {
  struct Case {
    Format format;
    Bytes stored;
    Bytes shown;
  };
  using enum Format;
  const Vec4 value = {1, 1 / 3.0F, 0, 0.8F};
  for (const Case& one : std::vector<Case>{{Rgba8, {255, 85, 0, 204}, {255, 85, 0, 204}},
                                           {Bgra8, {0, 85, 255, 204}, {255, 85, 0, 204}},
                                           {B5G6R5, {0xa0, 0xfa}, {255, 85, 0, 255}},
                                           {Bgra4, {0x50, 0xcf}, {255, 85, 0, 204}},
                                           {Bgr5A1, {0x40, 0xfd}, {255, 82, 0, 255}},
                                           {R8, {255}, {255, 0, 0, 255}},
                                           {Rg8, {255, 85}, {255, 85, 0, 255}},
                                           {L8, {255}, {255, 255, 255, 255}},
                                           {A8, {204}, {0, 0, 0, 204}},
                                           {L8A8, {255, 204}, {255, 255, 255, 204}}}) {
    SCOPED_TRACE(api::wire::EnumNameFormat(one.format));
    resize(1, 1, one.format);
    run(api::Clear{.color_targets = 1, .color_value = value});
    EXPECT_EQ(bytes(color), one.stored);
    EXPECT_EQ(driver.frame({.resource = color}).rgba, one.shown);
    resize(1, 1, one.format);
    fill(value);
    EXPECT_EQ(bytes(color), one.stored);
  }
}

TEST_P(Gpu, EachComparisonInTheDepthAlphaAndStencilTests) {
  // A row for each comparison. The incoming value is less, equal, then greater.
  const auto table = [&](auto set_test) {
    resize(3, 8);
    run(api::Clear{.depth = true, .stencil = true, .depth_value = 0.5, .stencil_value = 0xf2});
    for (int y = 0; y < 8; ++y) {
      for (int x = 0; x < 3; ++x) {
        set_test(static_cast<Compare>(y), static_cast<std::uint8_t>(x + 1));
        const float quarters = 0.25F * (x + 1);
        rect(x, y, x + 1, y + 1, {1, 0, 0, quarters}, quarters);
      }
    }
    set_test(Compare::Always, 0);
    std::string passed;
    for (const int red : channel(0)) passed += red == 0 ? '.' : 'x';
    return passed;
  };
  const std::string expected = "...x...x.xx...xx.x.xxxxx";
  EXPECT_EQ(table([&](Compare compare, std::uint8_t) {
              run(api::SetDepthTest{.enable = true, .compare = compare});
            }),
            expected);
  EXPECT_EQ(table([&](Compare compare, std::uint8_t) {
              run(api::SetAlphaTest{.enable = true, .compare = compare, .reference = 0.5F});
            }),
            expected);
  EXPECT_EQ(table([&](Compare compare, std::uint8_t reference) {
              run(api::SetStencilTest{
                  .enable = true, .compare = compare, .reference = reference, .value_mask = 0x0f});
            }),
            expected);
}

TEST_P(Gpu, EachStencilOperation) {
  resize(3, 8);
  Words start;
  for (int y = 0; y < 8; ++y) start.insert(start.end(), {0, 5U << 24, 255U << 24});
  upload(depth, start);
  for (int y = 0; y < 8; ++y) {
    run(api::SetStencilTest{.enable = true, .reference = 9, .pass = static_cast<StencilOp>(y)});
    rect(0, y, 3, y + 1, kRed);
  }
  Values stencils;
  for (const std::uint32_t word : words(depth)) stencils.push_back(word >> 24);
  EXPECT_EQ(stencils, (Values{0, 5, 255, 0, 0, 0, 9,   9, 9,   1,   6,   255,
                              0, 4, 254, 1, 6, 0, 255, 4, 254, 255, 250, 0}));
}

TEST_P(Gpu, StencilFollowsTheFaceAndTheTestThatFailed) {
  resize(3, 1);
  run(api::Clear{.stencil = true, .stencil_value = 5});
  run(api::SetDepthTest{.enable = true});
  run(api::SetStencilTest{.enable = true, .depth_fail = StencilOp::Increment});
  run(api::SetStencilTest{.face = api::Face::Back,
                          .enable = true,
                          .compare = Compare::Never,
                          .fail = StencilOp::Decrement});
  rect(0, 0, 1, 1, kRed);
  rect(2, 0, 1, 1, kRed);
  draw(Primitive::Points, {{at(2.5F, 0.5F), kRed}});
  EXPECT_EQ(words(depth), (Words{6U << 24, 4U << 24, 6U << 24}));
  EXPECT_EQ(picture(), "...");
}

// Mesa sends such a clear as this draw.
TEST_P(Gpu, ClearUnderScissorAndMasksChangesOnlyTheEnabledBits) {
  resize(2, 1);
  upload(color, Words(2, 0x44332211));
  upload(depth, Words(2, 0xa5123456));
  run(api::SetRasterizer{.scissor = true});
  run(api::SetScissor{.rect = {1, 0, 2, 1}});
  run(api::SetBlend{.write_mask = 0b0101});
  run(api::SetStencilTest{
      .enable = true, .reference = 0x3c, .write_mask = 0x0f, .pass = StencilOp::Replace});
  fill(kWhite);
  EXPECT_EQ(words(color), (Words{0x44332211, 0x44ff22ff}));
  EXPECT_EQ(words(depth), (Words{0xa5123456, 0xac123456}));
}

TEST_P(Gpu, ClearCoversWholeTargetsAndOnlyTheNamedParts) {
  resize(2, 1);
  depth = texture(Format::Z24S8, 3, 1, Words(3, 0xa5123456));
  run(api::SetDepthTarget{.resource = depth});
  run(api::SetRasterizer{.scissor = true});
  run(api::SetBlend{.write_mask = 0});
  run(api::Clear{.color_targets = 1, .stencil = true, .color_value = kBlue, .stencil_value = 3});
  EXPECT_EQ(words(depth), Words(3, 0x03123456));
  run(api::Clear{.depth = true});
  EXPECT_EQ(words(depth), Words(3, 0x03ffffff));
  EXPECT_EQ(picture(), "BB");
}

TEST_P(Gpu, DrawsWithOneTargetMissing) {
  resize(2, 1, Format::Rgba8, Format::Z24X8);
  run(api::SetDepthTest{.enable = true, .compare = Compare::Greater});
  // Without stencil bits or a depth target, the tests pass.
  run(api::SetStencilTest{.enable = true, .compare = Compare::Never});
  run(api::SetColorTarget{});
  rect(0, 0, 1, 1, kRed, 1);
  run(api::SetColorTarget{.resource = color});
  run(api::SetDepthTarget{});
  rect(1, 0, 2, 1, kGreen, 0);
  EXPECT_EQ(words(depth), (Words{0xffffff, 0}));
  EXPECT_EQ(picture(), ".G");
}

}  // namespace
}  // namespace rastrum::test
