#include "traces/scenes/helper.hpp"

#include <array>
#include <cstddef>
#include <stdexcept>
#include <vector>

namespace rastrum::scenes {
namespace {

struct Attribute {
  const char* name;
  GLint components;
  std::size_t offset_bytes;
};

constexpr std::array<Attribute, 3> kAttributes = {{{"position", 3, offsetof(Vertex, position)},
                                                   {"shade", 3, offsetof(Vertex, shade)},
                                                   {"uv", 2, offsetof(Vertex, uv)}}};

GLuint compile(GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* const text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled != 0) return shader;
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  throw std::runtime_error(log.data());
}

template <class T>
GLuint make_buffer(GLenum target, const std::vector<T>& items) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, items.size() * sizeof(T), items.data(), GL_STATIC_DRAW);
  return buffer;
}

}  // namespace

Program::Program(const std::string& vertex_source, const std::string& fragment_source)
    : id_(glCreateProgram()) {
  glAttachShader(id_,
                 compile(GL_VERTEX_SHADER,
                         "attribute vec3 position, shade; attribute vec2 uv;\n" + vertex_source));
  glAttachShader(id_, compile(GL_FRAGMENT_SHADER, "precision highp float;\n" + fragment_source));
  for (GLuint i = 0; i < kAttributes.size(); ++i) glBindAttribLocation(id_, i, kAttributes[i].name);
  glLinkProgram(id_);
}

const Program& Program::use() const {
  glUseProgram(id_);
  return *this;
}

const Program& Program::set(const char* uniform, float value) const {
  glUniform1f(glGetUniformLocation(id_, uniform), value);
  return *this;
}

const Program& Program::set(const char* uniform, const glm::vec3& value) const {
  glUniform3fv(glGetUniformLocation(id_, uniform), 1, &value[0]);
  return *this;
}

const Program& Program::set(const char* uniform, const glm::mat4& value) const {
  glUniformMatrix4fv(glGetUniformLocation(id_, uniform), 1, GL_FALSE, &value[0][0]);
  return *this;
}

Mesh::Mesh(glm::ivec2 cells, const std::function<Vertex(glm::vec2)>& vertex_at) {
  std::vector<Vertex> vertices;
  std::vector<GLushort> indices;
  for (int y = 0; y <= cells.y; ++y) {
    for (int x = 0; x <= cells.x; ++x) {
      const int corner = static_cast<int>(vertices.size());
      vertices.push_back(vertex_at(glm::vec2(x, y) / glm::vec2(cells)));
      if (x == cells.x || y == cells.y) continue;
      const int above = cells.x + 1;
      for (const int step : {0, 1, above, above, 1, above + 1}) indices.push_back(corner + step);
    }
  }
  vertices_ = make_buffer(GL_ARRAY_BUFFER, vertices);
  indices_ = make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices);
  count_ = static_cast<GLsizei>(indices.size());
}

void Mesh::draw() const {
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  for (GLuint i = 0; i < kAttributes.size(); ++i) {
    glEnableVertexAttribArray(i);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer's offset as a pointer.
    const void* const offset = reinterpret_cast<const void*>(kAttributes[i].offset_bytes);
    glVertexAttribPointer(i, kAttributes[i].components, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset);
  }
  glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_SHORT, nullptr);
}

GLuint make_texture(int side, GLenum min_filter,
                    const std::function<glm::vec3(glm::vec2)>& color_at) {
  std::vector<glm::u8vec4> texels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::vec3 color = color_at((glm::vec2(x, y) + 0.5F) / static_cast<float>(side));
      texels.emplace_back(glm::round(glm::clamp(color, 0.0F, 1.0F) * 255.0F), 255);
    }
  }
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, static_cast<GLint>(min_filter));
  if (min_filter != GL_NEAREST && min_filter != GL_LINEAR) glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

}  // namespace rastrum::scenes
