// Small files, written out from the containers' specifications.
#include <gmock/gmock.h>
#include <zstd.h>

#include <bit>
#include <cstring>
#include <fstream>
#include <random>

#include "tests/import/importing.hpp"

namespace rastrum::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::uint32_t>;
using namespace std::string_literals;

std::string text(const Words& words, bool big_endian = false) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    const auto stored =
        std::bit_cast<std::array<char, 4>>(big_endian ? __builtin_bswap32(word) : word);
    bytes.append(stored.data(), stored.size());
  }
  return bytes;
}

std::string patched(std::string file, std::size_t offset, std::uint32_t word) {
  return file.replace(offset, 4, text({word}));
}

/// `format` is the flags, the code, the bits and the four masks.
std::string dds(std::uint32_t width, std::uint32_t height, std::uint32_t levels, Words format) {
  format.resize(12);
  return "DDS " + text({124, 0x1007, height, width, 0, 0, levels}) + text(Words(11)) + text({32}) +
         text(format);
}

std::string dx10(std::uint32_t width, std::uint32_t height, std::uint32_t levels, Words header) {
  header.resize(5);
  return dds(width, height, levels, {4, 0x30315844}) + text(header);
}

std::string key(const std::string& entry, bool big_endian = false) {
  const auto size = static_cast<std::uint32_t>(entry.size());
  return text({size}, big_endian) + entry + std::string(-size % 4, '\0');
}

/// `header` runs from glType to the number of levels.
std::string ktx(const Words& header, const std::string& keys = "", bool big_endian = false) {
  return "\xabKTX 11\xbb\r\n\x1a\n" + text({0x04030201}, big_endian) + text(header, big_endian) +
         text({static_cast<std::uint32_t>(keys.size())}, big_endian) + keys;
}

/// Of one level.
std::string ktx2(std::uint32_t format, std::uint32_t width, std::uint32_t height, std::string data,
                 bool zstd = false, const std::string& keys = "") {
  const auto size = [](const std::string& bytes) -> std::uint32_t { return bytes.size(); };
  const std::string plain = data;
  if (zstd) {
    data.resize(ZSTD_compressBound(plain.size()));
    data.resize(ZSTD_compress(data.data(), data.size(), plain.data(), plain.size(), 1));
  }
  return "\xabKTX 20\xbb\r\n\x1a\n" +
         text({format, 1,          width, height,      0, 0, 1, 1, zstd ? 2U : 0U,
               0,      0,          104,   size(keys),  0, 0, 0, 0, 104 + size(keys),
               0,      size(data), 0,     size(plain), 0}) +
         keys + data;
}

class Container : public Importing {
 protected:
  ~Container() override { std::remove(path_.c_str()); }

  const std::string& save(const std::string& file) const {
    std::ofstream(path_, std::ios::binary) << file;
    return path_;
  }

  /// Each pixel as 0xAABBGGRR.
  Words pixels(const std::string& file, std::uint32_t level = 0) {
    const Bytes rgba = show(save(file), level).rgba;
    Words words(rgba.size() / 4);
    std::memcpy(words.data(), rgba.data(), rgba.size());
    return words;
  }

 private:
  std::string path_ = temporary(".texture");
};

TEST_F(Container, DdsMasksPlaceTheChannels) {
  const auto texel = [&](const Words& format, std::uint32_t bits) {
    return pixels(dds(1, 1, 0, format) + text({bits})).at(0);
  };
  EXPECT_EQ(texel({0x41, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}, 0x04010203), 0x04030201);
  EXPECT_EQ(texel({0x40, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}, 0x04010203), 0xff030201);
  EXPECT_EQ(texel({0x40, 0, 24, 0xff0000, 0xff00, 0xff}, 0x010203), 0xff030201);
  EXPECT_EQ(texel({0x40, 0, 16, 0xf800, 0x7e0, 0x1f}, 0xf801), 0xff0800ff);
  EXPECT_EQ(texel({0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000}, 0x4123), 0x44332211);
  EXPECT_EQ(texel({0x20001, 0, 16, 0xff, 0, 0, 0xff00}, 0x0201), 0x02010101);
  EXPECT_EQ(texel({0x2, 0, 8, 0, 0, 0, 0xff}, 0x07), 0x07000000);
  EXPECT_EQ(texel({0x80000, 0, 16, 0xff, 0xff00}, 0x817f), 0xff8000ff);
}

TEST_F(Container, EachKindOfNumberHasItsPicture) {
  const auto texel = [&](std::uint32_t format, const Words& bits) {
    return pixels(dx10(1, 1, 1, {format, 3}) + text(bits)).at(0);
  };
  EXPECT_EQ(texel(29, {0x04807f01}), 0x04807f01);                // sRGB
  EXPECT_EQ(texel(10, {0x4000'3400, 0x3c00'bc00}), 0xff00ff40);  // The halves 0.25, 2, -1 and 1.
  EXPECT_EQ(texel(6, {0x3e800000, 0, 0x3f800000}), 0xffff0040);  // Three floats.
  EXPECT_EQ(texel(36, {0x1000'0007}), 0xff00ff07);               // Two unsigned integers.
  EXPECT_EQ(texel(32, {0x7f0080ff}), 0xff80007f);                // Four signed ones.
}

TEST_F(Container, DdsHoldsEachLayerWithItsLevelsAndTheFirstIsShown) {
  const std::string layers = text({1, 2, 3, 4, 5, 11, 12, 13, 14, 15});
  EXPECT_EQ(pixels(dx10(2, 2, 2, {28, 3, 0, 2}) + layers), (Words{1, 2, 3, 4}));
  EXPECT_EQ(uploads_.at(1), (Bytes{5, 0, 0, 0, 15, 0, 0, 0}));
  const std::string cube = dx10(2, 2, 2, {28, 3, 4, 1}) + layers + text(Words(20));
  EXPECT_EQ(pixels(cube), (Words{1, 2, 3, 4}));
  EXPECT_EQ(pixels(cube, 1), Words{5});
  EXPECT_EQ(texture_.target, api::Target::Cube);
  EXPECT_EQ(pixels(patched(dx10(2, 1, 2, {28, 4, 0, 1}), 24, 2) + layers, 1), Words{5});
  EXPECT_EQ(texture_.target, api::Target::Texture3D);
  EXPECT_EQ(pixels(dx10(5, 1, 1, {28, 2, 0, 2}) + layers), (Words{1, 2, 3, 4, 5}));
  EXPECT_EQ(texture_.target, api::Target::Texture1DArray);
}

const Words rgb_1x2{0x1401, 1, 0x1907, 0x8051, 0x1907, 1, 2, 0, 0, 1, 1};

TEST_F(Container, KtxRowsMayBePaddedOrNot) {
  const Words expected{0xff030201, 0xff060504};
  EXPECT_EQ(pixels(ktx(rgb_1x2) + text({8, 0x99030201, 0x99060504})), expected);
  EXPECT_EQ(pixels(ktx(rgb_1x2) + text({6}) + "\1\2\3\4\5\6"), expected);
}

TEST_F(Container, KtxComesInEitherByteOrderAndEitherWayUp) {
  // GL_UNSIGNED_SHORT_5_5_5_1: opaque red and clear green, then opaque blue and nothing.
  const Words header{0x8034, 2, 0x1908, 0x8057, 0x1908, 2, 2, 0, 0, 1, 0};
  EXPECT_EQ(pixels(ktx(header) + text({8, 0x07c0f801, 0x0000003f})),
            (Words{0xff0000ff, 0xff00, 0xffff0000, 0}));
  EXPECT_EQ(pixels(ktx(header, key("KTXorientation\0S=r,T=u\0"s, true), true) +
                   text({8, 0xf80107c0, 0x003f0000}, true)),
            (Words{0xffff0000, 0, 0xff0000ff, 0xff00}));
}

TEST_F(Container, KtxCubeStatesTheSizeOfOneFace) {
  EXPECT_EQ(pixels(ktx({0x1401, 1, 0x80e1, 0x8058, 0x1908, 1, 1, 0, 0, 6, 1}) +
                   text({4, 0x04010203, 2, 3, 4, 5, 6})),
            Words{0x04030201});
}

TEST_F(Container, Ktx2HonoursItsOrientationAndSwizzle) {
  const std::string keys = key("KTXorientation\0ld\0"s) + key("KTXswizzle\0rr0g\0"s);
  EXPECT_EQ(pixels(ktx2(16, 2, 1, "\1\2\3\4", false, keys)), (Words{0x04000303, 0x02000101}));
}

TEST_F(Container, TheWidestTextureIsCopiedTexelForTexelFromZstandard) {
  for (const std::uint32_t width : {8191, 8192}) {
    Words texels(width * 5);
    std::ranges::generate(texels, std::mt19937(width));
    EXPECT_EQ(pixels(ktx2(37, width, 5, text(texels), true)), texels);
  }
}

TEST_F(Container, FaultsNameTheirPlaceAndCause) {
  const std::string bc7 = dx10(8, 4, 2, {98, 3, 0, 1}) + text(Words(12));
  const std::string zstd = ktx2(37, 1, 2, "12345678", true);
  for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
           {"",
            "byte 0: not a DDS, KTX or KTX2 file, a glTF, GLB or OBJ model, or an apitrace .trace"},
           {bc7.substr(0, 190),
            "byte 180: the file is short: it ends at byte 190, and level 1 (Bc7"},
           {patched(bc7, 28, 5),
            "byte 12: a Bc7 texture of 8x4x1 with 1 layers or faces cannot have 5"},
           {patched(bc7, 16, 8193), "is past the limit of 8192"},
           {patched(bc7, 16, 0), "is empty"},
           {patched(bc7, 136, 4), "is not a cube"},
           {patched(bc7, 128, 134), "byte 128: ASTC 4x4 (DXGI format 134) is not supported"},
           {dx10(8192, 8192, 1, {28, 3, 0, 8192}), "is past the limit of 512 MiB a level"},
           {dds(2, 2, 1, {4, 0x32595559}), "byte 84: FourCC YUY2 is not supported"},
           {dds(2, 2, 1, {0x40, 0, 8, 0xe0, 0x1c, 3}),
            "8 bits with the masks 0xe0, 0x1c, 0x3, 0x0"},
           {ktx(rgb_1x2) + text({12, 0, 0, 0}),
            "byte 64: level 0 (Rgba8, 1x2) takes 8 bytes, not 12"},
           {ktx(rgb_1x2, text({9, 0})), "byte 64: an entry of 9 bytes runs past the end"},
           {patched(zstd, 44, 1), "byte 44: Basis Universal (BasisLZ) supercompression"},
           {patched(zstd, 104, 0), "byte 104: level 0 (Rgba8, 1x2) is not valid Zstandard"},
           {patched(patched(zstd, 24, 1), 96, 4), "does not expand to its 4 bytes"},
           {patched(patched(zstd, 24, 3), 96, 12), "does not expand to its 12 bytes"},
       }) {
    EXPECT_THAT(refusal(save(file)), HasSubstr(message));
  }
  EXPECT_EQ(refusal(save(bc7), 2), "there is no level 2; the last is 1");
  EXPECT_THAT(refusal(temporary(".absent")), HasSubstr("cannot open"));
}

TEST_F(Container, EveryShortFileIsRefusedAndEveryDamagedOneIsRefusedOrShown) {
  for (const std::string& file : {dx10(8, 4, 2, {98, 3, 0, 1}) + text(Words(12)),
                                  ktx(rgb_1x2, key("KTXorientation\0S=r,T=u\0"s)) + text({8, 1, 2}),
                                  ktx2(37, 1, 2, "12345678", true, key("KTXswizzle\0rgb1\0"s))}) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      EXPECT_NE(refusal(save(file.substr(0, size))), "") << size;
    }
    for (std::size_t offset = 12; offset + 4 <= file.size(); offset += 4) {
      for (const std::uint32_t word : {0U, 2U, 6U, 0x80000000U, ~0U}) {
        const std::string& path = save(patched(file, offset, word));
        if (!refusal(path).empty()) continue;
        EXPECT_NO_THROW(show(path)) << offset << ": " << word;
      }
    }
  }
}

}  // namespace
}  // namespace rastrum::test
