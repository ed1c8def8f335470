#include "traces/scenes/helper/texture.hpp"

#include <stdexcept>

namespace rastrum::scenes {

std::vector<Texel> paint_texels(ivec2 size, const std::function<vec4(vec2)>& color_at) {
  std::vector<Texel> texels;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const vec4 color = color_at((vec2(x, y) + 0.5F) / vec2(size));
      texels.emplace_back(glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F));
    }
  }
  return texels;
}

GLuint new_texture(GLenum target, GLenum min_filter, GLenum wrap) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(target, texture);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER, min_filter);
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
  glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
  glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
  if (target == GL_TEXTURE_3D) glTexParameteri(target, GL_TEXTURE_WRAP_R, wrap);
  return texture;
}

GLuint make_rgba_texture(ivec2 size, GLenum min_filter, const std::function<vec4(vec2)>& color_at,
                         GLenum wrap) {
  const GLuint texture = new_texture(GL_TEXTURE_2D, min_filter, wrap);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               paint_texels(size, color_at).data());
  if (min_filter != GL_NEAREST && min_filter != GL_LINEAR) glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

GLuint make_texture(int side, GLenum min_filter, const std::function<vec3(vec2)>& color_at) {
  return make_rgba_texture(ivec2(side), min_filter, [&](vec2 uv) { return vec4(color_at(uv), 1); });
}

Target::Target(ivec2 extent, const std::vector<GLenum>& color_formats, GLenum depth_format)
    : size(glm::max(extent, 1)) {
  const auto attach = [&](GLenum attachment, GLenum format, GLenum filter) {
    const GLuint texture = new_texture(GL_TEXTURE_2D, filter, GL_CLAMP_TO_EDGE);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, size.x, size.y);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
  };
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  std::vector<GLenum> attachments;
  for (const GLenum format : color_formats) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + colors.size());
    colors.push_back(attach(attachments.back(), format, GL_LINEAR));
  }
  glDrawBuffers(attachments.size(), attachments.data());
  if (attachments.empty()) glReadBuffer(GL_NONE);
  if (depth_format != GL_NONE) {
    const bool has_stencil = depth_format == GL_DEPTH24_STENCIL8;
    depth = attach(has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, depth_format,
                   GL_NEAREST);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("OpenGL cannot draw into a target of these formats");
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.x, size.y);
}

void Target::clear(vec4 color) const {
  bind();
  glClearColor(color.r, color.g, color.b, color.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glClearColor(0, 0, 0, 0);
}

void bind_window(ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, size.x, size.y);
}

}  // namespace rastrum::scenes
