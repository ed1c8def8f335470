#include "traces/scenes/helper/mesh.hpp"

#include <cstddef>

namespace rastrum::scenes {

Shape& Shape::add(const Shape& other, const mat4& transform) {
  for (const GLushort index : other.indices) indices.push_back(vertices.size() + index);
  const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(transform)));
  for (const Vertex& vertex : other.vertices) {
    vertices.push_back({transform * vec4(vertex.position, 1),
                        glm::normalize(for_normals * vertex.normal), vertex.uv});
  }
  return *this;
}

Shape surface(ivec2 cells, const std::function<Vertex(vec2)>& vertex_at) {
  Shape shape;
  for (int y = 0; y <= cells.y; ++y) {
    for (int x = 0; x <= cells.x; ++x) {
      const int corner = static_cast<int>(shape.vertices.size());
      shape.vertices.push_back(vertex_at(vec2(x, y) / vec2(cells)));
      if (x == cells.x || y == cells.y) continue;
      const int above = cells.x + 1;
      for (const int step : {0, 1, above, above, 1, above + 1}) {
        shape.indices.push_back(corner + step);
      }
    }
  }
  return shape;
}

Shape quad(ivec2 cells) {
  return surface(cells, [](vec2 uv) { return Vertex{{2.0F * uv - 1.0F, 0}, {0, 0, 1}, uv}; });
}

Shape plane(ivec2 cells) {
  return surface(cells, [](vec2 uv) {
    return Vertex{{2 * uv.x - 1, 0, 1 - 2 * uv.y}, {0, 1, 0}, uv};
  });
}

Shape box() {
  Shape shape;
  for (const vec3 out : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0),
                         vec3(0, 0, 1), vec3(0, 0, -1)}) {
    const vec3 up = out.y == 0 ? vec3(0, 1, 0) : vec3(0, 0, -1);
    shape.add(quad(), mat4(vec4(glm::cross(up, out), 0), vec4(up, 0), vec4(out, 0), vec4(out, 1)));
  }
  return shape;
}

Shape sphere(ivec2 cells) {
  return surface(cells, [](vec2 uv) {
    const float around = kTurn * glm::fract(uv.x);
    const float radius = glm::sin(kTurn / 2 * glm::min(uv.y, 1 - uv.y));
    const vec3 out(-radius * glm::sin(around), -glm::cos(kTurn / 2 * uv.y),
                   -radius * glm::cos(around));
    return Vertex{out, out, uv};
  });
}

Shape torus(float tube_radius, ivec2 cells) {
  return surface(cells, [=](vec2 uv) {
    const vec2 angle = kTurn * glm::fract(uv);
    const vec3 centre(-glm::sin(angle.x), 0, -glm::cos(angle.x));
    const vec3 out = -glm::cos(angle.y) * centre - vec3(0, glm::sin(angle.y), 0);
    return Vertex{centre + tube_radius * out, out, uv};
  });
}

const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void bind_vertices(GLuint buffer) {
  const auto feed = [](GLuint location, GLint components, std::size_t offset_bytes) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offset_bytes));
  };
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  feed(0, 3, offsetof(Vertex, position));
  feed(1, 3, offsetof(Vertex, normal));
  feed(2, 2, offsetof(Vertex, uv));
}

Mesh::Mesh(const Shape& shape)
    : vertices_(make_buffer(GL_ARRAY_BUFFER, shape.vertices)),
      indices_(make_buffer(GL_ELEMENT_ARRAY_BUFFER, shape.indices)),
      count_(static_cast<GLsizei>(shape.indices.size())) {}

Mesh::Mesh(ivec2 cells, const std::function<Vertex(vec2)>& vertex_at)
    : Mesh(surface(cells, vertex_at)) {}

void Mesh::bind() const {
  bind_vertices(vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
}

void Mesh::draw(GLenum primitive) const {
  bind();
  glDrawElements(primitive, count_, GL_UNSIGNED_SHORT, nullptr);
}

void Mesh::draw_instances(int instances) const {
  bind();
  glDrawElementsInstanced(GL_TRIANGLES, count_, GL_UNSIGNED_SHORT, nullptr, instances);
}

void Mesh::draw_fixed_function() const {
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_NORMAL_ARRAY);
  glVertexPointer(3, GL_FLOAT, sizeof(Vertex), buffer_offset(offsetof(Vertex, position)));
  glNormalPointer(GL_FLOAT, sizeof(Vertex), buffer_offset(offsetof(Vertex, normal)));
  glDrawElements(GL_TRIANGLES, count_, GL_UNSIGNED_SHORT, nullptr);
}

void draw_screen() {
  static const Mesh screen(quad());
  const bool was_testing = glIsEnabled(GL_DEPTH_TEST) != 0;
  glDisable(GL_DEPTH_TEST);
  screen.draw();
  if (was_testing) glEnable(GL_DEPTH_TEST);
}

}  // namespace rastrum::scenes
