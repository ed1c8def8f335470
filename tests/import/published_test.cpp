// Public texture files against their published images.
#include <glob.h>
#include <gmock/gmock.h>
#include <stb_image.h>

#include <fstream>

#include "sim/cosim/cosim.hpp"
#include "tests/import/importing.hpp"

namespace rastrum::test {
namespace {

using testing::HasSubstr;

class Published : public Importing {
 protected:
  void SetUp() override {
    const char* const folder = std::getenv("RASTRUM_TEST_DATA");
    if (folder == nullptr) GTEST_SKIP() << "RASTRUM_TEST_DATA is not set";
    folder_ = std::string(folder) + "/textures/";
  }

  /// What the star stands for in each file that matches.
  std::vector<std::string> matches(const std::string& before, const std::string& after) const {
    glob_t found{};
    glob((folder_ + before + "*" + after).c_str(), 0, nullptr, &found);
    std::vector<std::string> names;
    for (std::string path : std::span(found.gl_pathv, found.gl_pathc)) {
      path.resize(path.size() - after.size());
      names.push_back(path.substr(folder_.size() + before.size()));
    }
    globfree(&found);
    return names;
  }

  /// Over the first `channels` of each texel; `expected` has `stride` bytes for each.
  static int largest_error(const driver::Image& image, const std::uint8_t* expected,
                           std::size_t stride, std::size_t channels) {
    int largest = 0;
    for (std::size_t i = 0; i < image.rgba.size(); ++i) {
      if (i % 4 >= channels) continue;
      largest = std::max(largest, std::abs(image.rgba[i] - expected[i / 4 * stride + i % 4]));
    }
    return largest;
  }

  std::string folder_;
};

TEST_F(Published, EveryBcFileDecodesThroughTheRtl) {
  const std::vector<std::string> names = matches("bc/", ".dds");
  EXPECT_GE(names.size(), 30);
  for (const std::string& name : names) {
    sim::Cosim cosim;
    const driver::Image image = show(folder_ + "bc/" + name + ".dds", 0, cosim);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> expected(
        stbi_load((folder_ + "bc/expected/" + name + ".png").c_str(), &width, &height, nullptr, 4),
        stbi_image_free);
    ASSERT_TRUE(expected) << name;
    ASSERT_EQ(std::pair(width, height), (std::pair<int, int>(image.width, image.height))) << name;
    // BC4's image is grey. BC1 to BC5 leave their rounding to the decoder.
    const std::string_view format = api::wire::EnumNameFormat(texture_.format);
    const int error = largest_error(image, expected.get(), 4, format.starts_with("Bc4") ? 1 : 4);
    EXPECT_LE(error, format < "Bc6" ? 2 : 0) << name;
    RecordProperty(name, error);
  }
}

TEST_F(Published, EveryLevelOfEveryEtcFileDecodesThroughTheRtl) {
  const std::string ending = "-64x32-miptree.ktx";
  const std::vector<std::string> names = matches("etc/waffles-compressed-", ending);
  EXPECT_GE(names.size(), 9);
  for (const std::string& name : names) {
    const std::size_t stride = name == "etc1" ? 3 : 4;
    std::size_t channels = stride;
    if (name.ends_with("11")) channels = name.ends_with("rg11") ? 2 : 1;
    std::ifstream file(fmt::format("{}etc/waffles-decompressed-{}{}", folder_,
                                   stride == 3 ? "rgb" : name, ending));
    const Bytes expected{std::istreambuf_iterator<char>(file), {}};
    std::size_t offset = 64;
    int error = 0;
    for (std::uint32_t level = 0; level < 7; ++level) {
      sim::Cosim cosim;
      const driver::Image image =
          show(fmt::format("{}etc/waffles-compressed-{}{}", folder_, name, ending), level, cosim);
      ASSERT_EQ(image.width, 64 >> level);
      ASSERT_EQ(image.height, std::max(32 >> level, 1));
      const std::size_t size_bytes = image.rgba.size() / 4 * stride;
      ASSERT_LE(offset + 4 + size_bytes, expected.size()) << name;
      error = std::max(error, largest_error(image, &expected[offset + 4], stride, channels));
      offset += 4 + (size_bytes + 3) / 4 * 4;
    }
    EXPECT_LE(error, channels < 3 ? 1 : 0) << name;
    RecordProperty(name, error);
  }
}

TEST_F(Published, Ktx2FilesShowTheSamePictureWhicheverWayUpTheyAreStored) {
  const Bytes down = show(folder_ + "ktx2/orient-down-metadata-u.ktx2").rgba;
  const Bytes stored = uploads_.at(0);
  EXPECT_EQ(show(folder_ + "ktx2/orient-up-metadata-u.ktx2").rgba, down);
  EXPECT_NE(uploads_.at(0), stored);
}

TEST_F(Published, Ktx2FilesKeepTheirLevelsAndLayers) {
  const Bytes picture = show(folder_ + "ktx2/rgba-reference-u.ktx2").rgba;
  EXPECT_EQ(picture, uploads_.at(0));
  EXPECT_EQ(show(folder_ + "ktx2/rgb-mipmap-reference-u.ktx2", 6).width, 1);
  EXPECT_EQ(uploads_.size(), 7);
  for (const auto& [name, block_bytes] : {std::pair{"bc3", 16}, {"etc2", 8}}) {
    EXPECT_EQ(show(fmt::format("{}ktx2/texturearray_{}_unorm.ktx2", folder_, name)).height, 256);
    EXPECT_EQ(uploads_.at(0).size(), 7 * 64 * 64 * block_bytes);
  }
}

TEST_F(Published, AstcAndBasisAreRefusedByName) {
  EXPECT_THAT(refusal(folder_ + "ktx2/cyan_rgb_reference_basis.ktx2"), HasSubstr("BasisLZ"));
  EXPECT_THAT(refusal(folder_ + "ktx2/texturearray_astc_8x8_unorm.ktx2"), HasSubstr("ASTC 8x8"));
  EXPECT_THAT(refusal(folder_ + "ktx2/astc_ldr_6x6_arraytex_7_mipmap.ktx2"), HasSubstr("ASTC 6x6"));
  const std::vector<std::string> names = matches("astc/", ".ktx");
  EXPECT_FALSE(names.empty());
  for (const std::string& name : names) {
    EXPECT_THAT(refusal(fmt::format("{}astc/{}.ktx", folder_, name)), HasSubstr("ASTC"));
  }
}

}  // namespace
}  // namespace rastrum::test
