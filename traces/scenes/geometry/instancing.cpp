// A field of columns that rise and fall, from one box and one draw.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kSide = 24;

constexpr const char* kColumnVertex = R"(
  layout(location = 3) in vec3 column;  // x, z and hue.
  uniform float time; out vec3 paint;
  void main() {
    float reach = length(column.xy);
    float height = 0.15 + (1.0 + cos(1.1 * reach - time)) * 3.0 / (2.5 + 0.3 * reach);
    emit(vec3(column.x, 0.5 * height, column.y) + position * vec3(0.27, 0.5 * height, 0.27), normal);
    paint = rainbow(column.z) * (0.7 + 0.35 * position.y);
  })";

constexpr const char* kColumnFragment = R"(
  in vec3 paint;
  void main() { gl_FragColor = vec4(lit(paint, facing, point), 1.0); })";

DrawFrame instancing(ivec2 size) {
  std::vector<vec3> columns;
  for (int z = kSide - 1; z >= 0; --z) {
    for (int x = 0; x < kSide; ++x) {
      const vec2 at = 0.66F * (vec2(x, z) - 0.5F * (kSide - 1));
      columns.emplace_back(at, 0.07F * glm::length(at) + 0.06F * random(x, z));
    }
  }
  make_buffer(GL_ARRAY_BUFFER, columns);
  glVertexAttribPointer(3, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glVertexAttribDivisor(3, 1);
  glEnableVertexAttribArray(3);
  const Program program(kColumnVertex, kColumnFragment);
  const Mesh column(box());
  const Stage stage;
  const Camera camera(size, {8, 9, 14}, {0.5, -0.6, 1});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    stage.draw(camera, {{0, 0, 10}});
    program.use(camera).set("time", 0.15F * frame);
    column.draw_instances(kSide * kSide);
  };
}

const Registration kInstancing(
    {"instancing",
     {"instancing"},
     "576 boxes in one draw: short instances, each with attributes of its own.",
     instancing});

}  // namespace
}  // namespace rastrum::scenes
