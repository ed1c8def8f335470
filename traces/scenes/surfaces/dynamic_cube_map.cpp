// A mirror ball among circling shapes, which are drawn into its cube map every frame.
#include "traces/scenes/helper.hpp"
#include "traces/scenes/helper/cube_target.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kShapes = 7;

constexpr const char* kMirror = R"(
  uniform samplerCube world;
  void main() {
    gl_FragColor = texture(world, reflect(point - eye, normalize(facing))) * vec4(0.9, 0.92, 0.97, 1.0);
  })";

DrawFrame dynamic_cube_map(ivec2 size) {
  const Program paint(kMeshVertex, kPaintFragment);
  const Program mirror(kMeshVertex, kMirror);
  const Mesh ball(sphere());
  const Mesh cube(box());
  const Mesh ring(torus(0.45F, {16, 8}));
  const Stage stage;
  const CubeTarget world(size.y * 2 / 5);
  const vec3 centre(0, 1.5, 0);
  const Camera camera(size, {0, 2.8, 6.6}, {0, 1.15, 0});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    std::vector<vec3> shadows(kShapes + 1, {0, 0, 1.3});
    for (int i = 0; i < kShapes; ++i) {
      const float angle = kTurn * (i + 0.5F) / kShapes + 0.04F * frame;
      shadows[i] = {2.7F * glm::sin(angle), 2.7F * glm::cos(angle), 0.6};
    }
    const auto draw_world = [&](const Camera& view) {
      stage.draw(view, shadows);
      for (int i = 0; i < kShapes; ++i) {
        paint.use(view,
                  placed({shadows[i].x, 0.7, shadows[i].y}, 0.38F, i) * turned(0.8F, {1, 0, 0}));
        paint.set("paint", rainbow(static_cast<float>(i) / kShapes));
        (i % 2 == 0 ? cube : ring).draw();
      }
    };
    world.capture(centre, draw_world);
    bind_window(size);
    draw_world(camera);
    mirror.use(camera, placed(centre, 1.4F)).bind("world", 0, world.texture(), GL_TEXTURE_CUBE_MAP);
    ball.draw();
  };
}

const Registration kDynamicCubeMap(
    {"dynamic-cube-map",
     {"a dynamic cube map"},
     "The scene drawn seven times a frame, with a change of target each time.",
     dynamic_cube_map});

}  // namespace
}  // namespace rastrum::scenes
