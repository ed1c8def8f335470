// Procedural textures, and textures to draw into. Each new texture is left bound.
#pragma once

#include <GL/gl.h>

#include <functional>
#include <vector>

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

using Texel = glm::vec<4, GLubyte>;

/// Row by row; `color_at` gets each texel's centre, from 0 to 1.
std::vector<Texel> paint_texels(ivec2 size, const std::function<vec4(vec2)>& color_at);

/// With no image yet. It magnifies with GL_LINEAR, unless `min_filter` is GL_NEAREST.
GLuint new_texture(GLenum target, GLenum min_filter, GLenum wrap = GL_REPEAT);

/// RGBA8, with mipmaps if the filter reads them.
GLuint make_rgba_texture(ivec2 size, GLenum min_filter, const std::function<vec4(vec2)>& color_at,
                         GLenum wrap = GL_REPEAT);
/// Square, opaque and repeating.
GLuint make_texture(int side, GLenum min_filter, const std::function<vec3(vec2)>& color_at);

/// A framebuffer of clamped textures: linear for colour, nearest for depth. Formats are sized and
/// not integers; `depth_format` may be GL_NONE or GL_DEPTH24_STENCIL8.
struct Target {
  Target(ivec2 extent, const std::vector<GLenum>& color_formats, GLenum depth_format = GL_NONE);

  /// Also sets the viewport.
  void bind() const;
  /// Binds, and clears every attachment.
  void clear(vec4 color = vec4(0)) const;

  ivec2 size;
  GLuint framebuffer = 0;
  std::vector<GLuint> colors;
  GLuint depth = 0;
};

void bind_window(ivec2 size);

}  // namespace rastrum::scenes
