// A glass ring that bends a copy of the picture behind it, each colour by its own amount.
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kGlass = R"(
  uniform sampler2D behind;
  vec4 through(vec3 ray, vec3 n, float ratio) {
    vec4 at = camera * vec4(point + 1.6 * refract(ray, n, ratio), 1.0);
    return texture(behind, 0.5 + 0.5 * at.xy / at.w);
  }
  void main() {
    vec3 n = normalize(facing), ray = normalize(point - eye), bounce = reflect(ray, n);
    vec3 seen = vec3(through(ray, n, 0.7).r, through(ray, n, 0.68).g, through(ray, n, 0.66).b);
    float fresnel = 0.05 + 0.95 * pow(1.0 - min(abs(dot(n, ray)), 0.999), 4.0);
    float glint = pow(max(dot(bounce, kSun), 0.0), 80.0);
    gl_FragColor = vec4(mix(seen * vec3(0.85, 1.0, 1.0), sky(bounce), fresnel) + glint, 1.0);
  })";

DrawFrame refraction(ivec2 size) {
  const Court court;
  const Program glass(kMeshVertex, kGlass);
  const Mesh ring(torus(0.5F, {40, 20}));
  const GLuint behind = new_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, size.x, size.y);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    court.draw_sunlit(camera);
    glass.use(camera,
              placed({2.1, 2.9, 4.4}, 1.1F, 0.8F + 0.05F * frame) * turned(1.1F, {1, 0, 0}));
    glass.bind("behind", 0, behind);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);
    ring.draw();
  };
}

const Registration kRefraction(
    {"refraction",
     {"refraction"},
     "A copy of the frame in mid-frame, read back at three scattered places for each pixel.",
     refraction});

}  // namespace
}  // namespace rastrum::scenes
