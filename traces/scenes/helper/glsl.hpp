// The GLSL that programs share.
#pragma once

namespace rastrum::scenes {

/// Starts every OpenGL 3.3 shader. Program::use sets `camera`, `eye` and `model`.
constexpr const char* kPrelude = R"(#version 330 compatibility
  uniform mat4 camera, model; uniform vec3 eye;
  const float kTurn = 6.2831853;
  const vec3 kSun = vec3(-0.55, 0.62, 0.56);
  vec3 sky(vec3 direction) {
    float height = abs(direction.y);
    vec3 glow = mix(vec3(0.96, 0.8, 0.64), vec3(0.45, 0.6, 0.8), smoothstep(0.0, 0.2, height));
    return mix(glow, vec3(0.12, 0.24, 0.52), smoothstep(0.1, 0.8, height));
  }
  // Ambient from the sky, and Blinn-Phong from the part of the sun that is seen.
  vec3 lit(vec3 paint, vec3 normal, vec3 point, float sun_share) {
    vec3 n = normalize(normal), halfway = normalize(kSun + normalize(eye - point));
    vec3 ambient = mix(vec3(0.2, 0.17, 0.16), vec3(0.32, 0.37, 0.47), 0.5 + 0.5 * n.y);
    vec3 sun = vec3(0.9, 0.82, 0.68) * sun_share * max(dot(n, kSun), 0.0);
    return paint * (ambient + sun) + 0.5 * sun * pow(max(dot(n, halfway), 0.0), 48.0);
  }
  vec3 lit(vec3 paint, vec3 normal, vec3 point) { return lit(paint, normal, point, 1.0); }
  vec3 hazed(vec3 color, vec3 point) {
    vec3 ray = point - eye;
    return mix(sky(normalize(ray)), color, exp2(-0.0006 * dot(ray, ray)));
  }
  vec3 rainbow(float hue) { return 0.55 + 0.4 * cos(kTurn * (hue - vec3(0, 1, 2) / 3.0)); }
)";

/// Follows the prelude in a vertex shader. `emit` takes a vertex in the model's space.
constexpr const char* kVertexPrelude = R"(
  in vec3 position, normal; in vec2 uv;
  out vec3 point, facing; out vec2 place;
  void emit(vec3 at, vec3 towards) {
    point = (model * vec4(at, 1.0)).xyz;
    facing = mat3(model) * towards;
    place = uv;
    gl_Position = camera * vec4(point, 1.0);
  }
)";

/// Follows the prelude in a fragment shader: the world's position and normal, and the texture's.
constexpr const char* kFragmentPrelude = R"(
  in vec3 point, facing; in vec2 place;
)";

constexpr const char* kMeshVertex = "void main() { emit(position, normal); }";

/// For draw_screen: `place` runs from 0 to 1 over the viewport.
constexpr const char* kScreenVertex =
    "void main() { place = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }";

/// Sunlit in one colour.
constexpr const char* kPaintFragment = R"(
  uniform vec3 paint;
  void main() { gl_FragColor = vec4(hazed(lit(paint, facing, point), point), 1.0); })";

}  // namespace rastrum::scenes
