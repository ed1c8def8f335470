// Procedural meshes. Their front faces wind counter-clockwise.
#pragma once

#include <GL/gl.h>

#include <functional>
#include <vector>

#include "traces/scenes/helper/math.hpp"

namespace rastrum::scenes {

struct Vertex {
  vec3 position;
  vec3 normal;  ///< Or whatever else a scene's shaders want.
  vec2 uv;
};

/// Indexed triangles, before they are uploaded.
struct Shape {
  Shape& add(const Shape& other, const mat4& transform = mat4(1));

  std::vector<Vertex> vertices;
  std::vector<GLushort> indices;
};

/// A grid of cells; `vertex_at` gets coordinates from 0 to 1.
Shape surface(ivec2 cells, const std::function<Vertex(vec2)>& vertex_at);
/// From -1 to 1 in x and y, facing +z.
Shape quad(ivec2 cells = {1, 1});
/// From -1 to 1 in x and z, facing +y.
Shape plane(ivec2 cells = {1, 1});
/// From -1 to 1.
Shape box();
/// Of radius 1.
Shape sphere(ivec2 cells = {32, 16});
/// A ring of radius 1 round the y axis.
Shape torus(float tube_radius = 0.4F, ivec2 cells = {32, 16});

/// Leaves the buffer bound.
template <class T>
GLuint make_buffer(GLenum target, const std::vector<T>& items, GLenum usage = GL_STATIC_DRAW) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, items.size() * sizeof(T), items.data(), usage);
  return buffer;
}

/// A place in a bound buffer, as OpenGL takes it.
const void* buffer_offset(std::size_t bytes);
/// Feeds attributes 0 to 2 from a buffer of Vertex.
void bind_vertices(GLuint buffer);

class Mesh {
 public:
  explicit Mesh(const Shape& shape);
  Mesh(ivec2 cells, const std::function<Vertex(vec2)>& vertex_at);

  void bind() const;
  void draw(GLenum primitive = GL_TRIANGLES) const;
  void draw_instances(int instances) const;
  /// Through OpenGL 1's position and normal arrays.
  void draw_fixed_function() const;

 private:
  GLuint vertices_;
  GLuint indices_;
  GLsizei count_;
};

/// Covers the viewport, with no depth test. The program's vertex shader is kScreenVertex.
void draw_screen();

}  // namespace rastrum::scenes
