// A glazed torus knot on a polished floor that runs to the horizon: per-pixel lighting, mipmaps,
// blending, culling, and a floor that the near plane cuts.
#include <glm/gtc/matrix_transform.hpp>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kVertexShader = R"(
  uniform mat4 camera, model; varying vec3 point, normal; varying vec2 place;
  void main() {
    point = (model * vec4(position, 1.0)).xyz;
    normal = (model * vec4(shade, 0.0)).xyz;
    place = uv;
    gl_Position = camera * vec4(point, 1.0);
  })";

constexpr const char* kSurroundings = R"(
  uniform sampler2D image; uniform vec3 eye; varying vec3 point, normal; varying vec2 place;
  const vec3 sun = vec3(-0.55, 0.62, 0.56);
  vec3 sky(float height) {
    vec3 glow = mix(vec3(0.98, 0.76, 0.55), vec3(0.42, 0.52, 0.72), smoothstep(0.0, 0.16, height));
    return mix(glow, vec3(0.09, 0.16, 0.36), smoothstep(0.08, 0.6, height));
  })";

constexpr const char* kSky = R"(
  void main() { gl_FragColor = vec4(sky(abs(normalize(point - eye).y)), 1.0); })";

constexpr const char* kGlaze = R"(
  uniform float up;
  void main() {
    vec3 n = normalize(normal) * vec3(1.0, up, 1.0);
    vec3 view = normalize(point - eye) * vec3(1.0, up, 1.0);
    vec3 bounce = reflect(view, n);
    vec3 paint = texture2D(image, place).rgb * (0.3 + 0.8 * max(dot(n, sun), 0.0));
    vec3 mirrored = sky(abs(bounce.y)) * (0.65 + 0.35 * smoothstep(-0.1, 0.0, bounce.y));
    float fresnel = 0.06 + 0.8 * pow(1.0 - abs(dot(view, n)), 3.0);
    gl_FragColor = vec4(mix(paint, mirrored, fresnel) + pow(max(dot(bounce, sun), 0.0), 50.0), 1.0);
  })";

constexpr const char* kFloor = R"(
  void main() {
    float shadow = 0.45 + 0.55 * smoothstep(0.0, 3.0, length(point.xz - vec2(0.7, -0.6)));
    float haze = exp2(-0.035 * length(point - eye));
    gl_FragColor = vec4(texture2D(image, place).rgb * shadow, 0.85 * haze);
  })";

vec3 spine(float along) {
  const float radius = 1.15F + 0.5F * glm::cos(3 * kTurn * along);
  return {radius * glm::cos(2 * kTurn * along), radius * glm::sin(2 * kTurn * along),
          0.6F * glm::sin(3 * kTurn * along)};
}

Vertex tube(vec2 uv) {
  const vec3 centre = spine(uv.x);
  const vec3 forward = glm::normalize(spine(uv.x + 1e-3F) - spine(uv.x - 1e-3F));
  const vec3 side = glm::normalize(glm::cross(forward, vec3(0, 0, 1)));
  const vec3 normal =
      glm::cos(kTurn * uv.y) * side + glm::sin(kTurn * uv.y) * glm::cross(side, forward);
  return {centre + 0.3F * normal, normal, uv * vec2(14, 1)};
}

vec3 stripes(vec2 uv) {
  const float band = glm::sin(kTurn * (uv.x + 2 * uv.y));
  return glm::mix(vec3(0.02, 0.5, 0.55), vec3(1, 0.8, 0.35), glm::smoothstep(0.55F, 0.65F, band));
}

vec3 tiles(vec2 uv) {
  const bool is_light = (uv.x < 0.5F) == (uv.y < 0.5F);
  const float vein = glm::sin(kTurn * (3 * uv.x + 0.4F * glm::sin(kTurn * 2 * uv.y) + 5 * uv.y));
  return (is_light ? vec3(0.85, 0.82, 0.78) : vec3(0.1, 0.12, 0.18)) + 0.025F * vein;
}

DrawFrame knot(glm::ivec2 size) {
  const auto program = [](const char* main) {
    return Program::es2(kVertexShader, std::string(kSurroundings) + main);
  };
  const Program sky = program(kSky);
  const Program glaze = program(kGlaze);
  const Program floor = program(kFloor);
  const Mesh tube_mesh({160, 16}, tube);
  const Mesh square({1, 1}, [](vec2 uv) {
    return Vertex{{400 * uv.x - 200, 0, 200 - 400 * uv.y}, {0, 1, 0}, 160.0F * uv};
  });
  const GLuint stripe_texture = make_texture(128, GL_LINEAR_MIPMAP_LINEAR, stripes);
  const GLuint tile_texture = make_texture(256, GL_LINEAR_MIPMAP_LINEAR, tiles);
  const vec3 eye(0, 2.2, 8);
  const mat4 camera =
      glm::perspective(0.72F, static_cast<float>(size.x) / static_cast<float>(size.y), 0.5F,
                       400.0F) *
      glm::lookAt(eye, vec3(0, 1.3, 0), vec3(0, 1, 0));
  glEnable(GL_CULL_FACE);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

  return [=](int frame) {
    const auto place = [&](const Program& shaders, const mat4& model) -> const Program& {
      return shaders.use().set("camera", camera).set("eye", eye).set("model", model);
    };
    const vec3 y_axis(0, 1, 0);
    const mat4 pose = glm::rotate(glm::translate(mat4(1), 1.95F * y_axis),
                                  0.35F + 0.1F * static_cast<float>(frame), y_axis);
    glBindTexture(GL_TEXTURE_2D, stripe_texture);
    for (const float up : {-1.0F, 1.0F}) {
      glFrontFace(up > 0 ? GL_CCW : GL_CW);
      place(glaze, glm::scale(mat4(1), vec3(1, up, 1)) * pose).set("up", up);
      tube_mesh.draw();
    }
    place(sky, glm::rotate(glm::translate(mat4(1), vec3(0, 0, -210)), kTurn / 4, vec3(1, 0, 0)));
    square.draw();
    glBindTexture(GL_TEXTURE_2D, tile_texture);
    glEnable(GL_BLEND);
    place(floor, glm::rotate(mat4(1), 0.5F, y_axis));
    square.draw();
    glDisable(GL_BLEND);
  };
}

const Registration kKnot(
    {.name = "knot",
     .techniques = {"per-pixel lighting", "mipmaps"},
     .stresses =
         "A little of everything: lighting, trilinear textures, blending, culling and clipping.",
     .set_up = knot,
     .is_es2 = true});

}  // namespace
}  // namespace rastrum::scenes
