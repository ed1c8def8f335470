// Programs that use textures. Each checks what it can see, and exits with 1 if that is wrong.
#pragma once

#include <initializer_list>
#include <numeric>

#include "tests/record/programs/drawing.hpp"

namespace rastrum::programs {

inline void bind_new(GLenum target) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

/// Each texture is 8×4, and its bytes count up from 1.
inline void upload_blocks(EGLenum api, std::initializer_list<std::array<GLenum, 2>> formats) {
  const Pbuffer pbuffer(api);
  std::array<std::uint8_t, 32> blocks{};
  std::iota(blocks.begin(), blocks.end(), 1);
  for (const auto [format, block_bytes] : formats) {
    bind_new(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 8, 4, 0, 2 * block_bytes, blocks.data());
    require(glGetError() == GL_NO_ERROR, "the compressed format is offered");
  }
  show(pbuffer, 1);
}

inline void uploads_compressed_blocks() {
  upload_blocks(EGL_OPENGL_API, {{GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8},
                                 {GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, 8},
                                 {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, 16},
                                 {GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, 16},
                                 {GL_COMPRESSED_SRGB_S3TC_DXT1_EXT, 8},
                                 {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT, 8},
                                 {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT, 16},
                                 {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT, 16},
                                 {GL_COMPRESSED_RED_RGTC1, 8},
                                 {GL_COMPRESSED_SIGNED_RED_RGTC1, 8},
                                 {GL_COMPRESSED_RG_RGTC2, 16},
                                 {GL_COMPRESSED_SIGNED_RG_RGTC2, 16},
                                 {GL_COMPRESSED_LUMINANCE_LATC1_EXT, 8},
                                 {GL_COMPRESSED_SIGNED_LUMINANCE_LATC1_EXT, 8},
                                 {GL_COMPRESSED_LUMINANCE_ALPHA_LATC2_EXT, 16},
                                 {GL_COMPRESSED_SIGNED_LUMINANCE_ALPHA_LATC2_EXT, 16},
                                 {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 16},
                                 {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16},
                                 {GL_COMPRESSED_RGBA_BPTC_UNORM, 16},
                                 {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16}});
  constexpr GLenum kEtc1 = 0x8d64;
  upload_blocks(EGL_OPENGL_ES_API, {{kEtc1, 8}});
}

/// OpenGL 2.1 has no ETC2 of its own: this needs MESA_EXTENSION_OVERRIDE.
inline void uploads_etc2_blocks() {
  upload_blocks(EGL_OPENGL_API, {{GL_COMPRESSED_RGB8_ETC2, 8},
                                 {GL_COMPRESSED_SRGB8_ETC2, 8},
                                 {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8},
                                 {GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2, 8},
                                 {GL_COMPRESSED_RGBA8_ETC2_EAC, 16},
                                 {GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC, 16},
                                 {GL_COMPRESSED_R11_EAC, 8},
                                 {GL_COMPRESSED_SIGNED_R11_EAC, 8},
                                 {GL_COMPRESSED_RG11_EAC, 16},
                                 {GL_COMPRESSED_SIGNED_RG11_EAC, 16}});
}

inline void expect_red(const char* shader, int red) {
  use_fragment_shader(shader);
  glRectf(-1, -1, 1, 1);
  require(glGetError() == GL_NO_ERROR && red_at(0, 0) == red, shader);
}

inline void samples_each_kind_of_texture() {
  const Pbuffer pbuffer;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  const std::array<std::uint8_t, 8> greys = {0, 20, 40, 60, 80, 100, 120, 140};
  bind_new(GL_TEXTURE_3D);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, 2, 2, 2, 0, GL_RED, GL_UNSIGNED_BYTE, greys.data());
  glGenerateMipmap(GL_TEXTURE_3D);
  glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_BASE_LEVEL, 1);
  expect_red("uniform sampler3D t; void main() { gl_FragColor = texture3D(t, vec3(0.25)); }", 70);

  constexpr GLenum kArray = GL_TEXTURE_2D_ARRAY;
  bind_new(kArray);
  glTexImage3D(kArray, 0, GL_R8, 2, 1, 4, 0, GL_RED, GL_UNSIGNED_BYTE, greys.data());
  glTexParameteri(kArray, GL_TEXTURE_WRAP_S, GL_MIRROR_CLAMP_TO_EDGE);
  glTexParameterf(kArray, GL_TEXTURE_MAX_ANISOTROPY, 16);
  expect_red(
      "#extension GL_EXT_texture_array : require\n"
      "uniform sampler2DArray t; void main() { gl_FragColor = texture2DArray(t, vec3(-5, 0, 2)); }",
      100);

  bind_new(GL_TEXTURE_CUBE_MAP);
  for (int face = 0; face < 6; ++face) {
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_R8, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE,
                 &greys[face]);
  }
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  expect_red("uniform samplerCube t; void main() { gl_FragColor = textureCube(t, vec3(1, 0, 1)); }",
             40);

  const std::array<float, 4> values = {0.1F, 0.2F, 0.3F, 0.9F};
  bind_new(GL_TEXTURE_2D);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, 2, 2, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               values.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
  expect_red("uniform sampler2DShadow t; void main() { gl_FragColor = shadow2D(t, vec3(0.5)); }",
             64);

  for (const GLint format : {GL_RGBA16, GL_RGBA16_SNORM, GL_RGB10_A2, GL_RGB9_E5}) {
    bind_new(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 1, 1, 0, GL_RGB, GL_FLOAT, &values[1]);
    expect_red("uniform sampler2D t; void main() { gl_FragColor = texture2D(t, vec2(0.5)); }", 51);
  }
  pbuffer.swap();
}

inline void uploads_floats_in_es() {
  const Pbuffer pbuffer(EGL_OPENGL_ES_API);
  constexpr GLenum kHalfFloatOes = 0x8d61;
  const std::array<float, 4> values{};
  for (const GLenum type : {GLenum{GL_FLOAT}, kHalfFloatOes}) {
    new_texture(1, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 1, 1, 0, GL_RGBA, type, values.data());
    require(glGetError() == GL_NO_ERROR, "float textures are offered");
  }
  show(pbuffer, 1);
}

}  // namespace rastrum::programs
