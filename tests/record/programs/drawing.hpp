#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tests/record/programs/surfaces.hpp"

namespace rastrum::programs {

inline void fill(int red) {
  glClearColor(static_cast<float>(red) / 255, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
}

inline void green_top_half() {
  glColor3f(0, 1, 0);
  glRectf(-1, 0, 1, 1);
}

inline int red_at(int x, int y) {
  std::array<std::uint8_t, 4> pixel{};
  glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  return pixel[0];
}

/// Frame n is red n + 1.
inline void show(const Pbuffer& pbuffer, int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    fill(frame + 1);
    pbuffer.swap();
  }
}

inline GLuint new_texture(int side, std::uint8_t red) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  const std::vector<std::uint32_t> texels(side * side, 0xff000000 | red);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  return texture;
}

inline void render_to(GLuint texture) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

/// The texture squeezed into one column of pixels.
inline void textured_column(int x) {
  glEnable(GL_TEXTURE_2D);
  glViewport(x, 0, 1, kSide);
  const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
  glVertexPointer(2, GL_FLOAT, 0, corners);
  glTexCoordPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

inline GLuint use_fragment_shader(const char* text) {
  const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &text);
  glUseProgram(program);
  return program;
}

}  // namespace rastrum::programs
