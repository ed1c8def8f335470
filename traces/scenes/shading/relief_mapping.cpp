// One flat square of bricks, given depth in four ways.
#include <array>

#include "traces/scenes/helper.hpp"
#include "traces/scenes/helper/patterns.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kSide = 128;
constexpr float kDepth = 0.07F;  // Of the mortar, as a share of the texture's side.

// Each method defines `shade(at, ray)`. The square lies flat: its tangents are x and -z.
constexpr const char* kSurface = R"(
  uniform sampler2D bricks, normals; uniform float depth;
  const vec3 kLight = vec3(-0.7, 0.5, -0.5);
  float height(vec2 at) { return textureLod(bricks, at, 0.0).a; }
  vec3 mapped_normal(vec2 at) { return 2.0 * textureLod(normals, at, 0.0).xzy - 1.0; }
  vec3 shaded(vec2 at, vec3 n, float sun_share) {
    float sun = sun_share * max(dot(normalize(n * vec3(1.0, 1.0, -1.0)), kLight), 0.0);
    return textureLod(bricks, at, 0.0).rgb * (vec3(0.3, 0.33, 0.42) + vec3(1.3, 1.2, 1.0) * sun);
  }
  vec3 shade(vec2 at, vec2 ray);
  void main() {
    vec3 view = point - eye;
    gl_FragColor = vec4(shade(1.5 * place, depth * vec2(view.x, -view.z) / -view.y), 1.0);
  })";

constexpr const char* kBump = R"(
  vec3 shade(vec2 at, vec2 ray) {
    const vec2 reach = vec2(1.0 / 128.0, 0.0);
    vec2 slope = (height(at) - vec2(height(at + reach), height(at + reach.yx))) * depth / reach.x;
    return shaded(at, vec3(slope.x, 1.0, slope.y), 1.0);
  })";

constexpr const char* kNormal = R"(
  vec3 shade(vec2 at, vec2 ray) { return shaded(at, mapped_normal(at), 1.0); })";

constexpr const char* kParallax = R"(
  vec3 shade(vec2 at, vec2 ray) {
    at += 0.3 * ray * (1.0 - height(at));
    return shaded(at, mapped_normal(at), 1.0);
  })";

// A linear search finds the first step under the surface, and a binary one refines it.
constexpr const char* kRelief = R"(
  vec3 shade(vec2 at, vec2 ray) {
    float sunk = 0.0, stride = 1.0 / 16.0;
    while (sunk < 1.0 - height(at + ray * sunk)) sunk += stride;
    for (int i = 0; i < 5; ++i) {
      stride *= 0.5;
      sunk += sunk < 1.0 - height(at + ray * sunk) ? stride : -stride;
    }
    at += ray * sunk;
    vec2 to_light = depth * vec2(kLight.x, -kLight.z) / kLight.y;
    float buried = 0.0;
    for (float rise = 0.15; rise < 0.7; rise += 0.15) {
      buried = max(buried, height(at + to_light * rise) - (1.0 - sunk + rise));
    }
    return shaded(at, mapped_normal(at), 1.0 - smoothstep(0.0, 0.2, buried));
  })";

vec3 brick_normal(vec2 uv) {
  const auto rise = [&](vec2 reach) {
    return bricks(glm::fract(uv + reach)).a - bricks(glm::fract(uv - reach)).a;
  };
  const float texel = 1.0F / kSide;
  const vec2 slope = vec2(rise({texel, 0}), rise({0, texel})) * kDepth / (2 * texel);
  return 0.5F + 0.5F * glm::normalize(vec3(-slope, 1));
}

DrawFrame relief_mapping(ivec2 size) {
  const auto program = [](const char* method) {
    return Program(kMeshVertex, std::string(kSurface) + method);
  };
  const std::array<Program, 4> programs = {program(kBump), program(kNormal), program(kParallax),
                                           program(kRelief)};
  const std::array<const char*, 4> names = {"bump", "normal", "parallax", "relief"};
  const GLuint colors = make_rgba_texture(ivec2(kSide), GL_LINEAR, bricks);
  const GLuint normals = make_texture(kSide, GL_LINEAR, brick_normal);
  const Mesh square(plane());
  const Panels panels(size, {2, 2});
  glClearColor(0.1F, 0.11F, 0.15F, 1);
  return [=](int frame) {
    const Camera camera(panels.size(), {0.9F + 0.03F * frame, 1.35, 1.5}, {0.1, -0.1, 0.1});
    for (int i = 0; i < 4; ++i) {
      panels.select(i);
      programs[i]
          .use(camera)
          .bind("bricks", 0, colors)
          .bind("normals", 1, normals)
          .set("depth", kDepth);
      square.draw();
      caption(names[i]);
    }
  };
}

const Registration kReliefMapping(
    {"relief-mapping",
     {"bump mapping", "normal mapping", "parallax mapping", "relief mapping"},
     "Chains of dependent texture reads, in loops whose length differs between pixels.",
     relief_mapping});

}  // namespace
}  // namespace rastrum::scenes
