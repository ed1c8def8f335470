// Five tentacles, each one straight mesh bent by eight bones.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kBones = 8;
constexpr int kTentacles = 5;
constexpr float kBoneLength = 0.55F;

// A vertex follows three neighbouring bones, with the weights of a quadratic B-spline.
constexpr const char* kSkinVertex = R"(
  uniform mat4 bones[8]; uniform float hue; out vec3 paint;
  void main() {
    float along = uv.y * 5.999, t = fract(along);
    int first = int(along);
    mat4 skin = 0.5 * (1.0 - t) * (1.0 - t) * bones[first] + (0.5 + t - t * t) * bones[first + 1] +
                0.5 * t * t * bones[first + 2];
    emit((skin * vec4(position, 1.0)).xyz, mat3(skin) * normal);
    paint = rainbow(hue + 0.3 * uv.y);
  })";

constexpr const char* kSkinFragment = R"(
  in vec3 paint;
  void main() {
    float band = smoothstep(0.6, 0.9, cos(12.0 * kTurn * place.y));
    gl_FragColor = vec4(lit(mix(paint, vec3(1.0), 0.6 * band), facing, point), 1.0);
  })";

Vertex straight_tentacle(vec2 uv) {
  const vec3 out(glm::sin(kTurn * uv.x), 0, glm::cos(kTurn * uv.x));
  const float radius = 0.36F * glm::pow(1 - uv.y, 0.7F);
  return {radius * out + vec3(0, (1 + uv.y * (kBones - 2)) * kBoneLength, 0), out, uv};
}

std::vector<mat4> pose(float phase) {
  std::vector<mat4> bones;
  mat4 joint = moved({0, -kBoneLength - 0.1F, 0});
  for (int bone = 0; bone < kBones; ++bone) {
    bones.push_back(joint * moved({0, -kBoneLength * bone, 0}));
    const float bend = 0.16F * bone * glm::sin(phase + 0.7F * bone);
    joint = joint * moved({0, kBoneLength, 0}) * turned(bend, {0.3, 0, 1});
  }
  return bones;
}

DrawFrame skinning(ivec2 size) {
  const Program program(kSkinVertex, kSkinFragment);
  const Mesh tentacle({16, 40}, straight_tentacle);
  const Stage stage;
  const Camera camera(size, {0, 2.2, 6.2}, {0, 1.35, 0});
  std::vector<vec3> roots(kTentacles);
  for (int i = 0; i < kTentacles; ++i) roots[i] = {1.2F * (i - 2), -0.9F * (i % 2), 0.7F};
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    stage.draw(camera, roots);
    for (int i = 0; i < kTentacles; ++i) {
      program.use(camera, moved({roots[i].x, 0, roots[i].y})).set("hue", 0.19F * i);
      program.set("bones", pose(1.1F * i + 0.15F * frame));
      tentacle.draw();
    }
  };
}

const Registration kSkinning(
    {"skinning",
     {"skinning"},
     "A long vertex shader that indexes a palette of matrices differently in each lane.",
     skinning});

}  // namespace
}  // namespace rastrum::scenes
