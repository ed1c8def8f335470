// Props flattened onto the floor along the sun's rays.
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kFlatten = R"(
  void main() {
    emit(position, normal);
    gl_Position = camera * vec4(point - kSun * point.y / kSun.y + vec3(0.0, 0.01, 0.0), 1.0);
  })";

DrawFrame planar_shadows(ivec2 size) {
  const Court court;
  const Program shadow(kFlatten, "void main() { gl_FragColor = vec4(0.38, 0.43, 0.54, 1.0); }");
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_DST_COLOR, GL_ZERO);
  // Where shadows overlap, only the first darkens the floor.
  glStencilFunc(GL_EQUAL, 0, 0xff);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    court.draw_sunlit(camera);
    glEnable(GL_BLEND);
    glEnable(GL_STENCIL_TEST);
    court.draw_props(shadow.use(camera));
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_BLEND);
  };
}

const Registration kPlanarShadows(
    {"planar-shadows",
     {"planar shadows"},
     "Every prop drawn again, flattened: twice the vertices, with stencil and blending.",
     planar_shadows});

}  // namespace
}  // namespace rastrum::scenes
