// An island, raised from a flat grid by a height map that the vertex shader reads.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kLandVertex = R"(
  uniform sampler2D heights;
  float height(vec2 at) { return 0.62 * textureLod(heights, at, 0.0).r - 0.1; }
  void main() {
    const vec2 reach = vec2(1.0 / 64.0, 0.0);
    vec3 slope = vec3(height(uv - reach) - height(uv + reach), 4.0 * reach.x,
                      height(uv + reach.yx) - height(uv - reach.yx));
    emit(position + vec3(0.0, height(uv), 0.0), slope);
  })";

constexpr const char* kLandFragment = R"(
  void main() {
    float level = normalize(facing).y;
    vec3 paint = mix(vec3(0.5, 0.42, 0.36), vec3(0.3, 0.55, 0.2), smoothstep(0.55, 0.8, level));
    paint = mix(vec3(0.9, 0.8, 0.55), paint, smoothstep(0.05, 0.2, point.y));
    paint = mix(paint, vec3(1.0), smoothstep(1.6, 1.8, point.y + 0.5 * level));
    paint = mix(vec3(0.0, 0.2, 0.35), paint, smoothstep(-0.45, 0.0, point.y));
    gl_FragColor = vec4(lit(paint, facing, point), 1.0);
  })";

constexpr const char* kSeaFragment = R"(
  void main() {
    float depth = smoothstep(2.8, 4.4, length(point.xz));
    gl_FragColor = vec4(hazed(vec3(0.05, 0.38, 0.52), point), 0.5 + 0.5 * depth);
  })";

DrawFrame displacement(ivec2 size) {
  const GLuint heights = make_rgba_texture(
      ivec2(128), GL_LINEAR,
      [](vec2 uv) {
        const float ridges = 1 - glm::abs(2 * fractal(uv, 5, 4) - 1);
        const float dome = 1 - glm::smoothstep(0.0F, 0.55F, glm::length(uv - 0.5F));
        return vec4(dome * (0.15F + 0.85F * ridges * ridges), 0, 0, 0);
      },
      GL_CLAMP_TO_EDGE);
  const Program land(kLandVertex, kLandFragment);
  const Program sea(kMeshVertex, kSeaFragment);
  const Mesh grid(plane({64, 64}));
  const Mesh water(plane({8, 8}));
  const Stage stage;
  const Camera camera(size, {0, 3.3, 8.8}, {0, 0.5, 0});
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return [=](int frame) {
    stage.draw_sky(camera);
    land.use(camera, placed(vec3(0), 5, 0.3F + 0.03F * frame)).bind("heights", 0, heights);
    grid.draw();
    glEnable(GL_BLEND);
    sea.use(camera, scaled(vec3(120)));
    water.draw();
    glDisable(GL_BLEND);
  };
}

const Registration kDisplacement(
    {"displacement",
     {"displacement by vertex texture fetch"},
     "Five texture reads for each vertex: texture latency ahead of the rasterizer.",
     displacement});

}  // namespace
}  // namespace rastrum::scenes
