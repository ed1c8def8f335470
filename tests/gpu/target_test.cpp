// Several targets, their formats and their samples, through the whole GPU.
#include <fmt/core.h>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using api::BlendFactor;

TEST_P(Gpu, EachTargetHasItsOwnFormatBlendAndMask) {
  resize(1, 1);
  using enum Format;
  std::vector<std::uint32_t> ids;
  std::string text = "DCL IN[0], GENERIC[0], CONSTANT\nDCL OUT[7], COLOR[7]\n";
  for (int slot = 1; slot < 7; ++slot) text += fmt::format("DCL OUT[{0}], COLOR[{0}]\n", slot);
  for (int slot = 0; slot < 7; ++slot) text += fmt::format("MOV OUT[{}], IN[0]\n", slot);
  fragment_shader(text + "F2I OUT[7], IN[0].wwww");
  for (const Format format :
       {Rgba8, Rgba8, Rgba8Srgb, Rgba8Snorm, Rg16Float, R32Float, Rgb10A2, Rgba8Sint}) {
    const auto slot = static_cast<std::uint32_t>(ids.size());
    ids.push_back(texture(format, 1, 1));
    run(api::SetColorTarget{.slot = slot, .resource = ids.back()});
  }
  run(api::SetBlend{.slot = 1, .write_mask = 0b0100});
  run(api::SetBlend{.slot = 5, .enable = true, .color_destination = BlendFactor::One});
  for (int i = 0; i < 2; ++i) fill({0.2F, -1, 1, 300});
  Words found;
  for (const std::uint32_t id : ids) found.push_back(words(id)[0]);
  // 0.2 is 51 of 255, 124 in sRGB, 25 of 127, the half 0x3266 and 205 of 1023; twice it is 0.4.
  EXPECT_EQ(found, (Words{0xffff0033, 0x00ff0000, 0xffff007c, 0x7f7f8119, 0xbc003266, 0x3ecccccd,
                          0xfff000cd, 0x7f7f7f7f}));
}

TEST_P(Gpu, LogicOpAndSecondSource) {
  resize(2, 1);
  upload(color, texels("YY"));
  run(api::SetBlend{.logic_op_enable = true, .logic_op = api::LogicOp::Xor});
  rect(0, 0, 1, 1, {0, 1, 1, 0});
  fragment_shader(
      "DCL IN[0], GENERIC[0], CONSTANT\nDCL OUT[1], COLOR[1]\nMOV OUT[0], IN[0]\nMOV OUT[1], "
      "IN[0].yzxw");
  run(api::SetBlend{.enable = true, .color_destination = BlendFactor::Src1Color});
  rect(1, 0, 2, 1, kBlue);
  EXPECT_EQ(picture(), "MC");
}

TEST_P(Gpu, ResolveGivesTheShareOfSamplesThatPassedCoverageMaskAndDepth) {
  for (const std::uint32_t samples : {2, 4, 8}) {
    resize_planes(4, 1, samples);
    run(api::SetRasterizer{.multisample = true});
    run(api::SetMultisample{});
    run(api::SetDepthTest{.enable = true});
    run(api::Clear{.color_targets = 1, .depth = true});
    // Each standard pattern has half of its samples in the left half of the pixel.
    rect(0, 0, 1.5F, 1, {0.8F, 0, 0, 1}, 0.25F);
    rect(1, 0, 3, 1, {0.4F, 0, 0, 1}, 0.5F);
    run(api::SetMultisample{.sample_mask = 0x55});
    rect(3, 0, 4, 1, {0.8F, 0, 0, 1});
    const std::uint32_t source = std::exchange(color, texture(Format::Rgba8, 4, 1));
    run(api::Blit{.source = source,
                  .source_box = {.width = 4},
                  .destination = color,
                  .destination_box = {.width = 4}});
    EXPECT_EQ(channel(0), (Values{204, 153, 102, 102})) << samples;
  }
}

TEST_P(Gpu, ShaderFetchesOneSampleOfOneLayer) {
  resize_planes(1, 1, 4, 2);
  const std::uint32_t planes = color;
  upload_level(planes, texels("KRGB YMCW"));
  run(api::SetTexture{.resource = planes});
  fragment_shader(
      "DCL IN[0], GENERIC[0], CONSTANT\nDCL SAMP[0]\nDCL TEMP[0]\nF2I TEMP[0], IN[0]\nTXF OUT[0], "
      "TEMP[0], SAMP[0], 2D_ARRAY_MSAA");
  row_of({{0, 0, 0, 1}, {0, 0, 1, 0}, {0, 0, 1, 2}});
  EXPECT_EQ(picture(), "RYC");
}

TEST_P(Gpu, FloatDepthKeepsEveryBitAndItsStencilCanBeBlitted) {
  resize(2, 1, Format::Rgba8, Format::Z32FloatS8X24);
  run(api::Clear{.depth = true, .stencil = true, .depth_value = 0.75, .stencil_value = 9});
  run(api::SetDepthTest{.enable = true});
  rect(0, 0, 1, 1, kRed, 0.375F);
  EXPECT_EQ(words(depth), (Words{0x3ec00000, 9, 0x3f400000, 9}));
  const std::uint32_t other = texture(Format::Z24S8, 2, 1);
  run(api::Blit{.source = depth,
                .source_box = {.width = 2},
                .destination = other,
                .destination_box = {.width = 2},
                .stencil = true});
  EXPECT_EQ(words(other), Words(2, 0x09000000));
}

TEST_P(Gpu, FramesPictureIsConvertedFromSamplesFloatsAndIntegers) {
  resize_planes(1, 1, 2);
  upload_level(color, Words{0xff0000c8, 0xff006400});
  EXPECT_EQ(driver.frame({.resource = color}).rgba, (Bytes{100, 50, 0, 255}));
  const std::uint32_t floats = texture(Format::Rg32Float, 1, 1, std::vector{0.2F, 7.0F});
  EXPECT_EQ(driver.frame({.resource = floats}).rgba, (Bytes{51, 255, 0, 255}));
  const std::uint32_t integers = texture(Format::Rg32Sint, 1, 1, std::vector{77, -5});
  EXPECT_EQ(driver.frame({.resource = integers, .opaque = true}).rgba, (Bytes{77, 0, 0, 255}));
}

}  // namespace
}  // namespace rastrum::test
