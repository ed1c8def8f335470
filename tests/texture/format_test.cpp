// What each format decodes to.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using testing::ElementsAre;

Painter solid(std::uint64_t low, std::uint64_t high = 0) {
  return [=](const Element&) { return ElementBits{low, high}; };
}

Color color_of(Format format, std::uint64_t bits) {
  Scene scene;
  return scene.sample(scene.paint(format, 1, 1, solid(bits)), quad_at(0, 0));
}

TEST(TextureFormat, ChannelsStartAtTheLowestBit) {
  const auto byte = [](int n) { return n / 255.0F; };
  EXPECT_THAT(color_of(Format::kNone, 1), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(color_of(Format::kR8, 1), ElementsAre(byte(1), 0, 0, 1));
  EXPECT_THAT(color_of(Format::kR8g8, 0x0201), ElementsAre(byte(1), byte(2), 0, 1));
  EXPECT_THAT(color_of(Format::kR8g8b8a8, 0x04030201),
              ElementsAre(byte(1), byte(2), byte(3), byte(4)));
  EXPECT_THAT(color_of(Format::kB8g8r8a8, 0x04030201),
              ElementsAre(byte(3), byte(2), byte(1), byte(4)));
  EXPECT_THAT(color_of(Format::kB5g6r5, 0x1841), ElementsAre(3 / 31.0F, 2 / 63.0F, 1 / 31.0F, 1));
  EXPECT_THAT(color_of(Format::kB5g5r5a1, 0x8c41), ElementsAre(3 / 31.0F, 2 / 31.0F, 1 / 31.0F, 1));
  EXPECT_EQ(color_of(Format::kB5g5r5a1, 0x7fff)[3], 0);
  EXPECT_THAT(color_of(Format::kB4g4r4a4, 0x4321),
              ElementsAre(3 / 15.0F, 2 / 15.0F, 1 / 15.0F, 4 / 15.0F));
  EXPECT_THAT(color_of(Format::kZ16, 0x1234), ElementsAre(0x1234 / 65535.0F, 0, 0, 1));
  EXPECT_THAT(color_of(Format::kZ24s8, 0x55ffffff), ElementsAre(1, 0, 0, 1));
}

TEST(TextureFormat, NearestAndBlendsOfEqualTexelsAreExactInEveryWidth) {
  struct Field {
    Format format;
    unsigned channel, shift, bits;
  };
  for (const Field field : {Field{Format::kB5g5r5a1, 3, 15, 1}, Field{Format::kB4g4r4a4, 2, 0, 4},
                            Field{Format::kB5g6r5, 2, 0, 5}, Field{Format::kB5g6r5, 1, 5, 6},
                            Field{Format::kR8, 0, 0, 8}, Field{Format::kZ16, 0, 0, 16},
                            Field{Format::kZ24s8, 0, 0, 24}}) {
    const std::uint32_t largest = (1U << field.bits) - 1;
    const auto value = [&](std::uint32_t row) {
      return (row * 0x9e3779b1 >> (row / 256 * 5)) & largest;
    };
    Scene scene;
    const arch::Sampler sampler = scene.paint(field.format, 3, 1024, [&](const Element& at) {
      return ElementBits{value(at.y) << field.shift};
    });
    std::vector<arch::SampleQuad> quads(1024);
    for (int row = 0; row < 1024; ++row) quads[row] = quad_at(row * 0.137F, (row + 0.5F) / 1024);
    scene.draw(sampler, quads);
    scene.draw(linear(sampler), quads);
    const Sampled sampled = scene.check();
    for (int i = 0; i < 2048; ++i) {
      ASSERT_EQ(sampled.color(i)[field.channel], static_cast<float>(value(i % 1024)) / largest)
          << field.bits << " bits, quad " << i;
    }
  }
}

TEST(TextureFormat, SrgbBecomesLinearBeforeFiltering) {
  Scene scene;
  arch::Sampler sampler = linear(scene.paint(
      Format::kR8g8b8a8, 256, 1, [](const Element& at) { return ElementBits{at.x * 0x01010101}; }));
  sampler.srgb = true;
  std::vector<arch::SampleQuad> quads(257, quad_at(0, 0));
  for (int code = 0; code < 256; ++code) quads[code] = quad_at((code + 0.5F) / 256, 0);
  scene.draw(sampler, quads);
  const Sampled sampled = scene.check();
  EXPECT_NEAR(sampled.color(10)[0], 0.0030353, 1e-5);
  EXPECT_NEAR(sampled.color(128)[1], 0.2158605, 1e-5);
  EXPECT_EQ(sampled.color(128)[3], 128 / 255.0F);
  EXPECT_THAT(sampled.color(256), ElementsAre(0.5, 0.5, 0.5, 0.5));  // Between black and white.
}

/// Level 0, row by row, at 8 bits a channel.
std::vector<int> decoded(Format format, int width, int height, const Painter& painter) {
  Scene scene;
  std::vector<arch::SampleQuad> quads(width * height);
  for (int i = 0; i < width * height; ++i) {
    const auto [y, x] = std::div(i, width);
    quads[i] = quad_at((x + 0.5F) / width, (y + 0.5F) / height);
  }
  scene.draw(scene.paint(format, width, height, painter), quads);
  const Sampled sampled = scene.check();
  std::vector<int> bytes;
  for (std::size_t i = 0; i < quads.size(); ++i) {
    for (const float channel : sampled.color(i)) bytes.push_back(std::lround(channel * 255));
  }
  return bytes;
}

std::vector<int> first_row(Format format, const Painter& block, int channel) {
  const std::vector<int> bytes = decoded(format, 4, 1, block);
  return {bytes[channel], bytes[4 + channel], bytes[8 + channel], bytes[12 + channel]};
}

constexpr std::uint64_t kBlackWhiteAndEachCode = 0xe4'ffff'0000;

TEST(TextureFormat, Bc1WithRisingEndsHasAMidpointAndBlack) {
  const Painter block = solid(kBlackWhiteAndEachCode);
  EXPECT_THAT(first_row(Format::kBc1Rgba, block, 0), ElementsAre(0, 255, 127, 0));
  EXPECT_THAT(first_row(Format::kBc1Rgba, block, 3), ElementsAre(255, 255, 255, 0));
  EXPECT_THAT(first_row(Format::kBc1Rgb, block, 3), ElementsAre(255, 255, 255, 255));
}

TEST(TextureFormat, Bc2AndBc3AlwaysHaveFourColors) {
  for (const Format format : {Format::kBc2, Format::kBc3}) {
    EXPECT_THAT(first_row(format, solid(0, kBlackWhiteAndEachCode), 1),
                ElementsAre(0, 255, 85, 170));
  }
}

TEST(TextureFormat, Bc3AlphaHasTwoRamps) {
  constexpr std::uint64_t kCodes = 07621 << 16;
  EXPECT_THAT(first_row(Format::kBc3, solid(kCodes | 70 << 8 | 140), 3),
              ElementsAre(70, 130, 90, 80));
  EXPECT_THAT(first_row(Format::kBc3, solid(kCodes | 140 << 8 | 70), 3),
              ElementsAre(140, 84, 0, 255));
}

TEST(TextureFormat, Etc1AddsItsModifiersAndSaturates) {
  // Reds of 0x88 and 0xff, tables 0 and 7, and codes 0 to 3 along the first row.
  EXPECT_THAT(first_row(Format::kEtc1, solid(0x1010'0011'1c00008f), 0),
              ElementsAre(138, 144, 208, 72));
}

/// A million blocks of each format, one texel of each, through the cache and the filter.
TEST(FullTextureFormat, LevelsAgreeOnRandomBlocksUnderStalls) {
  constexpr int kSideBlocks = 1024;
  std::mt19937_64 random(1);
  const auto centre = [&](int block) {
    return (static_cast<float>(4 * block + random() % 4) + 0.5F) / (4 * kSideBlocks);
  };
  std::vector<arch::SampleQuad> quads(kSideBlocks * kSideBlocks / 4, quad_at(0, 0));
  for (int block = 0; block < kSideBlocks * kSideBlocks; ++block) {
    quads[block / 4].coordinate[0][block % 4] = centre(block % kSideBlocks);
    quads[block / 4].coordinate[1][block % 4] = centre(block / kSideBlocks);
  }
  const auto compare = [&](Format format, arch::Number number) {
    Scene scene;
    arch::Sampler sampler =
        scene.paint(format, 4 * kSideBlocks, 4 * kSideBlocks, [&](const Element&) {
          return ElementBits{random(), random()};
        });
    sampler.number = number;
    scene.draw(sampler, quads);
    EXPECT_EQ(scene.check({.percent = 5}).quads.size(), quads.size());
  };
  for (auto i = static_cast<std::size_t>(Format::kBc1Rgb); i < arch::kNames<Format>.size(); ++i) {
    const auto format = static_cast<Format>(i);
    compare(format, format == Format::kBc6h ? arch::Number::kUnsignedFloat : arch::Number::kUnorm);
  }
  compare(Format::kBc6h, arch::Number::kFloat);
  for (const Format format : {Format::kBc4, Format::kBc5, Format::kEacR11, Format::kEacRg11}) {
    compare(format, arch::Number::kSnorm);
  }
}

}  // namespace
}  // namespace rastrum::test
