#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

enum : std::size_t { kBox, kBall, kRing };

// Alpha is the contrast of the tiles.
constexpr const char* kAlbedo = R"(
  uniform vec4 paint;
  vec3 albedo() {
    vec2 wave = abs(fract(0.25 * point.xz + 0.25) - 0.5) - 0.25;
    vec2 side = clamp(wave / (0.00005 * dot(point - eye, point - eye)), -1.0, 1.0);
    return paint.rgb + paint.a * side.x * side.y;
  })";

constexpr const char* kSunlit =
    "void main() { gl_FragColor = vec4(hazed(lit(albedo(), facing, point), point), 1.0); }";

}  // namespace

Program court_program(const std::string& fragment, const std::string& vertex) {
  return {vertex, kAlbedo + fragment};
}

Court::Court(int arches)
    : props{{kBall, placed({2.2, 1, 0.6}), {0.9, 0.25, 0.2}},
            {kRing, placed({-0.8, 1.4, 0.2}, 1, 0.1F) * turned(1.35F, {1, 0, 0}), {0.95, 0.7, 0.2}},
            {kBox, placed({-3.2, 0.7, 1.6}, 0.7F, 0.9F), {0.2, 0.5, 0.9}},
            {kBall, placed({-3.2, 1.9, 1.6}, 0.5F), {0.9, 0.9, 0.9}},
            {kBall, placed({0.2, 0.55, 3}, 0.55F), {0.2, 0.75, 0.45}}},
      floor_(plane({8, 8})),
      sunlit_(court_program(kSunlit)) {
  for (const Shape& shape : shapes()) meshes_.emplace_back(shape);
  const vec3 stone(0.85, 0.78, 0.68);
  for (int arch = 0; arch < arches; ++arch) {
    const float z = -2.6F - 6.0F * arch;
    for (const float x : {-3.6F, -1.2F, 1.2F, 3.6F}) {
      props.push_back({kBox, moved({x, 1.7, z}) * scaled({0.28, 1.45, 0.28}), stone});
    }
    props.push_back({kBox, moved({0, 0.15, z}) * scaled({4.4, 0.15, 0.7}), stone});
    props.push_back({kBox, moved({0, 3.3, z}) * scaled({4.2, 0.2, 0.45}), stone});
  }
}

std::vector<Shape> Court::shapes() { return {box(), sphere({24, 12}), torus(0.38F, {28, 12})}; }

Camera Court::camera(ivec2 size, int frame) {
  return {size, turned(0.02F * frame) * vec4(4.2, 5, 9.6, 1), {0, 0.9, 0}, 0.66F, 1};
}

void Court::draw_floor(const Program& program) const {
  program.set("model", scaled(vec3(120))).set("paint", vec4(0.66, 0.64, 0.62, 0.06));
  floor_.draw();
}

void Court::draw_props(const Program& program, const mat4& transform) const {
  for (const Prop& prop : props) {
    program.set("model", transform * prop.model).set("paint", vec4(prop.paint, 0));
    meshes_[prop.shape].draw();
  }
}

void Court::draw(const Program& program) const {
  draw_props(program);
  draw_floor(program);
}

void Court::draw_sky(const Camera& camera) const { stage_.draw_sky(camera); }

void Court::draw_sunlit(const Camera& camera) const {
  draw_sky(camera);
  draw(sunlit_.use(camera));
}

void bind_depths(const Program& program, const Target& target, const Camera& camera) {
  program.bind("depths", 0, target.depth);
  program.set("uncamera", glm::inverse(camera.projection * camera.view));
}

}  // namespace rastrum::scenes
