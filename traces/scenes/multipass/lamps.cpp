// Coloured lamps at night: deferred, and with a pass over the geometry for each.
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kSurfaces = R"(
  void main() {
    gl_FragData[0] = vec4(albedo(), 1.0);
    gl_FragData[1] = vec4(0.5 + 0.5 * normalize(facing), 1.0);
    gl_FragData[2] = vec4(point, 1.0);
  })";

constexpr const char* kAmbient = R"(
  uniform sampler2D paints;
  void main() { gl_FragColor = vec4(0.08, 0.09, 0.15, 1.0) * texture(paints, place); })";

constexpr const char* kDeferredLamp = R"(
  uniform sampler2D paints, normals, points; uniform vec4 lamp; uniform vec3 glow;
  void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec3 n = 2.0 * texelFetch(normals, at, 0).xyz - 1.0;
    gl_FragColor = vec4(lamp_light(lamp, glow, texelFetch(paints, at, 0).rgb, n, texelFetch(points, at, 0).xyz), 1.0);
  })";

constexpr const char* kForwardLamp = R"(
  uniform vec4 lamp; uniform vec3 glow, ambient;
  void main() {
    gl_FragColor = vec4(ambient * albedo() + lamp_light(lamp, glow, albedo(), normalize(facing), point), 1.0);
  })";

constexpr const char* kBulb =
    "uniform vec3 glow; void main() { gl_FragColor = vec4(0.3 + glow, 1.0); }";

vec3 glow_of(int lamp, int lamps) {
  return 2.0F * glm::pow(rainbow(static_cast<float>(lamp) / lamps), vec3(2));
}

/// On a sunflower's spiral.
vec3 place_of(int lamp, int lamps, int frame) {
  const float radius = 6 * glm::sqrt((lamp + 0.5F) / lamps);
  return turned(2.4F * lamp + 0.05F * frame) * vec4(radius, 0.7 + 1.2 * random(lamp), 0, 1);
}

void draw_bulbs(const Program& bulb, const Mesh& ball, const Camera& camera, int lamps, int frame) {
  for (int i = 0; i < lamps; ++i) {
    bulb.use(camera, placed(place_of(i, lamps, frame), 0.07F)).set("glow", glow_of(i, lamps));
    ball.draw();
  }
}

DrawFrame deferred_shading(ivec2 size) {
  constexpr int kLamps = 24;
  constexpr float kReach = 3;
  const Court court;
  const Program surfaces = court_program(kSurfaces);
  const Program ambient(kScreenVertex, kAmbient);
  const Program light(kMeshVertex, std::string(kLampLight) + kDeferredLamp);
  const Program bulb(kMeshVertex, kBulb);
  const Target buffer(size, {GL_RGBA8, GL_RGB10_A2, GL_RGBA16F}, GL_DEPTH24_STENCIL8);
  const Mesh ball(sphere({10, 6}));
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_ONE, GL_ONE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    buffer.clear();
    court.draw(surfaces.use(camera));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    bind_window(size);
    ambient.use().bind("paints", 0, buffer.colors[0]);
    draw_screen();

    // Each lamp shades the pixels within the outline of its reach.
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    light.use(camera).bind("paints", 0, buffer.colors[0]).bind("normals", 1, buffer.colors[1]);
    light.bind("points", 2, buffer.colors[2]);
    for (int i = 0; i < kLamps; ++i) {
      const vec3 at = place_of(i, kLamps, frame);
      light.set("model", placed(at, kReach))
          .set("lamp", vec4(at, kReach))
          .set("glow", 1.4F * glow_of(i, kLamps));
      ball.draw();
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    draw_bulbs(bulb, ball, camera, kLamps, frame);
  };
}

DrawFrame multipass_lighting(ivec2 size) {
  constexpr int kLamps = 4;
  const Court court;
  const Program light = court_program(std::string(kLampLight) + kForwardLamp);
  const Program bulb(kMeshVertex, kBulb);
  const Mesh ball(sphere({10, 6}));
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_ONE, GL_ONE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    light.use(camera).set("ambient", vec3(0.1, 0.11, 0.17));
    for (int i = 0; i < kLamps; ++i) {
      light.set("lamp", vec4(place_of(i, kLamps, frame), 10));
      court.draw(light.set("glow", glow_of(i, kLamps)));
      // The first pass has laid down depth and the ambient light.
      light.set("ambient", vec3(0));
      glEnable(GL_BLEND);
      glDepthFunc(GL_EQUAL);
    }
    glDepthFunc(GL_LESS);
    glDisable(GL_BLEND);
    draw_bulbs(bulb, ball, camera, kLamps, frame);
  };
}

const Registration kDeferredShading(
    {"deferred-shading",
     {"deferred shading with several targets"},
     "Three targets written at once, and read again under each of 24 lamps.",
     deferred_shading});
const Registration kMultipassLighting(
    {"multipass-lighting",
     {"multipass lighting"},
     "All the geometry again for each of four lamps, added where depth is equal.",
     multipass_lighting});

}  // namespace
}  // namespace rastrum::scenes
