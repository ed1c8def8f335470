// The same three rings, sent as indexed triangles, unindexed triangles or one strip, or as wires.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

enum class Layout { kIndexed, kUnindexed, kStrip, kWireframe };

constexpr int kAround = 48;
constexpr int kAcross = 16;

/// Repeated indices join the rows, through triangles of no area.
std::vector<GLushort> strip_indices() {
  std::vector<GLushort> indices;
  for (int row = 0; row < kAcross; ++row) {
    const int below = row * (kAround + 1);
    const int above = below + kAround + 1;
    if (row > 0) indices.insert(indices.end(), {indices.back(), static_cast<GLushort>(above)});
    for (int x = 0; x <= kAround; ++x) {
      indices.push_back(above + x);
      indices.push_back(below + x);
    }
  }
  return indices;
}

std::function<void()> upload(Shape shape, Layout layout) {
  if (layout == Layout::kUnindexed) {
    std::vector<Vertex> corners;
    corners.reserve(shape.indices.size());
    for (const GLushort index : shape.indices) corners.push_back(shape.vertices[index]);
    return [buffer = make_buffer(GL_ARRAY_BUFFER, corners), count = corners.size()] {
      bind_vertices(buffer);
      glDrawArrays(GL_TRIANGLES, 0, count);
    };
  }
  if (layout != Layout::kStrip) return [mesh = Mesh(shape)] { mesh.draw(); };
  shape.indices = strip_indices();
  return [mesh = Mesh(shape)] { mesh.draw(GL_TRIANGLE_STRIP); };
}

// Tints each row of cells, and darkens one triangle of each cell, so that the mesh shows.
constexpr const char* kFacetFragment = R"(
  uniform float hue; uniform vec2 cells;
  void main() {
    vec2 within = fract(place * cells);
    vec3 paint = rainbow(hue + 0.4 * floor(place.y * cells.y) / cells.y);
    gl_FragColor = vec4(lit(paint * (within.x + within.y < 1.0 ? 1.0 : 0.8), facing, point), 1.0);
  })";

template <Layout kLayout>
DrawFrame rings(ivec2 size) {
  const Program solid(kMeshVertex, kFacetFragment);
  const Program plain(kMeshVertex, kPaintFragment);
  const auto draw_ring = upload(torus(0.3F, {kAround, kAcross}), kLayout);
  const Stage stage;
  const Camera camera(size, {0, 2.4, 5.4}, {0, 1.15, 0});
  glEnable(GL_CULL_FACE);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(2, 2);
  return [=](int frame) {
    stage.draw(camera, {{-1.3, 0, 1.2}, {1.3, 0, 1.2}});
    for (int i = 0; i < 3; ++i) {
      const mat4 model = placed({0, 1.3, 0}, 1, 0.25F) * moved({1.35F * (i - 1), 0, 0}) *
                         turned(0.9F + kTurn / 4 * i + 0.05F * frame, {1, 0, 0});
      if (kLayout == Layout::kWireframe) {
        plain.use(camera, model).set("paint", vec3(0.04, 0.05, 0.1));
        draw_ring();
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        plain.set("paint", 1.8F * rainbow(0.3F * i));
      } else {
        solid.use(camera, model).set("hue", 0.3F * i).set("cells", vec2(kAround, kAcross));
      }
      draw_ring();
      glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
  };
}

const Registration kIndexed(
    {"mesh-indexed",
     {"indexed meshes"},
     "Indexed triangles: the post-transform cache decides how often a vertex is shaded.",
     rings<Layout::kIndexed>});
const Registration kUnindexed(
    {"mesh-unindexed",
     {"unindexed meshes"},
     "The same triangles without indices: three vertices are fetched and shaded for each.",
     rings<Layout::kUnindexed>});
const Registration kStrips(
    {"mesh-strips",
     {"strips with degenerate triangles"},
     "The same surface as one strip: a third of the indices, and empty triangles to cull.",
     rings<Layout::kStrip>});
const Registration kWireframe(
    {"wireframe",
     {"wireframe"},
     "Hidden-line drawing: three lines set up for each triangle, and mostly empty quads.",
     rings<Layout::kWireframe>});

}  // namespace
}  // namespace rastrum::scenes
