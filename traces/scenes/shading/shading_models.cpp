// One coarse torus under four shading models.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kPhongLight = R"(
  vec3 phong(vec3 n) {
    float glint = pow(max(dot(reflect(-kSun, n), normalize(eye - point)), 0.0), 24.0);
    return vec3(0.9, 0.3, 0.2) * (0.25 + 0.8 * max(dot(n, kSun), 0.0)) + 0.8 * glint;
  })";

constexpr const char* kToon = R"(
  void main() {
    vec3 n = normalize(facing);
    float light = dot(n, kSun);
    vec3 bands = smoothstep(-0.015, 0.015, light - vec3(0.1, 0.6, 0.95));
    vec3 color = vec3(0.9, 0.3, 0.2) * (0.4 + 0.3 * bands.x + 0.35 * bands.y) + 0.5 * bands.z;
    gl_FragColor = vec4(color * smoothstep(0.3, 0.36, dot(n, normalize(eye - point))), 1.0);
  })";

/// Lights each vertex; `qualifier` says how the colour reaches a pixel.
Program per_vertex(const std::string& qualifier) {
  return {kPhongLight + qualifier + R"( out vec3 color;
            void main() { emit(position, normal); color = phong(facing); })",
          qualifier + " in vec3 color; void main() { gl_FragColor = vec4(color, 1.0); }"};
}

DrawFrame shading_models(ivec2 size) {
  const std::array<Program, 4> programs = {
      per_vertex("flat"), per_vertex("smooth"),
      Program(
          kMeshVertex,
          kPhongLight +
              std::string("void main() { gl_FragColor = vec4(phong(normalize(facing)), 1.0); }")),
      Program(kMeshVertex, kToon)};
  const std::array<const char*, 4> names = {"flat", "Gouraud", "Phong", "toon"};
  const Mesh ring(torus(0.45F, {20, 12}));
  const Stage stage;
  const Panels panels(size, {2, 2}, /*has_gaps=*/true);
  const Camera camera(panels.size(), {0, 2.2, 5}, {0, 1.15, 0});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    for (int i = 0; i < 4; ++i) {
      panels.select(i);
      stage.draw(camera, {{0.2, -0.2, 1.4}});
      programs[i].use(camera,
                      placed({0, 1.35, 0}, 1, 0.4F + 0.05F * frame) * turned(0.8F, {1, 0, 0}));
      ring.draw();
      caption(names[i]);
    }
  };
}

const Registration kShadingModels(
    {"shading-models",
     {"flat shading", "Gouraud shading", "Phong shading", "toon shading"},
     "The same light worked out for each vertex or for each pixel: load moves between the two.",
     shading_models});

}  // namespace
}  // namespace rastrum::scenes
