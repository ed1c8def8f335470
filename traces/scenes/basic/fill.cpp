// Eight full-screen quads, back to front, depth-tested, with one bilinear 256×256 texture.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

DrawFrame fill(glm::ivec2 /*size*/) {
  const Program program = Program::es2(
      R"(uniform float depth; varying vec2 place;
         void main() { place = uv + depth; gl_Position = vec4(position.xy, depth, 1.0); })",
      R"(uniform sampler2D image; varying vec2 place;
         void main() { gl_FragColor = texture2D(image, place); })");
  const Mesh quad({1, 1}, [](glm::vec2 uv) { return Vertex{{2.0F * uv - 1.0F, 0}, {}, uv}; });
  make_texture(256, GL_LINEAR, [](glm::vec2 uv) {
    return glm::vec3(uv, 0.5F + 0.5F * glm::sin(200 * uv.x * uv.y));
  });
  return [=](int /*frame*/) {
    for (int layer = 0; layer < 8; ++layer) {
      program.use().set("depth", 0.8F - 0.2F * static_cast<float>(layer));
      quad.draw();
    }
  };
}

const Registration kFill({.name = "fill",
                          .techniques = {"fill rate"},
                          .stresses = "Eight textured layers drawn back to front: every pixel is "
                                      "shaded and written eight times.",
                          .set_up = fill,
                          .is_es2 = true});

}  // namespace
}  // namespace rastrum::scenes
