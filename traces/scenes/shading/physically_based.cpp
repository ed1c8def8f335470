// Gold, copper and plastic spheres, from smooth to rough, under a GGX microfacet model.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kMicrofacets = R"(
  uniform vec3 base; uniform float metal, roughness;
  vec3 fresnel(vec3 head_on, float cosine) { return mix(head_on, vec3(1.0), pow(1.0 - cosine, 5.0)); }
  vec3 reflected(vec3 n, vec3 view, vec3 light, vec3 head_on) {
    vec3 halfway = normalize(view + light);
    float nl = max(dot(n, light), 0.0), nv = max(dot(n, view), 0.01), nh = max(dot(n, halfway), 0.0);
    float alpha = roughness * roughness, spread = nh * nh * (alpha * alpha - 1.0) + 1.0;
    float distribution = alpha * alpha / (spread * spread);
    float visibility = 0.5 / mix(2.0 * nl * nv, nl + nv, alpha);
    vec3 share = fresnel(head_on, clamp(dot(view, halfway), 0.0, 1.0));
    return nl * ((1.0 - share) * (1.0 - metal) * base + share * distribution * visibility);
  }
  void main() {
    vec3 n = normalize(facing), view = normalize(eye - point), head_on = mix(vec3(0.04), base, metal);
    vec3 bounce = reflect(-view, n), above = mix(sky(bounce), vec3(0.6, 0.62, 0.7), roughness);
    float blur = 0.03 + roughness * roughness;
    vec3 around = mix(vec3(0.12), above * above, smoothstep(-blur, blur, bounce.y));
    vec3 color = around * mix(fresnel(head_on, clamp(dot(n, view), 0.0, 1.0)), head_on, roughness);
    color += (1.0 - metal) * base * (0.15 + 0.1 * n.y);
    color += reflected(n, view, kSun, head_on) * vec3(1.3, 1.2, 1.0);
    color += reflected(n, view, vec3(0.8, 0.36, 0.48), head_on) * vec3(0.15, 0.2, 0.3);
    gl_FragColor = vec4(pow(1.0 - exp(-1.4 * color), vec3(1.0 / 2.2)), 1.0);
  })";

DrawFrame physically_based(ivec2 size) {
  const std::array<vec4, 3> base_and_metal = {
      {{0.6, 0.02, 0.02, 0}, {0.95, 0.5, 0.35, 1}, {1, 0.7, 0.2, 1}}};
  const Program program(kMeshVertex, kMicrofacets);
  const Mesh ball(sphere({24, 12}));
  const Stage stage;
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(size, {0.1F * frame, 3.2, 13}, {0, 2.9, 0}, 0.52F);
    stage.draw(camera, {{-4, 0, 1}, {-2, 0, 1}, {0, 0, 1}, {2, 0, 1}, {4, 0, 1}});
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 5; ++column) {
        program.use(camera, placed({2 * column - 4, 0.9F + 2 * row, 0}, 0.9F));
        program.set("base", vec3(base_and_metal[row])).set("metal", base_and_metal[row].w);
        program.set("roughness", 0.16F + 0.16F * column);
        ball.draw();
      }
    }
  };
}

const Registration kPhysicallyBased(
    {"physically-based",
     {"physically based shading"},
     "A long fragment shader with no textures: arithmetic and special functions.",
     physically_based});

}  // namespace
}  // namespace rastrum::scenes
