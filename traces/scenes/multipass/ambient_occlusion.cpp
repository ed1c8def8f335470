// Screen-space ambient occlusion, on a pale court with no other shadows.
#include "traces/scenes/helper/blur.hpp"
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kNormalsAndDepths = R"(
  void main() {
    vec3 n = normalize(facing);
    gl_FragData[0] = vec4(mix(albedo(), vec3(1.0), 0.6) * (0.92 + 0.12 * dot(n, kSun)), 1.0);
    gl_FragData[1] = vec4(0.5 + 0.5 * n, 1.0);
  })";

// Twelve taps on a spiral, which turns from pixel to pixel of a 4 by 4 block.
constexpr const char* kOcclusion = R"(
  uniform sampler2D normals;
  void main() {
    vec2 size = vec2(textureSize(depths, 0));
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy), cell = ivec2(gl_FragCoord.xy) & 3;
    vec3 here = point_at((vec2(pixel) + 0.5) / size), n = 2.0 * texelFetch(normals, pixel, 0).xyz - 1.0;
    float reach = 1.6 * size.y / distance(here, eye), hidden = 0.0;
    for (int i = 0; i < 12; ++i) {
      float angle = 2.4 * float(i) + kTurn / 16.0 * float(7 * cell.x + 4 * cell.y);
      vec2 offset = floor(reach * (float(i) + 1.0) / 12.0 * vec2(cos(angle), sin(angle)) + 0.5);
      vec3 ray = point_at((vec2(pixel) + offset + 0.5) / size) - here;
      float range = length(ray) + 0.01;
      hidden += max(dot(n, ray) / range - 0.1, 0.0) * (1.0 - smoothstep(0.8, 2.2, range));
    }
    gl_FragColor = vec4(1.0 - 0.24 * hidden);
  })";

constexpr const char* kCombine = R"(
  uniform sampler2D picture, openness;
  void main() { gl_FragColor = vec4(texture(picture, place).rgb * texture(openness, place).r, 1.0); })";

DrawFrame ssao(ivec2 size) {
  const Court court;
  const Program surfaces = court_program(kNormalsAndDepths);
  const Program occlusion(kScreenVertex, std::string(kUnproject) + kOcclusion);
  const Program combine(kScreenVertex, kCombine);
  const Target buffer(size, {GL_RGBA8, GL_RGBA8}, GL_DEPTH_COMPONENT24);
  const Target noisy(size / 2, {GL_R8});
  const Blur blur(noisy.size, GL_R8);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    buffer.clear(vec4(0.9));
    court.draw(surfaces.use(camera));
    noisy.bind();
    bind_depths(occlusion.use(camera).bind("normals", 1, buffer.colors[1]), buffer, camera);
    draw_screen();
    const GLuint openness = blur.apply(noisy.colors[0]);
    bind_window(size);
    combine.use().bind("picture", 0, buffer.colors[0]).bind("openness", 1, openness);
    draw_screen();
  };
}

const Registration kSsao(
    {"ssao",
     {"SSAO"},
     "Twelve scattered reads of the depth buffer for each pixel of a half-size pass.",
     ssao});

}  // namespace
}  // namespace rastrum::scenes
