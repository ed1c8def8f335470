#include "traces/scenes/helper/stage.hpp"

#include "traces/scenes/helper/glsl.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kSky = "void main() { gl_FragColor = vec4(sky(normalize(facing)), 1.0); }";

constexpr const char* kFloor = R"(
  uniform vec3 shadows[8]; uniform int shadow_count;
  void main() {
    vec2 wave = abs(fract(0.25 * point.xz + 0.25) - 0.5) - 0.25;
    vec2 side = clamp(wave / (0.15 * fwidth(point.xz) + 1e-4), -1.0, 1.0);
    float fade = 1.0 / (1.0 + 4.0 * fwidth(point.z));
    vec3 color = vec3(0.5, 0.49, 0.5) + 0.07 * side.x * side.y * fade;
    for (int i = 0; i < shadow_count; ++i) {
      color *= 0.4 + 0.6 * smoothstep(0.2, 1.3, distance(point.xz, shadows[i].xy) / shadows[i].z);
    }
    gl_FragColor = vec4(hazed(color, point), 1.0);
  })";

}  // namespace

Stage::Stage() : sky_(kRayVertex, kSky), floor_(kMeshVertex, kFloor), plane_(plane({8, 8})) {}

void Stage::draw_sky(const Camera& camera) const {
  sky_.use(camera);
  draw_screen();
}

void Stage::draw(const Camera& camera, std::vector<vec3> shadows) const {
  draw_sky(camera);
  floor_.use(camera, scaled(vec3(120))).set("shadow_count", static_cast<int>(shadows.size()));
  shadows.resize(8);
  floor_.set("shadows", shadows);
  plane_.draw();
}

}  // namespace rastrum::scenes
