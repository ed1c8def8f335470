#include "traces/scenes/helper/blur.hpp"

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

// The binomial weights 1 8 28 56 70 56 28 8 1, with a bilinear fetch for each outer pair.
constexpr const char* kBlur = R"(
  uniform sampler2D picture; uniform vec2 stride;
  vec4 pair(float at) {
    return texture(picture, place + at * stride) + texture(picture, place - at * stride);
  }
  void main() {
    gl_FragColor = (70.0 * texture(picture, place) + 84.0 * pair(4.0 / 3.0) +
                    9.0 * pair(28.0 / 9.0)) / 256.0;
  })";

}  // namespace

Blur::Blur(ivec2 size, GLenum format)
    : program_(kScreenVertex, kBlur), across_(size, {format}), down_(size, {format}) {}

GLuint Blur::apply(GLuint texture) const {
  const vec2 texel = 1.0F / vec2(down_.size);
  across_.bind();
  program_.use().bind("picture", 0, texture).set("stride", vec2(texel.x, 0));
  draw_screen();
  down_.bind();
  program_.bind("picture", 0, across_.colors[0]).set("stride", vec2(0, texel.y));
  draw_screen();
  return down_.colors[0];
}

}  // namespace rastrum::scenes
