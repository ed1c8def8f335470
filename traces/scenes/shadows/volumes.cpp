// Depth-fail shadow volumes, extruded by a geometry shader and faintly tinted.
#include <array>
#include <map>
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kLight = R"(
  uniform float sun;
  void main() {
    vec3 dark = hazed(lit(albedo(), facing, point, 0.0), point);
    vec3 bright = hazed(lit(albedo(), facing, point), point);
    gl_FragColor = vec4(mix(dark, bright - dark, sun), 1.0);
  })";

// A triangle that faces the sun gives two caps, and a side for each neighbour that does not.
constexpr const char* kExtrude = R"(
  layout(triangles_adjacency) in;
  layout(triangle_strip, max_vertices = 18) out;
  in vec3 point[];
  bool is_lit(vec3 a, vec3 b, vec3 c) { return dot(cross(b - a, c - a), kSun) > 0.0; }
  void corner(vec3 at, float reach) {
    gl_Position = camera * vec4(at - reach * kSun, 1.0);
    EmitVertex();
  }
  void side(vec3 a, vec3 beyond, vec3 b) {
    if (is_lit(a, beyond, b)) return;
    corner(a, 0.06); corner(a, 7.0); corner(b, 0.06); corner(b, 7.0);
    EndPrimitive();
  }
  void main() {
    if (!is_lit(point[0], point[2], point[4])) return;
    side(point[0], point[1], point[2]);
    side(point[2], point[3], point[4]);
    side(point[4], point[5], point[0]);
    corner(point[0], 0.06); corner(point[2], 0.06); corner(point[4], 0.06);
    EndPrimitive();
    corner(point[0], 7.0); corner(point[4], 7.0); corner(point[2], 7.0);
  })";

/// Welds vertices by position, and follows each index with the far corner across its edge.
Shape with_adjacency(const Shape& closed) {
  std::map<std::array<int, 3>, GLushort> welded;
  std::map<std::array<GLushort, 2>, GLushort> opposite;
  std::vector<std::array<GLushort, 2>> edges;
  for (std::size_t first = 0; first < closed.indices.size(); first += 3) {
    std::array<GLushort, 3> corners{};
    for (int i = 0; i < 3; ++i) {
      const GLushort index = closed.indices[first + i];
      const glm::ivec3 at(glm::round(closed.vertices[index].position * 1024.0F));
      corners[i] = welded.insert({{at.x, at.y, at.z}, index}).first->second;
    }
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
    for (int i = 0; i < 3; ++i) {
      edges.push_back({corners[i], corners[(i + 1) % 3]});
      opposite[edges.back()] = corners[(i + 2) % 3];
    }
  }
  Shape shape{closed.vertices, {}};
  for (const auto& [from, to] : edges) {
    shape.indices.insert(shape.indices.end(), {from, opposite.at({to, from})});
  }
  return shape;
}

DrawFrame shadow_volumes(ivec2 size) {
  const Court court;
  const Program light = court_program(kLight);
  const Program volume(kMeshVertex, "void main() { gl_FragColor = vec4(0.008, 0.016, 0.04, 0.0); }",
                       kExtrude);
  std::vector<Mesh> casters;
  for (const Shape& shape : Court::shapes()) casters.emplace_back(with_adjacency(shape));
  glDepthFunc(GL_LEQUAL);
  glBlendFunc(GL_ONE, GL_ONE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    glEnable(GL_CULL_FACE);
    court.draw_sky(camera);
    court.draw(light.use(camera).set("sun", 0.0F));

    glEnable(GL_BLEND);
    glEnable(GL_STENCIL_TEST);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glStencilFunc(GL_ALWAYS, 0, 0xff);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_INCR_WRAP, GL_KEEP);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_DECR_WRAP, GL_KEEP);
    for (const Court::Prop& prop : court.props) {
      volume.use(camera, prop.model);
      casters[prop.shape].draw(GL_TRIANGLES_ADJACENCY);
    }

    glEnable(GL_CULL_FACE);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    court.draw(light.use(camera).set("sun", 1.0F));
    glDepthMask(GL_TRUE);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
  };
}

const Registration kShadowVolumes({"shadow-volumes",
                                   {"stencil shadow volumes"},
                                   "Silhouettes found by a geometry shader, and long thin "
                                   "triangles counted in two-sided stencil.",
                                   shadow_volumes});

}  // namespace
}  // namespace rastrum::scenes
