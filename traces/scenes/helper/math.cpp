#include "traces/scenes/helper/math.hpp"

#include <cstdint>
#include <glm/gtc/matrix_transform.hpp>
#include <initializer_list>

namespace rastrum::scenes {

mat4 moved(vec3 offset) { return glm::translate(mat4(1), offset); }
mat4 scaled(vec3 factors) { return glm::scale(mat4(1), factors); }
mat4 turned(float radians, vec3 axis) { return glm::rotate(mat4(1), radians, axis); }

mat4 placed(vec3 position, float scale, float radians) {
  return moved(position) * turned(radians) * scaled(vec3(scale));
}

Camera::Camera(ivec2 size, vec3 from, vec3 target, float fov_radians, float near, float far,
               vec3 up)
    : eye(from),
      view(glm::lookAt(from, target, up)),
      projection(glm::perspective(fov_radians, vec2(size).x / vec2(size).y, near, far)) {}

float random(int x, int y, int z) {
  std::uint32_t bits = 1;
  for (const int word : {x, y, z, 0}) {
    bits = (bits + static_cast<std::uint32_t>(word)) * 0x9e3779b1U;
    bits ^= bits >> 15;
  }
  return static_cast<float>(bits >> 8) * 0x1p-24F;
}

float noise(vec3 point, int cells) {
  const vec3 at = glm::fract(point) * static_cast<float>(cells);
  const glm::ivec3 cell(at);
  const vec3 share = glm::smoothstep(0.0F, 1.0F, at - vec3(cell));
  const auto row = [&](int up, int back) {
    const int y = (cell.y + up) % cells;
    const int z = (cell.z + back) % cells;
    return glm::mix(random(cell.x % cells, y, z), random((cell.x + 1) % cells, y, z), share.x);
  };
  const auto sheet = [&](int back) { return glm::mix(row(0, back), row(1, back), share.y); };
  return glm::mix(sheet(0), sheet(1), share.z);
}

float fractal(vec2 point, int cells, int octaves) {
  float sum = 0;
  for (int i = 0; i < octaves; ++i) sum = 2 * sum + noise(vec3(point, 0), cells << i);
  return sum / static_cast<float>((1 << octaves) - 1);
}

vec3 rainbow(float hue) { return 0.55F + 0.4F * glm::cos(kTurn * (hue - vec3(0, 1, 2) / 3.0F)); }

}  // namespace rastrum::scenes
