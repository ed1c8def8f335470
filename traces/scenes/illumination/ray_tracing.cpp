// Whitted's ray tracing in a fragment shader: balls on a floor, with shadows and reflections.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kBalls = 6;

constexpr const char* kTrace = R"(
  uniform vec4 balls[6]; uniform vec3 paints[6];
  const float kMiss = 1e3;
  float meet(vec3 from, vec3 ray, vec4 ball) {
    vec3 to = ball.xyz - from;
    float along = dot(to, ray), inside = ball.w * ball.w - dot(to, to) + along * along;
    return inside > 0.0 && along > 0.0 ? along - sqrt(inside) : kMiss;
  }
  void main() {
    vec3 from = eye, ray = normalize(facing), color = vec3(0.0), share = vec3(1.0);
    for (int bounce = 0; bounce < 4; ++bounce) {
      float range = ray.y < -0.002 ? min(-from.y / ray.y, kMiss) : kMiss;
      vec4 hit = vec4(0.0);
      vec3 paint = vec3(0.0);
      for (int i = 0; i < 6; ++i) {
        float next = meet(from, ray, balls[i]);
        if (next < range) { range = next; hit = balls[i]; paint = paints[i]; }
      }
      if (range >= kMiss) break;
      from += range * ray;
      vec3 n = hit.w > 0.0 ? normalize(from - hit.xyz) : vec3(0.0, 1.0, 0.0);
      vec2 wave = abs(fract(0.4 * from.xz + 0.25) - 0.5) - 0.25;
      vec2 side = clamp(wave / (0.0002 * range * range + 0.01 * float(bounce)), -1.0, 1.0);
      if (hit.w == 0.0) paint = vec3(0.55 + 0.25 * side.x * side.y);
      from += 0.002 * n;
      float clear = kMiss;
      for (int i = 0; i < 6; ++i) clear = min(clear, meet(from, normalize(kSun), balls[i]));
      float gloss = hit.w > 0.0 ? 0.65 : 0.2;
      color += share * (1.0 - gloss) * hazed(lit(paint, n, from, step(kMiss, clear)), from);
      share *= gloss * (hit.w > 0.0 ? 0.25 + paint : vec3(1.0));
      ray = reflect(ray, n);
    }
    gl_FragColor = vec4(color + share * (sky(ray) + pow(max(dot(ray, kSun), 0.0), 200.0)), 1.0);
  })";

DrawFrame ray_tracing(ivec2 size) {
  const Program tracer(kRayVertex, kTrace);
  return [=](int frame) {
    std::vector<vec4> balls = {{0, 1.4, 0, 1.4}};
    std::vector<vec3> paints = {vec3(0.9)};
    for (int i = 1; i < kBalls; ++i) {
      const float turn = static_cast<float>(i) / (kBalls - 1);
      balls.push_back(turned(kTurn * turn + 0.05F * frame) * vec4(2.6, 0.7, 0, 0.7));
      paints.push_back(rainbow(turn));
    }
    tracer.use(Camera(size, {2, 2.6, 7}, {0, 0.9, 0})).set("balls", balls).set("paints", paints);
    draw_screen();
  };
}

const Registration kRayTracing(
    {"ray-tracing",
     {"ray tracing in a fragment shader"},
     "Two triangles and one long shader, whose loops end at different times within a warp.",
     ray_tracing});

}  // namespace
}  // namespace rastrum::scenes
