// Bubbles blended from back to front, the far side of each before its near side.
#include <algorithm>
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kBubbles = 14;

constexpr const char* kBubble = R"(
  uniform vec3 paint;
  void main() {
    vec3 n = normalize(gl_FrontFacing ? facing : -facing);
    float rim = 1.0 - abs(dot(n, normalize(eye - point)));
    gl_FragColor = vec4(lit(paint, n, point) + 0.3 * paint, 0.22 + 0.6 * rim * rim);
  })";

DrawFrame transparency(ivec2 size) {
  const Court court;
  const Program bubble(kMeshVertex, kBubble);
  const Mesh ball(sphere({24, 12}));
  glEnable(GL_CULL_FACE);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  return [=](int frame) {
    const Camera camera = Court::camera(size, frame);
    court.draw_sunlit(camera);
    std::vector<vec4> bubbles;  // The centre, and the hue.
    for (int i = 0; i < kBubbles; ++i) {
      const float hue = static_cast<float>(i) / kBubbles;
      const vec3 offset = turned(kTurn * hue + 0.05F * frame) * vec4(3, 0.7 * (i % 2), 0, 0);
      bubbles.emplace_back(vec3(0.6, 2.2, 2) + offset, hue);
    }
    std::sort(bubbles.begin(), bubbles.end(), [&](vec3 a, vec3 b) {
      return glm::distance(a, camera.eye) > glm::distance(b, camera.eye);
    });
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    for (const vec4& one : bubbles) {
      bubble.use(camera, placed(one, 0.74F)).set("paint", rainbow(one.w));
      for (const GLenum hidden : {GL_FRONT, GL_BACK}) {
        glCullFace(hidden);
        ball.draw();
      }
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
  };
}

const Registration kTransparency({"transparency",
                                  {"sorted transparency"},
                                  "Layers of blending that no depth test can remove.",
                                  transparency});

}  // namespace
}  // namespace rastrum::scenes
