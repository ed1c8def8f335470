#include "traces/scenes/helper/patterns.hpp"

namespace rastrum::scenes {

vec4 bricks(vec2 uv) {
  const int course = static_cast<int>(4 * uv.y);
  const vec2 at(2 * glm::fract(uv.x + 0.25F * static_cast<float>(course % 2)), 4 * uv.y);
  const vec2 inset = (0.5F - glm::abs(glm::fract(at) - 0.5F)) * vec2(2, 1);
  const float grain = fractal(uv, 8, 2);
  const float edge = glm::min(inset.x, inset.y) + 0.04F * (grain - 0.5F);
  const vec3 clay = glm::mix(vec3(0.68, 0.3, 0.2), vec3(0.85, 0.55, 0.35),
                             random(static_cast<int>(at.x), course));
  return {glm::mix(vec3(0.5, 0.48, 0.45), clay, glm::smoothstep(0.04F, 0.08F, edge)) *
              (0.85F + 0.3F * grain),
          glm::smoothstep(0.03F, 0.17F, edge) * (0.85F + 0.15F * grain)};
}

}  // namespace rastrum::scenes
