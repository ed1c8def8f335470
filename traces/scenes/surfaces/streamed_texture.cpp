// A curved screen that plays a film, uploaded afresh each frame, over its reflection.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kWidth = 128;
constexpr int kHeight = 64;

constexpr const char* kScreenFragment = R"(
  uniform sampler2D film;
  void main() {
    vec3 color = texture(film, place).rgb * (0.93 + 0.07 * cos(32.0 * kTurn * place.y));
    gl_FragColor = vec4(color * (point.y < 0.0 ? 0.5 * exp2(1.6 * point.y) : 1.0), 1.0);
  })";

/// A Julia set, whose constant moves.
vec4 film_texel(vec2 uv, int frame) {
  const vec2 constant(-0.8F + 0.02F * glm::sin(0.8F * frame),
                      0.19F + 0.02F * glm::cos(0.8F * frame));
  vec2 z = (uv - 0.5F) * vec2(3.4, 1.9);
  int steps = 0;
  for (; steps < 48 && glm::dot(z, z) < 16; ++steps)
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + constant;
  return {rainbow(0.62F + steps / 80.0F) * glm::min(0.2F + steps / 12.0F, 1.1F), 1};
}

DrawFrame streamed_texture(ivec2 size) {
  new_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
  glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, kWidth, kHeight);
  const Program program(kMeshVertex, kScreenFragment);
  const Mesh screen({24, 1}, [](vec2 uv) {
    const float angle = 1.3F * (uv.x - 0.5F);
    return Vertex{{5 * glm::sin(angle), 0.1F + 3 * uv.y, 4 - 5 * glm::cos(angle)}, {0, 0, 1}, uv};
  });
  const Camera camera(size, {-1.5, 1.3, 6}, {-0.2, 1.1, 0});
  glClearColor(0.02F, 0.02F, 0.04F, 1);
  return [=](int frame) {
    const auto texels =
        paint_texels({kWidth, kHeight}, [=](vec2 uv) { return film_texel(uv, frame); });
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kWidth, kHeight, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels.data());
    for (const float up : {1.0F, -1.0F}) {
      program.use(camera, scaled({1, up, 1}));
      screen.draw();
    }
  };
}

const Registration kStreamedTexture(
    {"streamed-texture",
     {"a texture uploaded each frame"},
     "New texels every frame: an upload, and a texture cache that starts cold.",
     streamed_texture});

}  // namespace
}  // namespace rastrum::scenes
