// A ring of glowing smoke in a 3D texture, drawn by marching rays through its box.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kSide = 40;

// The box is the world's unit box; a ray starts on a front face.
constexpr const char* kMarch = R"(
  uniform sampler3D density;
  void main() {
    vec3 ray = normalize(point - eye), exits = (sign(ray) - point) / ray;
    vec3 stride = ray * min(exits.x, min(exits.y, exits.z)) / 24.0, at = point + 0.5 * stride;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 24 && sum.a < 0.99; ++i, at += stride) {
      float here = textureLod(density, 0.5 + 0.5 * at, 0.0).r;
      float shade = textureLod(density, 0.5 + 0.5 * at + 0.06 * kSun, 0.0).r;
      vec3 color = mix(vec3(1.0, 0.9, 0.7), vec3(0.55, 0.12, 0.2), smoothstep(0.0, 0.7, shade));
      sum += (1.0 - sum.a) * (1.0 - exp2(-22.0 * here * length(stride))) * vec4(color, 1.0);
    }
    gl_FragColor = sum + (1.0 - sum.a) * vec4(0.0, 0.03, 0.08, 0.3);
  })";

float smoke(vec3 uvw) {
  const vec3 at = 2.0F * uvw - 1.0F;
  const vec3 tilted(at.x, 0.8F * at.y + 0.6F * at.z, 0.8F * at.z - 0.6F * at.y);
  const float from_ring =
      glm::length(vec2(glm::length(vec2(tilted.x, tilted.z)) - 0.66F, tilted.y));
  const float billow = 0.25F * noise(uvw, 7) + 0.14F * noise(uvw, 15);
  return glm::clamp(8 * (0.1F + billow - from_ring), 0.0F, 1.0F);
}

DrawFrame volume_texture(ivec2 size) {
  std::vector<GLubyte> voxels(kSide * kSide * kSide);
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    const glm::ivec3 voxel(i % kSide, i / kSide % kSide, i / kSide / kSide);
    voxels[i] = static_cast<GLubyte>(255 * smoke((vec3(voxel) + 0.5F) / vec3(kSide)));
  }
  new_texture(GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, kSide, kSide, kSide, 0, GL_RED, GL_UNSIGNED_BYTE,
               voxels.data());
  const Program program(kMeshVertex, kMarch);
  const Mesh cube(box());
  const Stage stage;
  glEnable(GL_CULL_FACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  return [=](int frame) {
    const Camera camera(size, turned(0.45F + 0.04F * frame) * vec4(0, 1.2, 4.4, 1), {0, -0.12, 0});
    stage.draw_sky(camera);
    program.use(camera);
    cube.draw();
  };
}

const Registration kVolumeTexture(
    {"volume-texture",
     {"a volume texture"},
     "Up to 48 filtered 3D reads a pixel, along rays that cross the texture's slices.",
     volume_texture});

}  // namespace
}  // namespace rastrum::scenes
