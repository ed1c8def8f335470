// Shapes cut out by the alpha test: a bed of ferns, and an emblem kept as a distance field.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kFronds = 9;
constexpr int kPlants = 48;

constexpr const char* kFernVertex = R"(
  uniform vec4 plants[48];  // x, z, heading and size.
  out float tone;
  void main() {
    vec4 plant = plants[gl_InstanceID];
    mat3 turn = mat3(cos(plant.z), 0, sin(plant.z), 0, 1, 0, -sin(plant.z), 0, cos(plant.z));
    emit(plant.w * (turn * position) + vec3(plant.x, 0.0, plant.y), turn * normal);
    tone = plant.w;
  })";

constexpr const char* kFernFragment = R"(
  uniform sampler2D frond; in float tone;
  void main() {
    vec4 leaf = texture(frond, place);
    vec3 paint = leaf.rgb * vec3(tone, 1.0, 1.0) * (0.45 + 0.8 * place.y);
    gl_FragColor = vec4(hazed(lit(paint, facing, point), point), leaf.a);
  })";

vec4 frond_texel(vec2 uv) {
  const float across = 2 * glm::abs(uv.x - 0.5F);
  const float outline = glm::sin(kTurn / 2 * glm::pow(uv.y, 0.8F));
  const float leaflet = 2 * glm::abs(glm::fract(11 * uv.y - 1.2F * across) - 0.5F);
  const float inside =
      glm::max(0.85F * (1 - glm::pow(across / outline, 2.0F)) - leaflet, 0.5F - 8 * across);
  return {0.3F + 0.2F * across, 0.7F - 0.2F * leaflet, 0.2F, 0.5F + inside};
}

Shape fern() {
  const Shape frond = surface({1, 4}, [](vec2 uv) {
    const float t = uv.y;
    return Vertex{{0.5F * (uv.x - 0.5F), 2 * t - 1.2F * t * t, 1.1F * t}, {0, 1, 2 * t - 1.4F}, uv};
  });
  Shape plant;
  for (int i = 0; i < kFronds; ++i)
    plant.add(frond, turned(2.4F * i) * turned(-0.07F * i, {1, 0, 0}));
  return plant;
}

DrawFrame foliage(ivec2 size) {
  make_rgba_texture({64, 128}, GL_LINEAR_MIPMAP_LINEAR, frond_texel, GL_CLAMP_TO_EDGE);
  const Program leaves(kFernVertex, kFernFragment);
  const Program soil(kMeshVertex, kPaintFragment);
  const Mesh plant(fern());
  const Mesh ground(plane({8, 8}));
  const Stage stage;
  std::vector<vec4> plants(kPlants);
  for (int i = 0; i < kPlants; ++i) {
    const int row = i / 6;
    plants[i] = {(i % 6 - 3 + random(i, 0)) * (1.3F + 0.35F * row), -1.6F * row - random(i, 1),
                 kTurn * random(i, 2), 0.8F + 0.6F * random(i, 3)};
  }
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.45F);
  return [=](int frame) {
    const Camera camera(size, {0.05F * frame, 2.1, 3.2}, {0, 0.7, -2});
    stage.draw_sky(camera);
    soil.use(camera, scaled(vec3(120))).set("paint", vec3(0.2, 0.16, 0.1));
    ground.draw();
    leaves.use(camera).set("plants", plants);
    plant.draw_instances(kPlants);
  };
}

constexpr const char* kCoverageFragment = R"(
  uniform sampler2D emblem;
  void main() { gl_FragColor = vec4(1.0, 0.8, 0.3, texture(emblem, place).r); })";

// Other thresholds of the same distance give an outline and a shadow.
constexpr const char* kDistanceFragment = R"(
  uniform sampler2D emblem;
  void main() {
    float inside = texture(emblem, place).g, shadow = texture(emblem, place + vec2(-0.02, 0.02)).g;
    vec3 color = mix(vec3(0.75, 0.2, 0.15), vec3(1.0, 0.8, 0.3), smoothstep(0.49, 0.51, inside));
    color = mix(vec3(0.1, 0.12, 0.2), color, smoothstep(0.41, 0.43, inside));
    gl_FragColor = vec4(color, max(inside, shadow) + 0.08);
  })";

/// Signed, and positive inside: a ring round five discs.
float emblem_distance(vec2 uv) {
  const vec2 at = uv - 0.5F;
  float inside = 0.035F - glm::abs(glm::length(at) - 0.4F);
  for (int i = 0; i < 5; ++i) {
    const vec2 petal = 0.17F * vec2(glm::sin(kTurn * i / 5), glm::cos(kTurn * i / 5));
    inside = glm::max(inside, 0.11F - glm::distance(at, petal));
  }
  return inside;
}

DrawFrame distance_fields(ivec2 size) {
  make_rgba_texture(
      ivec2(32), GL_LINEAR,
      [](vec2 uv) {
        const float inside = emblem_distance(uv);
        return vec4(inside > 0 ? 1 : 0, 0.5F + 5 * inside, 0, 0);
      },
      GL_CLAMP_TO_EDGE);
  const Program coverage(kMeshVertex, kCoverageFragment);
  const Program distance(kMeshVertex, kDistanceFragment);
  const Mesh square(quad());
  const Stage stage;
  const Camera camera(size, {0, 1.3, 4}, {0, 1.05, 0});
  glEnable(GL_ALPHA_TEST);
  glAlphaFunc(GL_GREATER, 0.5F);
  return [=](int frame) {
    stage.draw(camera, {{-1.1, 0, 0.6}, {1.1, 0, 0.6}});
    for (const float side : {-1.0F, 1.0F}) {
      (side < 0 ? coverage : distance)
          .use(camera,
               placed({1.1F * side, 1.1, 0}, 1.1F) * turned(0.1F + 0.05F * frame, {0, 0, 1}));
      square.draw();
    }
    caption("32x32 mask", {0.26, 0.06});
    caption("32x32 distance field", {0.74, 0.06});
  };
}

const Registration kFoliage(
    {"foliage",
     {"alpha-tested foliage"},
     "Layers of cards whose pixels may be discarded, so depth is written after shading.",
     foliage});
const Registration kDistanceFields(
    {"distance-fields",
     {"distance fields"},
     "A tiny texture, much magnified, under the alpha test: nearly every read hits.",
     distance_fields});

}  // namespace
}  // namespace rastrum::scenes
