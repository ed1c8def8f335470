// Shadows from the depths that the sun sees: filtered by comparison, in cascades, and by variance.
#include <glm/gtc/matrix_transform.hpp>
#include "traces/scenes/helper/blur.hpp"
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kCascades = 3;

// The point moves out along its normal, so that a surface does not shadow itself.
constexpr const char* kInMap = R"(
  vec3 in_map(mat4 sun_camera, float margin) {
    return 0.5 + 0.5 * (sun_camera * vec4(point + margin * normalize(facing), 1.0)).xyz;
  }
  void shade(vec3 color, float sun) { gl_FragColor = vec4(hazed(lit(color, facing, point, sun), point), 1.0); })";

constexpr const char* kPercentageCloser = R"(
  uniform sampler2DShadow map; uniform mat4 sun_camera; uniform float texel;
  void main() {
    vec3 at = in_map(sun_camera, 32.0 * texel);
    float sun = 0.0;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) sun += texture(map, at + texel * vec3(x, y, 0.0));
    }
    shade(albedo(), sun / 9.0);
  })";

// The cascades lie side by side in one map, and each tints what it covers.
constexpr const char* kCascaded = R"(
  uniform sampler2DShadow map; uniform mat4 sun_cameras[3];
  void main() {
    float range = distance(point, eye);
    int cascade = int(range > 9.0) + int(range > 18.0);
    vec3 at = in_map(sun_cameras[cascade], 0.008 * range);
    at.x = (clamp(at.x, 0.01, 0.99) + float(cascade)) / 3.0;
    shade(albedo() * (0.8 + 0.3 * rainbow(float(cascade) / 3.0)), texture(map, at));
  })";

constexpr const char* kMoments =
    "void main() { gl_FragColor = vec4(gl_FragCoord.z, gl_FragCoord.z * gl_FragCoord.z, 0.0, 0.0); "
    "}";

// Chebyshev's bound, with its tail cut off against light bleeding.
constexpr const char* kVariance = R"(
  uniform sampler2D map; uniform mat4 sun_camera;
  void main() {
    vec3 at = in_map(sun_camera, 0.08);
    vec2 moments = texture(map, at.xy).rg;
    float variance = max(moments.y - moments.x * moments.x, 1e-5);
    float behind = max(at.z - moments.x, 0.0) * step(distance(at.xy, vec2(0.5)), 0.45);
    shade(albedo(), smoothstep(0.15, 1.0, variance / (variance + behind * behind)));
  })";

/// Looks along kSun at a ball round `centre`.
mat4 sun_camera(vec3 centre, float radius) {
  const float reach = 2 * radius + 4;
  return glm::ortho(-radius, radius, -radius, radius, -reach, reach) *
         glm::lookAt(centre, centre - vec3(-0.55, 0.62, 0.56), vec3(0, 1, 0));
}

Target comparing_map(ivec2 size) {
  Target map(size, {}, GL_DEPTH_COMPONENT24);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  return map;
}

DrawFrame shadow_maps(ivec2 size) {
  const Court court;
  const Program caster(kMeshVertex, "void main() {}");
  const Program receiver = court_program(std::string(kInMap) + kPercentageCloser);
  const Target map = comparing_map(ivec2(size.x));
  const mat4 sun = sun_camera({0, 1, 0}, 6.5F);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    map.clear();
    court.draw_props(caster.use().set("camera", sun));
    bind_window(size);
    const Camera camera = Court::camera(size, frame);
    court.draw_sky(camera);
    receiver.use(camera).bind("map", 0, map.depth).set("sun_camera", sun);
    court.draw(receiver.set("texel", 1.0F / size.x));
  };
}

DrawFrame cascaded_shadows(ivec2 size) {
  const Court court(7);
  const Program caster(kMeshVertex, "void main() {}");
  const Program receiver = court_program(std::string(kInMap) + kCascaded);
  const Target map = comparing_map({kCascades * size.x, size.x});
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const vec3 ahead = glm::normalize(vec3(-0.42, -0.26, -1));
    const vec3 eye(6.8, 4.2, 7 - 0.1 * frame);
    const Camera camera(size, eye, eye + ahead, 0.75F);
    const std::vector<mat4> suns = {sun_camera(eye + 7.0F * ahead, 6),
                                    sun_camera(eye + 12.0F * ahead, 12),
                                    sun_camera(eye + 28.0F * ahead, 30)};
    map.clear();
    for (int i = 0; i < kCascades; ++i) {
      Panels(map.size, {kCascades, 1}).select(i);
      court.draw_props(caster.use().set("camera", suns[i]));
    }
    bind_window(size);
    court.draw_sky(camera);
    court.draw(receiver.use(camera).bind("map", 0, map.depth).set("sun_cameras", suns));
  };
}

DrawFrame variance_shadows(ivec2 size) {
  const Court court;
  const Program caster(kMeshVertex, kMoments);
  const Program receiver = court_program(std::string(kInMap) + kVariance);
  const Target map(ivec2(size.x / 2), {GL_RG32F}, GL_DEPTH_COMPONENT24);
  const Blur blur(map.size, GL_RG32F);
  const mat4 sun = sun_camera({0, 1, 0}, 16);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    map.clear(vec4(1));
    court.draw(caster.use().set("camera", sun));
    const GLuint moments = blur.apply(map.colors[0]);
    bind_window(size);
    const Camera camera = Court::camera(size, frame);
    court.draw_sky(camera);
    court.draw(receiver.use(camera).bind("map", 0, moments).set("sun_camera", sun));
  };
}

const Registration kShadowMaps(
    {"shadow-maps",
     {"shadow maps with PCF"},
     "A pass of depth alone, then nine filtered comparisons for each pixel.",
     shadow_maps});
const Registration kCascadedShadows(
    {"cascaded-shadows",
     {"cascaded shadow maps"},
     "Three depth passes of many small draws, and a matrix chosen for each pixel.",
     cascaded_shadows});
const Registration kVarianceShadows({"variance-shadows",
                                     {"variance shadow maps"},
                                     "Two 32-bit floats a texel, drawn, blurred and filtered.",
                                     variance_shadows});

}  // namespace
}  // namespace rastrum::scenes
