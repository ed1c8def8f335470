// A spiral galaxy of points, which a geometry shader turns into squares that face the eye.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kStars = 2500;

// A point's `normal` is its colour, and `uv.x` its radius.
constexpr const char* kStarVertex = R"(
  out vec4 star;
  void main() { gl_Position = model * vec4(position, 1.0); star = vec4(normal, uv.x); })";

constexpr const char* kStarGeometry = R"(
  layout(points) in; layout(triangle_strip, max_vertices = 4) out;
  in vec4 star[]; out vec2 place; out vec3 glow;
  void main() {
    vec3 centre = gl_in[0].gl_Position.xyz, back = normalize(eye - centre);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), back)), up = cross(back, right);
    for (int i = 0; i < 4; ++i) {
      vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;
      place = 0.5 + 0.5 * corner;
      glow = star[0].rgb;
      gl_Position = camera * vec4(centre + star[0].w * (corner.x * right + corner.y * up), 1.0);
      EmitVertex();
    }
  })";

constexpr const char* kStarFragment = R"(
  uniform sampler2D flare; in vec3 glow;
  void main() { gl_FragColor = vec4(glow * texture(flare, place).r, 1.0); })";

Vertex star(int i) {
  const float reach = 0.1F + 5 * glm::pow(random(i, 0), 0.9F);
  const float angle = kTurn / 3 * (i % 3) + 1.05F * reach;
  const vec3 scatter = vec3(random(i, 1), random(i, 2), random(i, 3)) - 0.5F;
  const vec3 tint = glm::mix(vec3(1, 0.6, 0.3), vec3(0.3, 0.5, 1), glm::min(reach / 3, 1.0F));
  const bool is_cloud = i % 5 == 0;
  const float radius = is_cloud ? 0.6F : 0.04F + 0.2F * glm::pow(random(i, 4), 8.0F);
  return {reach * vec3(glm::cos(angle), 0, glm::sin(angle)) + scatter * vec3(1, 0.4, 1),
          is_cloud ? 0.16F * tint : 0.3F + 0.7F * tint,
          {radius, 0}};
}

DrawFrame billboards(ivec2 size) {
  std::vector<Vertex> stars(kStars);
  for (int i = 0; i < kStars; ++i) stars[i] = star(i);
  bind_vertices(make_buffer(GL_ARRAY_BUFFER, stars));
  make_texture(32, GL_LINEAR_MIPMAP_LINEAR, [](vec2 uv) {
    const vec2 at = glm::abs(2.0F * uv - 1.0F);
    const float fade = glm::max(1 - glm::length(at), 0.0F);
    return vec3(fade * fade * (1 + 0.4F * glm::exp(-40 * at.x * at.y)));
  });
  const Program program(kStarVertex, kStarFragment, kStarGeometry);
  const Camera camera(size, {0, 5.5, 8}, {0, -0.7, 0});
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glClearColor(0.02F, 0.02F, 0.06F, 1);
  return [=](int frame) {
    program.use(camera, turned(0.25F, {0, 0, 1}) * turned(0.03F * frame));
    glDrawArrays(GL_POINTS, 0, kStars);
  };
}

const Registration kBillboards(
    {"billboards",
     {"geometry-shader billboards"},
     "2,500 points grown into blended squares: the geometry shader's output, and overdraw.",
     billboards});

}  // namespace
}  // namespace rastrum::scenes
