// Vectors, transforms, the camera and noise.
#pragma once

#include <glm/glm.hpp>

namespace rastrum::scenes {

using glm::ivec2;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float kTurn = 6.28318530717958647692F;

mat4 moved(vec3 offset);
mat4 scaled(vec3 factors);
mat4 turned(float radians, vec3 axis = {0, 1, 0});
/// Scaled, then turned about y, then moved.
mat4 placed(vec3 position, float scale = 1, float radians = 0);

struct Camera {
  Camera(ivec2 size, vec3 from, vec3 target, float fov_radians = 0.7F, float near = 0.5F,
         float far = 200, vec3 up = {0, 1, 0});

  vec3 eye;
  mat4 view;
  mat4 projection;
};

/// From 0 to 1, and the same on every machine.
float random(int x, int y = 0, int z = 0);
/// Smooth value noise from 0 to 1, with `cells` cells to a unit, that repeats each unit.
float noise(vec3 point, int cells);
/// The mean of `octaves` of noise, each twice as fine and half as strong as the last.
float fractal(vec2 point, int cells, int octaves = 3);
/// A bright colour; the hue repeats each unit.
vec3 rainbow(float hue);

}  // namespace rastrum::scenes
