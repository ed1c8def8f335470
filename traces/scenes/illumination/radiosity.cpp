// A room lit by hemicube radiosity. Each texel of a light map is a patch, which draws the room as
// it sees it and sums what it sees. Each round adds a bounce, and later frames carry on.
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kRoundsPerFrame = 2;
constexpr int kMapSide = 4;  ///< In walls.
constexpr int kHemicubeFaces = 5;

// A wall is a quad in a pose, with `patches` squared texels of the map. Its number comes as z.
constexpr const char* kWalls = R"(
  uniform mat4 poses[16]; uniform vec4 paints[16]; uniform int patches;
  flat out vec4 paint; flat out vec2 corner;
  void emit_wall() {
    int wall = int(position.z);
    point = (poses[wall] * vec4(position.xy, 0.0, 1.0)).xyz;
    facing = poses[wall][2].xyz;
    place = uv;
    paint = paints[wall];
    corner = vec2(wall & 3, wall >> 2);
  })";

constexpr const char* kViewVertex =
    "void main() { emit_wall(); gl_Position = camera * vec4(point, 1.0); }";

// An instance is one face of one patch's hemicube, which is unfolded as a cross from -2 to 2.
constexpr const char* kHemicubeVertex = R"(
  void main() {
    emit_wall();
    int face = gl_InstanceID % 5, number = gl_InstanceID / 5, side = 4 * patches;
    ivec2 texel = ivec2(number % side, number / side), tile = texel / patches;
    mat4 pose = poses[tile.x + 4 * tile.y];
    vec2 on_wall = 2.0 * (vec2(texel - tile * patches) + 0.5) / float(patches) - 1.0;
    vec3 ray = point - (pose * vec4(on_wall, 0.0, 1.0)).xyz - 0.004 * normalize(pose[2].xyz);
    if (dot(ray, facing) > 0.0) paint = vec4(0.0);
    vec3 v = ray * mat3(normalize(pose[0].xyz), normalize(pose[1].xyz), normalize(pose[2].xyz));
    vec2 outward = vec2(int(face == 1) - int(face == 2), int(face == 3) - int(face == 4));
    vec2 sideways = vec2(-outward.y, outward.x);
    float a = dot(v.xy, outward), b = dot(v.xy, sideways), w = face == 0 ? v.z : a;
    vec2 at = face == 0 ? v.xy : outward * (2.0 * a - v.z) + sideways * b;
    vec4 inside = face == 0 ? v.z + vec4(v.xy, -v.xy) : vec4(v.z, a - v.z, a - b, a + b);
    for (int i = 0; i < 4; ++i) gl_ClipDistance[i] = inside[i];
    gl_Position = vec4((0.5 * at + (2.0 * vec2(texel) + 1.0) * w) / float(side) - w, w - 0.01, w);
  })";

// The paint's alpha is the light that the wall gives off.
constexpr const char* kRadiosity = R"(
  uniform sampler2D map; uniform int patches; uniform float gamma;
  flat in vec4 paint; flat in vec2 corner;
  void main() {
    float margin = 0.5 / float(patches);
    vec3 light = texture(map, 0.25 * (corner + clamp(place, margin, 1.0 - margin))).rgb;
    gl_FragColor = vec4(pow(paint.rgb * light + paint.a * vec3(1.0, 0.9, 0.72) + 1e-5, vec3(gamma)), 1.0);
  })";

// Weighs each pixel of a hemicube by its form factor.
constexpr const char* kGather = R"(
  uniform sampler2D hemicubes; uniform int pixels;
  void main() {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < pixels; ++y) {
      for (int x = 0; x < pixels; ++x) {
        vec2 at = abs(4.0 * (vec2(x, y) + 0.5) / float(pixels) - 2.0);
        float across = min(at.x, at.y), out_by = max(at.x, at.y);
        if (across > 1.0) continue;
        float along = min(out_by, 2.0 - out_by), squared = 1.0 + across * across + along * along;
        vec3 seen = texelFetch(hemicubes, ivec2(gl_FragCoord.xy) * pixels + ivec2(x, y), 0).rgb;
        sum += vec4(seen, 1.0) * min(2.0 - out_by, 1.0) / (squared * squared);
      }
    }
    gl_FragColor = sum / sum.a;
  })";

struct Room {
  Room() {
    const vec4 white(0.78, 0.78, 0.78, 0);
    const mat4 hall = moved({0, 1, 0}) * scaled({1.5, 1, 1});
    const auto inward = [&](const mat4& turn) { return hall * turn * moved({0, 0, -1}); };
    add(inward(mat4(1)), white);
    add(inward(turned(kTurn / 4)), {0.8, 0.12, 0.1, 0});
    add(inward(turned(-kTurn / 4)), {0.12, 0.65, 0.2, 0});
    add(inward(turned(-kTurn / 4, {1, 0, 0})), white);
    add(inward(turned(kTurn / 4, {1, 0, 0})), white);
    add(moved({0, 1.98, 0.1}) * turned(kTurn / 4, {1, 0, 0}) * scaled({0.6, 0.45, 1}),
        {0, 0, 0, 8});
    for (const mat4& block : {placed({-0.6, 0.55, -0.3}, 1, 0.35F) * scaled({0.32, 0.55, 0.32}),
                              placed({0.6, 0.3, 0.25}, 1, -0.35F) * scaled({0.34, 0.3, 0.34})}) {
      for (int side = 0; side < 4; ++side)
        add(block * turned(side * kTurn / 4) * moved({0, 0, 1}), white);
      add(block * turned(-kTurn / 4, {1, 0, 0}) * moved({0, 0, 1}), white);
    }
  }

  void add(const mat4& pose, vec4 paint) {
    shape.add(quad(), moved({0, 0, poses.size()}));
    poses.push_back(pose);
    paints.push_back(paint);
  }

  Shape shape;
  std::vector<mat4> poses;
  std::vector<vec4> paints;
};

DrawFrame radiosity(ivec2 size) {
  const Room room;
  const Mesh walls(room.shape);
  const int patches = glm::clamp(size.x / 100, 1, 12);
  const int pixels = 8 * patches;
  const Target map(ivec2(kMapSide * patches), {GL_RGBA16F});
  const Target hemicubes(map.size * pixels, {GL_R11F_G11F_B10F}, GL_DEPTH_COMPONENT24);
  const Program view(std::string(kWalls) + kViewVertex, kRadiosity);
  const Program hemicube(std::string("out float gl_ClipDistance[4];") + kWalls + kHemicubeVertex,
                         kRadiosity);
  const Program gather(kScreenVertex, kGather);
  for (const Program& program : {view, hemicube}) {
    program.use().set("poses", room.poses).set("paints", room.paints).set("patches", patches);
  }
  map.clear();
  return [=](int) {
    for (int round = 0; round < kRoundsPerFrame; ++round) {
      hemicubes.clear();
      for (int i = 0; i < 4; ++i) glEnable(GL_CLIP_DISTANCE0 + i);
      hemicube.use().bind("map", 0, map.colors[0]).set("gamma", 1.0F);
      walls.draw_instances(kHemicubeFaces * map.size.x * map.size.y);
      for (int i = 0; i < 4; ++i) glDisable(GL_CLIP_DISTANCE0 + i);
      map.bind();
      gather.use().bind("hemicubes", 0, hemicubes.colors[0]).set("pixels", pixels);
      draw_screen();
    }
    bind_window(size);
    view.use(Camera(size, {0, 1, 3.55}, {0, 1, 0}))
        .bind("map", 0, map.colors[0])
        .set("gamma", 0.5F);
    walls.draw();
  };
}

const Registration kRadiosityScene(
    {"radiosity",
     {"hemicube radiosity"},
     "Thousands of tiny views in one instanced draw, each cut out by four clip planes.",
     radiosity});

}  // namespace
}  // namespace rastrum::scenes
