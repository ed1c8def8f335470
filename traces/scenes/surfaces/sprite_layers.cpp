// A side-scrolling landscape: blended layers that slide at their own speeds, with balloons between.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kLayers = 5;

constexpr const char* kSpriteVertex = R"(
  uniform vec4 area; uniform float scroll;
  void main() {
    place = uv + vec2(scroll, 0.0);
    gl_Position = vec4(area.xy + area.zw * position.xy, 0.0, 1.0);
  })";

constexpr const char* kSpriteFragment = R"(
  uniform sampler2D sprite; uniform vec3 tint;
  void main() { gl_FragColor = texture(sprite, place) * vec4(tint, 1.0); })";

GLuint make_hills(int layer) {
  const GLuint texture = make_rgba_texture({256, 64}, GL_LINEAR, [=](vec2 uv) {
    const float firs = layer < 2 ? 0 : 0.3F * glm::abs(glm::fract(uv.x * (52 - 8 * layer)) - 0.5F);
    const float top = 0.3F + 0.55F * fractal({uv.x, 0.19F * layer}, 6 - layer) + firs;
    return vec4(vec3(1.25F - 0.45F * uv.y), 0.5F + 45 * (top - uv.y));
  });
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

vec4 balloon_texel(vec2 uv) {
  const vec2 at = uv - vec2(0.5, 0.62);
  if (uv.y < 0.14F) return {0.35, 0.25, 0.15, glm::abs(at.x) < 0.06F && uv.y > 0.04F ? 1 : 0};
  const float round = glm::sqrt(glm::max(0.12F - at.y * at.y, 0.0F));
  const float width = glm::max(round, at.y < -0.2F ? 0.75F * (uv.y - 0.06F) : 0.0F);
  const float gore = glm::cos(9 * at.x / (width + 0.01F));
  return {vec3((0.8F + 0.2F * glm::clamp(3 * gore, -1.0F, 1.0F)) * (1 - 0.6F * at.x)),
          50 * (width - glm::abs(at.x))};
}

DrawFrame sprite_layers(ivec2 size) {
  std::vector<GLuint> hills(kLayers);
  for (int layer = 0; layer < kLayers; ++layer) hills[layer] = make_hills(layer);
  const GLuint balloon =
      make_rgba_texture(ivec2(64), GL_LINEAR_MIPMAP_LINEAR, balloon_texel, GL_CLAMP_TO_EDGE);
  const GLuint dusk = make_rgba_texture(
      ivec2(32), GL_LINEAR,
      [](vec2 uv) {
        const float glow = glm::exp(-4 * glm::distance(uv, vec2(0.7, 0.65)));
        return vec4(glm::mix(vec3(1.4, 0.8, 0.3), vec3(0.35, 0.4, 0.7), uv.y) + 0.4F * glow, 1);
      },
      GL_CLAMP_TO_EDGE);
  const Program program(kSpriteVertex, kSpriteFragment);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return [=](int frame) {
    const auto draw = [&](GLuint sprite, vec4 area, vec3 tint, float scroll) {
      program.use()
          .bind("sprite", 0, sprite)
          .set("area", area)
          .set("tint", tint)
          .set("scroll", scroll);
      draw_screen();
    };
    draw(dusk, {0, 0, 1, 1}, vec3(1), 0);
    for (int layer = 0; layer < kLayers; ++layer) {
      const float slide = 0.004F * frame * (layer + 1);
      const vec3 tint =
          glm::mix(vec3(0.75, 0.55, 0.65), vec3(0.05, 0.12, 0.2), layer / (kLayers - 1.0F));
      draw(hills[layer], {0, -0.02F - 0.19F * layer, 1, 0.5}, tint, slide);
      for (int i = 0; i < 6 - layer; ++i) {
        const float radius = 0.04F + 0.035F * layer;
        const vec2 centre(1.9F * random(i, layer, 1) - 0.95F - 2 * slide,
                          0.85F - 0.12F * layer - 0.7F * random(i, layer, 2));
        draw(balloon, {centre, radius * size.y / size.x, radius}, 0.2F + rainbow(random(i, layer)),
             0);
      }
    }
  };
}

const Registration kSpriteLayers(
    {"sprite-layers",
     {"sprite layers"},
     "2D layers with no depth test: blending, colour bandwidth, and many small draws.",
     sprite_layers});

}  // namespace
}  // namespace rastrum::scenes
