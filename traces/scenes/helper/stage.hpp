// A sky and a floor, for the scenes whose subject is something else.
#pragma once

#include "traces/scenes/helper/mesh.hpp"
#include "traces/scenes/helper/program.hpp"

namespace rastrum::scenes {

class Stage {
 public:
  Stage();

  /// Draw it first: it covers the viewport, and leaves depth alone.
  void draw_sky(const Camera& camera) const;
  /// The sky, and tiles at y = 0. Each of up to 8 `shadows` is a dark patch: x, z and radius.
  void draw(const Camera& camera, std::vector<vec3> shadows = {}) const;

 private:
  Program sky_;
  Program floor_;
  Mesh plane_;
};

/// For draw_screen, after Program::use(camera): `facing` is the pixel's ray, of any length.
constexpr const char* kRayVertex = R"(
  void main() {
    vec3 right = transpose(camera)[0].xyz, up = transpose(camera)[1].xyz;
    facing = transpose(camera)[3].xyz + position.x * right / dot(right, right) +
             position.y * up / dot(up, up);
    place = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  })";

}  // namespace rastrum::scenes
