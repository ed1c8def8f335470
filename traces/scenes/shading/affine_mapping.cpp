// A box on a board, textured without and with perspective correction.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

Program textured(const std::string& qualifier) {
  return {qualifier + " out vec2 texel; void main() { emit(position, normal); texel = 4.0 * uv; }",
          qualifier + R"( in vec2 texel; uniform sampler2D image; uniform vec3 paint;
            void main() {
              gl_FragColor = vec4(lit(mix(paint, vec3(1.0), texture(image, texel).r), facing, point), 1.0);
            })"};
}

DrawFrame affine_mapping(ivec2 size) {
  const std::array<Program, 2> programs = {textured("noperspective"), textured("smooth")};
  make_texture(64, GL_LINEAR_MIPMAP_LINEAR,
               [](vec2 uv) { return vec3((uv.x < 0.5F) == (uv.y < 0.5F) ? 1 : 0); });
  const Mesh board(plane());
  const Mesh cube(box());
  const Stage stage;
  const Panels panels(size, {2, 1}, /*has_gaps=*/true);
  const Camera camera(panels.size(), {0, 3, 3.9}, {0, 0.5, 0}, 1.2F);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    for (int i = 0; i < 2; ++i) {
      panels.select(i);
      stage.draw_sky(camera);
      programs[i].use(camera, scaled({1.7, 1, 2.2})).set("paint", vec3(0.1, 0.25, 0.5));
      board.draw();
      programs[i]
          .use(camera, placed({0, 1.6, 0}, 0.8F, 0.6F + 0.05F * frame))
          .set("paint", vec3(0.9, 0.25, 0.15));
      cube.draw();
      caption(i == 0 ? "affine" : "perspective-correct");
    }
  };
}

const Registration kAffineMapping({"affine-mapping",
                                   {"affine against perspective-correct"},
                                   "Both kinds of interpolation, over a few large triangles.",
                                   affine_mapping});

}  // namespace
}  // namespace rastrum::scenes
