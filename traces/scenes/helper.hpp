// What the scenes share: OpenGL ES 2.0 programs, and procedural meshes and textures.
#pragma once

#include <GLES2/gl2.h>

#include <functional>
#include <glm/glm.hpp>
#include <string>

namespace rastrum::scenes {

/// Draws one frame, by its number. A scene is a function that sets up and returns this.
using DrawFrame = std::function<void(int)>;

DrawFrame fill(glm::ivec2 size);
DrawFrame grid(glm::ivec2 size);
DrawFrame knot(glm::ivec2 size);

/// Its shaders may use the attributes `position`, `shade` and `uv`, and get high precision.
class Program {
 public:
  Program(const std::string& vertex_source, const std::string& fragment_source);

  const Program& use() const;
  const Program& set(const char* uniform, float value) const;
  const Program& set(const char* uniform, const glm::vec3& value) const;
  const Program& set(const char* uniform, const glm::mat4& value) const;

 private:
  GLuint id_;
};

struct Vertex {
  glm::vec3 position;
  glm::vec3 shade;  ///< A colour or a normal.
  glm::vec2 uv;
};

/// Indexed triangles over a grid of cells; `vertex_at` gets coordinates from 0 to 1.
class Mesh {
 public:
  Mesh(glm::ivec2 cells, const std::function<Vertex(glm::vec2)>& vertex_at);
  void draw() const;

 private:
  GLuint vertices_ = 0;
  GLuint indices_ = 0;
  GLsizei count_ = 0;
};

/// A repeating RGBA8 texture, left bound.
GLuint make_texture(int side, GLenum min_filter,
                    const std::function<glm::vec3(glm::vec2)>& color_at);

}  // namespace rastrum::scenes
