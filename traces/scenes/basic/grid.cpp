// One indexed full-screen mesh of 100×100 cells, Gouraud-shaded and depth-tested.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

DrawFrame grid(glm::ivec2 /*size*/) {
  const Program program = Program::es2(
      R"(uniform mat4 transform; varying vec3 color;
         void main() { color = shade; gl_Position = transform * vec4(position, 1.0); })",
      R"(varying vec3 color;
         void main() { gl_FragColor = vec4(color, 1.0); })");
  const Mesh mesh({100, 100}, [](glm::vec2 uv) {
    const float wave = glm::sin(40 * uv.x) * glm::sin(30 * uv.y);
    return Vertex{{2.0F * uv - 1.0F, 0.5F * wave}, {uv, 0.5F + 0.5F * wave}, uv};
  });
  return [=](int /*frame*/) {
    program.use().set("transform", glm::mat4(1));
    mesh.draw();
  };
}

const Registration kGrid(
    {.name = "grid",
     .techniques = {"triangle rate"},
     .stresses = "20,000 small triangles: vertex fetch, the post-transform cache and setup.",
     .set_up = grid,
     .is_es2 = true});

}  // namespace
}  // namespace rastrum::scenes
