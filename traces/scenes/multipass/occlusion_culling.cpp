// Rings behind walls, each drawn only if a query sees its box; and from above, what was drawn.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kColumns = 7;
constexpr int kRings = 3 * kColumns;

vec3 centre_of(int ring) {
  const ivec2 cell(ring % kColumns - kColumns / 2, ring / kColumns);
  return {2.2 * cell.x, 0.9, -2.4 * cell.y};
}

DrawFrame occlusion_culling(ivec2 size) {
  const Stage stage;
  const Program paint(kMeshVertex, kPaintFragment);
  const Program probe(kMeshVertex, "void main() {}");
  const Mesh block(box());
  const Mesh ring(
      Shape().add(torus(0.35F, {24, 12}), scaled(vec3(0.6)) * turned(kTurn / 4, {1, 0, 0})));
  const Mesh walls(Shape()
                       .add(box(), moved({-4.2, 1.3, 3}) * scaled({3, 1.3, 0.2}))
                       .add(box(), moved({4.2, 1.3, 3}) * scaled({3, 1.3, 0.2})));
  std::vector<GLuint> queries(kRings);
  glGenQueries(kRings, queries.data());
  glEnable(GL_CULL_FACE);
  const auto draw_walls = [=](const Camera& camera) {
    stage.draw(camera);
    paint.use(camera).set("paint", vec3(0.8, 0.5, 0.38));
    walls.draw();
  };
  const auto draw_seen = [=](const Camera& camera) {
    for (int i = 0; i < kRings; ++i) {
      paint.use(camera, moved(centre_of(i))).set("paint", rainbow(0.13F * i));
      glBeginConditionalRender(queries[i], GL_QUERY_WAIT);
      ring.draw();
      glEndConditionalRender();
    }
  };
  return [=](int frame) {
    const Panels panels(size, {2, 1});
    const Camera camera(panels.size(), {0.8 + 0.2 * frame, 2.2, 11}, {0, 1.2, 0}, 0.8F);
    panels.select(0);
    draw_walls(camera);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    for (int i = 0; i < kRings; ++i) {
      probe.use(camera, moved(centre_of(i)) * scaled({0.81, 0.81, 0.21}));
      glBeginQuery(GL_SAMPLES_PASSED, queries[i]);
      block.draw();
      glEndQuery(GL_SAMPLES_PASSED);
    }
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    draw_seen(camera);
    caption("view");

    const Camera above(panels.size(), {0, 13, 8}, {0, 0, -0.5}, 1.15F);
    panels.select(1);
    draw_walls(above);
    for (int i = 0; i < kRings; ++i) {
      paint.use(above, moved(centre_of(i) * vec3(1, 0, 1)) * scaled({0.8, 0.05, 0.3}))
          .set("paint", vec3(0.15));
      block.draw();
    }
    draw_seen(above);
    caption("what was drawn");
  };
}

const Registration kOcclusionCulling(
    {"occlusion-culling",
     {"occlusion culling"},
     "Queries on bounding boxes, and draws that the command processor skips by their results.",
     occlusion_culling});

}  // namespace
}  // namespace rastrum::scenes
