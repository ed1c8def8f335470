// A mountain lake as a skybox, mirrored in one shape by the cube map and in one by a sphere map.
#include "traces/scenes/helper.hpp"
#include "traces/scenes/helper/cube_target.hpp"
#include "traces/scenes/helper/patterns.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kLandscape = R"(
  void main() {
    vec3 ray = normalize(facing), color = sky(ray);
    float height = abs(ray.y);
    float cloud = fractal(vec3(2.0 * ray.xz / (height + 0.25), 0.5));
    color = mix(color, vec3(1.0, 0.93, 0.88), smoothstep(0.5, 0.8, cloud) * smoothstep(0.05, 0.3, height));
    color += pow(max(dot(vec3(ray.x, height, ray.z), kSun), 0.0), 120.0);
    for (float ridge = 0.0; ridge < 2.0; ++ridge) {
      float top = (0.3 - 0.12 * ridge) * (fractal(vec3(5.0 * ray.xz, 7.0 * ridge)) - 0.15);
      vec3 rock = mix(vec3(0.45, 0.45, 0.6), vec3(0.14, 0.24, 0.28), ridge);
      color = mix(rock, color, smoothstep(top, top + 0.008, height));
    }
    gl_FragColor = vec4(ray.y < 0.0 ? color * vec3(0.5, 0.65, 0.7) : color, 1.0);
  })";

constexpr const char* kSkybox = R"(
  uniform samplerCube world;
  void main() { gl_FragColor = texture(world, facing); })";

constexpr const char* kCubeMirror = R"(
  uniform samplerCube world;
  void main() { gl_FragColor = 0.05 + texture(world, reflect(point - eye, normalize(facing))); })";

// What a mirror ball shows to an eye far off along +z.
constexpr const char* kMirrorBall = R"(
  uniform samplerCube world;
  void main() {
    vec2 at = 2.0 * place - 1.0;
    vec3 n = vec3(at, sqrt(max(1.0 - dot(at, at), 0.0)));
    gl_FragColor = texture(world, reflect(vec3(0.0, 0.0, -1.0), n));
  })";

constexpr const char* kSphereMirror = R"(
  uniform sampler2D ball;
  void main() {
    vec3 bounce = reflect(normalize(point - eye), normalize(facing));
    vec2 at = 0.5 + 0.5 * normalize(bounce + vec3(0.0, 0.0, 1.0)).xy;
    gl_FragColor = (0.15 + texture(ball, at)) * vec4(1.2, 0.85, 0.4, 1.0);
  })";

DrawFrame environment_maps(ivec2 size) {
  const Program landscape(kRayVertex, std::string(kNoise) + kLandscape);
  const CubeTarget world(size.y * 3 / 5);
  world.capture(vec3(0), [&](const Camera& camera) {
    landscape.use(camera);
    draw_screen();
  });
  const Target ball(ivec2(size.y * 2 / 3), {GL_RGBA8});
  ball.bind();
  Program(kScreenVertex, kMirrorBall).use().bind("world", 1, world.texture(), GL_TEXTURE_CUBE_MAP);
  draw_screen();

  const Program skybox(kRayVertex, kSkybox);
  const Program cube_mirror(kMeshVertex, kCubeMirror);
  const Program sphere_mirror(kMeshVertex, kSphereMirror);
  const Mesh shape(sphere().add(torus(0.18F), turned(0.5F, {1, 0, 0.6}) * scaled(vec3(1.35F))));
  const Camera camera(size, {0, 0.3, 6}, {0, 0.1, 0}, 0.85F);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    skybox.use(camera).set("world", 1);
    draw_screen();
    cube_mirror.use(camera, placed({-2, 0, 0}, 1.15F, 0.1F * frame)).set("world", 1);
    shape.draw();
    sphere_mirror.use(camera, placed({2, 0, 0}, 1.15F, 0.1F * frame))
        .bind("ball", 0, ball.colors[0]);
    shape.draw();
    caption("cube map", {0.26, 0.12});
    caption("sphere map", {0.74, 0.12});
  };
}

const Registration kEnvironmentMaps(
    {"environment-maps",
     {"skybox", "cube environment maps", "sphere environment maps"},
     "Cube addressing, and reflections that scatter reads over the texture cache.",
     environment_maps});

}  // namespace
}  // namespace rastrum::scenes
