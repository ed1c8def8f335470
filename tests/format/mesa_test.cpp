// Golden's decoders against Mesa's, on random blocks and elements.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "model/arch/surface.hpp"
#include "tests/format/decoders.hpp"

namespace rastrum::test {
namespace {

using enum arch::Format;
using enum arch::Number;
using Color = std::array<float, 4>;

constexpr int kBlocks = 4096;

class Mesa : public testing::Test {
 protected:
  void SetUp() override {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    ASSERT_TRUE(eglInitialize(display_, nullptr, nullptr));
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    ASSERT_TRUE(eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  }

  void TearDown() override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
  }

  /// Calls `upload(width, height, bytes)` for a texture one block wide, and reads it back.
  static void expect_close(Encoding encoding, float tolerance, const auto& upload) {
    const std::size_t size = arch::element_bytes(encoding.format);
    const std::size_t sharing = arch::is_compressed(encoding.format) ? 16 : 1;
    std::mt19937_64 random(3);
    std::vector<Job> jobs(kBlocks, {encoding});
    std::vector<char> bytes(kBlocks * 16 / sharing * size);
    for (std::size_t i = 0; i < kBlocks * 16 / sharing; ++i) {
      const Words block = random_block(encoding.format, random);
      std::fill_n(&jobs[i * sharing / 16].words[i * sharing % 16], sharing, block);
      std::memcpy(&bytes[i * size], block.data(), size);
    }
    upload(4, 4 * kBlocks, bytes);
    std::vector<Color> expected(kBlocks * 16);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, expected.data());
    ASSERT_EQ(glGetError(), GL_NO_ERROR);
    for (std::size_t block = 0; block < jobs.size(); ++block) {
      const Texels texels = golden_unpack({encoding, golden_decompress(jobs[block])});
      for (std::size_t i = 0; i < 64; ++i) {
        const float ours = as_color(encoding, texels[i / 4])[i % 4];
        float theirs = expected[16 * block + i / 4][i % 4];
        // The most negative SNORM is -1, which the read-back of Mesa overshoots.
        if (encoding.number == kSnorm) theirs = std::max(theirs, -1.0F);
        if (ours == theirs || (std::isnan(ours) && std::isnan(theirs))) continue;
        ASSERT_NEAR(ours, theirs, tolerance) << "texel " << i / 4 << ", channel " << i % 4 << " of "
                                             << testing::PrintToString(jobs[block].words[i / 4]);
      }
    }
  }

 private:
  EGLDisplay display_ = EGL_NO_DISPLAY;
};

/// Mesa multiplies by a reciprocal where we divide: an error of one unit in the last place.
constexpr float kRounding = 0x1p-23F;

TEST_F(Mesa, DecodesRandomBlocksAlike) {
  // The specification gives BC4 and BC5 as real numbers. Mesa truncates them to 8 bits, and
  // blends an end of -128 as it stands, not as -1: that is up to one step more.
  constexpr float kUnormStep = 1 / 255.0F;
  constexpr float kSnormSteps = 2 / 127.0F;
  struct Case {
    Encoding encoding;
    GLenum name;
    float tolerance = kRounding;
  };
  const std::vector<Case> cases{
      {{kBc1Rgb}, GL_COMPRESSED_RGB_S3TC_DXT1_EXT},
      {{kBc1Rgba}, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT},
      {{kBc2}, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT},
      {{kBc3}, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
      {{kBc4}, GL_COMPRESSED_RED_RGTC1, kUnormStep},
      {{kBc4, kSnorm}, GL_COMPRESSED_SIGNED_RED_RGTC1, kSnormSteps},
      {{kBc5}, GL_COMPRESSED_RG_RGTC2, kUnormStep},
      {{kBc5, kSnorm}, GL_COMPRESSED_SIGNED_RG_RGTC2, kSnormSteps},
      {{kBc6h, kFloat}, GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 0},
      {{kBc6h, kUnsignedFloat}, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 0},
      {{kBc7}, GL_COMPRESSED_RGBA_BPTC_UNORM},
      {{kEtc1}, GL_COMPRESSED_RGB8_ETC2},
      {{kEtc2Rgba1}, GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2},
      {{kEtc2Rgba}, GL_COMPRESSED_RGBA8_ETC2_EAC},
      {{kEacR11}, GL_COMPRESSED_R11_EAC},
      {{kEacR11, kSnorm}, GL_COMPRESSED_SIGNED_R11_EAC},
      {{kEacRg11}, GL_COMPRESSED_RG11_EAC},
      {{kEacRg11, kSnorm}, GL_COMPRESSED_SIGNED_RG11_EAC},
  };
  EXPECT_EQ(cases.size(), compressed_encodings().size());
  for (const Case& each : cases) {
    SCOPED_TRACE(testing::Message() << "format 0x" << std::hex << each.name);
    expect_close(each.encoding, each.tolerance, [&](int width, int height, const auto& bytes) {
      glCompressedTexImage2D(GL_TEXTURE_2D, 0, each.name, width, height, 0, bytes.size(),
                             bytes.data());
    });
  }
}

TEST_F(Mesa, UnpacksRandomElementsAlike) {
  struct Case {
    Encoding encoding;
    GLenum name, order, type;
  };
  for (const Case& each : std::vector<Case>{
           {{kR8}, GL_R8, GL_RED, GL_UNSIGNED_BYTE},
           {{kR8g8, kSnorm}, GL_RG8_SNORM, GL_RG, GL_BYTE},
           {{kR8g8b8a8, kSnorm}, GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
           {{kB8g8r8a8}, GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE},
           {{kB5g6r5}, GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
           {{kB5g5r5a1}, GL_RGB5_A1, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV},
           {{kB4g4r4a4}, GL_RGBA4, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
           {{kR10g10b10a2}, GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
           {{kR11g11b10, kFloat}, GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
           {{kR9g9b9e5, kFloat}, GL_RGB9_E5, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV},
           {{kR16, kFloat}, GL_R16F, GL_RED, GL_HALF_FLOAT},
           {{kR16g16, kSnorm}, GL_RG16_SNORM, GL_RG, GL_SHORT},
           {{kR16g16b16a16}, GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT},
           {{kR16g16b16a16, kFloat}, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
           {{kR32, kFloat}, GL_R32F, GL_RED, GL_FLOAT},
           {{kR32g32, kFloat}, GL_RG32F, GL_RG, GL_FLOAT},
           {{kR32g32b32a32, kFloat}, GL_RGBA32F, GL_RGBA, GL_FLOAT},
       }) {
    SCOPED_TRACE(testing::Message() << "format 0x" << std::hex << each.name);
    const float tolerance = each.encoding.number == kFloat ? 0 : kRounding;
    expect_close(each.encoding, tolerance, [&](int width, int height, const auto& bytes) {
      glTexImage2D(GL_TEXTURE_2D, 0, each.name, width, height, 0, each.order, each.type,
                   bytes.data());
    });
  }
}

}  // namespace
}  // namespace rastrum::test
