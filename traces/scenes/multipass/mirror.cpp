// A standing mirror: the court again, reflected, within a stencil and beyond a clip plane.
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

// What stands behind the glass must not come out in front of it.
constexpr const char* kReflect = R"(
  uniform mat4 reflection; uniform vec4 glass;
  void main() {
    emit(position, normal);
    gl_ClipDistance[0] = dot(glass, vec4(point, 1.0));
    gl_Position = camera * reflection * vec4(point, 1.0);
  })";

constexpr const char* kReflected = R"(
  void main() {
    gl_FragColor = vec4(vec3(0.75, 0.9, 0.95) * hazed(lit(albedo(), facing, point), point), 1.0);
  })";

// At the far plane, so that it clears the depths within the stencil.
constexpr const char* kFarVertex =
    "void main() { emit(position, normal); gl_Position.z = 0.9999 * gl_Position.w; }";

DrawFrame mirror(ivec2 size) {
  Court court(0);
  const mat4 pose = placed({-0.6, 2, -1.9}, 1, 0.22F);
  const mat4 pane = pose * scaled({4.2, 1.8, 1});
  const mat4 reflection = pose * scaled({1, 1, -1}) * glm::inverse(pose);
  const vec4 glass(vec3(pose[2]), -glm::dot(pose[2], pose[3]));

  court.props.push_back(
      {0, pose * moved({0, 0, -0.12}) * scaled({4.4, 2, 0.1}), {0.4, 0.22, 0.12}});
  const Program reflected = court_program(kReflected, kReflect);
  const Program marker(kMeshVertex, "void main() {}");
  const Program far_sky(kFarVertex,
                        "void main() { gl_FragColor = vec4(vec3(0.75, 0.9, 0.95) * "
                        "sky(normalize(point - eye)), 1.0); }");
  const Mesh sheet(quad());
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(size, {5.5 - 0.1 * frame, 3.6, 9.5}, {-0.4, 1.3, 0}, 0.62F);
    court.draw_sunlit(camera);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    marker.use(camera, pane);
    sheet.draw();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    glStencilFunc(GL_EQUAL, 1, 0xff);
    glDepthFunc(GL_ALWAYS);
    far_sky.use(camera, pane);
    sheet.draw();
    glDepthFunc(GL_LESS);

    glEnable(GL_CLIP_DISTANCE0);
    glFrontFace(GL_CW);
    reflected.use(camera).set("reflection", reflection).set("glass", glass);
    court.draw(reflected.set("eye", vec3(reflection * vec4(camera.eye, 1))));
    glFrontFace(GL_CCW);
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_STENCIL_TEST);
  };
}

const Registration kMirror(
    {"mirror",
     {"a planar mirror with a clip plane"},
     "The world drawn twice, the second time cut by a clip plane and masked by stencil.",
     mirror});

}  // namespace
}  // namespace rastrum::scenes
