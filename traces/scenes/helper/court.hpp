// A court of arches and toys, for the scenes that draw one world in several passes.
#pragma once

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {

/// Its GLSL may call albedo(), the colour of the floor or prop being drawn.
Program court_program(const std::string& fragment, const std::string& vertex = kMeshVertex);

class Court {
 public:
  struct Prop {
    std::size_t shape;
    mat4 model;
    vec3 paint;
  };

  /// Arches stand one behind another, along -z.
  explicit Court(int arches = 1);

  /// Closed, and numbered as in Prop::shape.
  static std::vector<Shape> shapes();
  /// The usual view, which circles slowly.
  static Camera camera(ivec2 size, int frame);

  // These need the program to be in use, with its camera.
  void draw_floor(const Program& program) const;
  void draw_props(const Program& program, const mat4& transform = mat4(1)) const;
  void draw(const Program& program) const;

  void draw_sky(const Camera& camera) const;
  /// Sky, floor and props, with no shadows.
  void draw_sunlit(const Camera& camera) const;

  std::vector<Prop> props;

 private:
  std::vector<Mesh> meshes_;
  Mesh floor_;
  Stage stage_;
  Program sunlit_;
};

/// A lamp's light on a surface; it fades to nothing at `lamp.w` from `lamp.xyz`.
constexpr const char* kLampLight = R"(
  vec3 lamp_light(vec4 lamp, vec3 glow, vec3 paint, vec3 n, vec3 at) {
    vec3 ray = lamp.xyz - at, towards = normalize(ray);
    float reach = max(1.0 - length(ray) / lamp.w, 0.0);
    float glint = pow(max(dot(n, normalize(towards + normalize(eye - at))), 0.0), 40.0);
    return glow * reach * reach * max(dot(n, towards), 0.0) * (paint + 0.6 * glint);
  })";

/// The world's point at a pixel, from a depth texture and the inverse of the camera.
constexpr const char* kUnproject = R"(
  uniform sampler2D depths; uniform mat4 uncamera;
  vec3 point_at(vec2 at) {
    vec4 world = uncamera * vec4(2.0 * vec3(at, textureLod(depths, at, 0.0).r) - 1.0, 1.0);
    return world.xyz / world.w;
  })";

/// Sets the uniforms of kUnproject; the depths take unit 0.
void bind_depths(const Program& program, const Target& target, const Camera& camera);

}  // namespace rastrum::scenes
