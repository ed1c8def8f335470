// A fountain of sparks whose state stays on the GPU, in two buffers that stream output swaps.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kSparks = 2000;
constexpr int kStepsPerFrame = 2;
constexpr float kLifeSeconds = 2.6F;

// A spark's `normal` is its velocity; `uv` is its age and its heading at launch.
constexpr const char* kStepVertex = R"(
  uniform float life; out vec3 next_position, next_velocity; out vec2 next_uv;
  void main() {
    const float seconds = 1.0 / 60.0;
    next_velocity = normal - vec3(0.0, 5.0 * seconds, 0.0);
    next_position = position + next_velocity * seconds;
    next_uv = uv + vec2(seconds, 0.0);
    if (next_position.y < 0.0) {
      next_position.y = 0.0;
      next_velocity.y *= -0.45;
    }
    if (next_uv.x > life) {
      next_position = vec3(0.0);
      next_velocity = vec3(cos(uv.y), 5.6, sin(uv.y));
      next_uv.x = 0.0;
    }
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
  })";

constexpr const char* kSparkVertex = R"(
  uniform float life, pixels; out vec3 glow;
  void main() {
    emit(position + vec3(0.0, 0.05, 0.0), normal);
    gl_PointSize = pixels / gl_Position.w;
    glow = pow(vec3(1.0 - 0.75 * uv.x / life), vec3(0.3, 1.3, 3.5)) * vec3(1.0, 0.85, 0.6);
  })";

constexpr const char* kSparkFragment = R"(
  in vec3 glow;
  void main() {
    float fade = max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0);
    gl_FragColor = vec4(glow * fade * fade, 1.0);
  })";

constexpr const char* kGroundFragment = R"(
  void main() { gl_FragColor = vec4(vec3(0.5, 0.24, 0.1) * exp2(-0.3 * dot(point, point)), 1.0); })";

/// Somewhere on its path, so that the first frame shows a fountain in full flow.
Vertex spark(int i) {
  const float heading = kTurn * random(i, 0);
  const float age = kLifeSeconds * random(i, 1);
  const float spread = 0.4F + 1.2F * random(i, 2);
  const float lift = 6.2F - 1.2F * spread + 0.4F * random(i, 3);
  const float since_bounce = age - lift / 2.5F;
  const float flight = since_bounce > 0 ? since_bounce : age;
  const vec3 launch(spread * glm::cos(heading), since_bounce > 0 ? 0.45F * lift : lift,
                    spread * glm::sin(heading));
  return {{launch.x * age, (launch.y - 2.5F * flight) * flight, launch.z * age},
          launch - vec3(0, 5 * flight, 0),
          {age, heading}};
}

DrawFrame particles(ivec2 size) {
  std::vector<Vertex> sparks(kSparks);
  for (int i = 0; i < kSparks; ++i) sparks[i] = spark(i);
  const std::array<GLuint, 2> buffers = {
      make_buffer(GL_ARRAY_BUFFER, sparks, GL_DYNAMIC_COPY),
      make_buffer(GL_ARRAY_BUFFER, std::vector<Vertex>(kSparks), GL_DYNAMIC_COPY)};
  const Program step(kStepVertex, "void main() {}", "",
                     {"next_position", "next_velocity", "next_uv"});
  const Program glow(kSparkVertex, kSparkFragment);
  const Program ground(kMeshVertex, kGroundFragment);
  const Mesh floor(plane());
  const Camera camera(size, {0, 2.8, 8}, {0, 1.4, 0});
  glDisable(GL_DEPTH_TEST);
  for (const GLenum feature : {GL_BLEND, GL_PROGRAM_POINT_SIZE, GL_POINT_SPRITE}) glEnable(feature);
  glBlendFunc(GL_ONE, GL_ONE);
  return [=](int frame) {
    const int first = frame * kStepsPerFrame;
    step.use().set("life", kLifeSeconds);
    glEnable(GL_RASTERIZER_DISCARD);
    for (int i = first; i < first + kStepsPerFrame; ++i) {
      bind_vertices(buffers[i % 2]);
      glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1 - i % 2]);
      glBeginTransformFeedback(GL_POINTS);
      glDrawArrays(GL_POINTS, 0, kSparks);
      glEndTransformFeedback();
    }
    glDisable(GL_RASTERIZER_DISCARD);
    ground.use(camera, scaled(vec3(6)));
    floor.draw();
    glow.use(camera).set("life", kLifeSeconds).set("pixels", 0.24F * size.y);
    bind_vertices(buffers[(first + kStepsPerFrame) % 2]);
    glDrawArrays(GL_POINTS, 0, kSparks);
  };
}

const Registration kParticles(
    {"particles",
     {"particles through stream output"},
     "Vertices written to memory and read back by the next draw, then blended point sprites.",
     particles});

}  // namespace
}  // namespace rastrum::scenes
