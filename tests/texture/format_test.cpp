// What each format decodes to.
#include <gmock/gmock.h>
#include <stb_image.h>

#include <cmath>
#include <fstream>

#include "model/arch/surface.hpp"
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

class PublishedImage : public testing::Test {
 protected:
  void SetUp() override {
    const char* const folder = std::getenv("RASTRUM_TEST_DATA");
    if (folder == nullptr) GTEST_SKIP() << "RASTRUM_TEST_DATA is not set";
    folder_ = std::string(folder) + "/textures/";
  }

  std::string read(const std::string& name) const {
    std::ifstream file(folder_ + name, std::ios::binary);
    EXPECT_TRUE(file) << folder_ << name;
    return {std::istreambuf_iterator<char>(file), {}};
  }

  static Painter blocks(const std::string& file, std::size_t start, Format format, int width) {
    return [=](const Element& at) {
      const std::size_t size = arch::element_bytes(format);
      ElementBits bits{};
      file.copy(reinterpret_cast<char*>(bits.data()), size,
                start + (at.y * ((width + 3) / 4) + at.x) * size);
      return bits;
    };
  }

  void expect_dds(const std::string& name, Format format) const {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> expected(
        stbi_load((folder_ + "bc/expected/" + name + ".png").c_str(), &width, &height, nullptr, 4),
        stbi_image_free);
    ASSERT_TRUE(expected) << name;
    const std::size_t header_bytes = name.starts_with("DX10") ? 148 : 128;
    const std::vector<int> bytes = decoded(
        format, width, height, blocks(read("bc/" + name + ".dds"), header_bytes, format, width));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      ASSERT_NEAR(bytes[i], expected.get()[i], 2) << name << ", texel " << i / 4;
    }
  }

 private:
  std::string folder_;
};

TEST_F(PublishedImage, Bc1ToBc3) {
  for (const char* name :
       {"DX10_BC1_UNORM", "DX9_BC1_UNORM", "dxt1", "dxt1-alpha", "dxt1-simple"}) {
    expect_dds(name, Format::kBc1Rgba);
  }
  for (const char* name : {"DX10_BC2_UNORM", "DX9_BC2_UNORM", "dxt3", "dxt3-simple"}) {
    expect_dds(name, Format::kBc2);
  }
  for (const char* name :
       {"DX10_BC3_UNORM", "DX9_BC3_UNORM", "dxt5", "dxt5-simple", "dxt5-simple-1x1"}) {
    expect_dds(name, Format::kBc3);
  }
}

TEST_F(PublishedImage, Etc1) {
  constexpr std::size_t kHeaderBytes = 68;
  const std::string expected = read("etc/waffles-decompressed-rgb-64x32-miptree.ktx");
  const std::string file = read("etc/waffles-compressed-etc1-64x32-miptree.ktx");
  const std::vector<int> bytes =
      decoded(Format::kEtc1, 64, 32, blocks(file, kHeaderBytes, Format::kEtc1, 64));
  for (std::size_t i = 0; i < 64 * 32 * 3; ++i) {
    ASSERT_EQ(bytes[i / 3 * 4 + i % 3], static_cast<std::uint8_t>(expected.at(kHeaderBytes + i)))
        << i;
  }
}

}  // namespace
}  // namespace rastrum::test
