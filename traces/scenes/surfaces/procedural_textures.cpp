// Marble, wood and lava, worked out for each pixel from noise.
#include <array>

#include "traces/scenes/helper.hpp"
#include "traces/scenes/helper/patterns.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kSolidVertex =
    "out vec3 solid; void main() { emit(position, normal); solid = position; }";

constexpr std::array<const char*, 3> kMaterials = {
    R"(float vein = abs(sin(3.0 * (solid.x + solid.y) + 9.0 * fractal(2.2 * solid)));
       vec3 color = lit(mix(vec3(0.1, 0.25, 0.25), vec3(0.97), smoothstep(0.0, 0.6, vein)), facing, point);)",
    R"(float ring = sin(32.0 * length(solid.xy + 0.6) + 9.0 * fractal(solid * vec3(1.5, 1.5, 0.6)));
       vec3 wood = mix(vec3(0.85, 0.58, 0.3), vec3(0.5, 0.25, 0.1), smoothstep(0.0, 1.0, ring));
       vec3 color = lit(wood * (0.85 + 0.3 * noise(solid * vec3(40.0, 40.0, 3.0))), facing, point);)",
    R"(float heat = 1.0 - smoothstep(0.0, 0.09, abs(fractal(3.0 * solid) - 0.5));
       vec3 color = lit(vec3(0.16), facing, point) + pow(vec3(0.01 + 0.9 * heat), vec3(1.0, 3.0, 12.0));)"};

DrawFrame procedural_textures(ivec2 size) {
  std::vector<Program> programs;
  programs.reserve(kMaterials.size());
  for (const char* material : kMaterials) {
    programs.emplace_back(kSolidVertex, std::string(kNoise) + "in vec3 solid; void main() {" +
                                            material + "gl_FragColor = vec4(color, 1.0); }");
  }
  const Mesh ball(sphere());
  const Mesh block(Shape().add(box(), scaled({0.7, 1, 0.7})));
  const Stage stage;
  const Camera camera(size, {0, 2.8, 6.3}, {0, 1, 0});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    stage.draw(camera, {{-2.2, 0, 1}, {0, 0, 1.3}, {2.2, 0, 1}});
    for (int i = 0; i < 3; ++i) {
      programs[i].use(camera, placed({2.2F * (i - 1), 1, 0}, 1, -0.6F + 0.05F * frame));
      (i == 1 ? block : ball).draw();
    }
  };
}

const Registration kProceduralTextures(
    {"procedural-textures",
     {"procedural textures"},
     "Octaves of hashed noise in place of textures: integer and float arithmetic.",
     procedural_textures});

}  // namespace
}  // namespace rastrum::scenes
