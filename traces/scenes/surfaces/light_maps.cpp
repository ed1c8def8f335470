// A brick room with baked light and shadow, a detail texture for close views, and decals.
#include <array>

#include "traces/scenes/helper.hpp"
#include "traces/scenes/helper/patterns.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kTile = 32;  // Texels across each face's part of the light map.
constexpr int kTiles = 4;

struct Lamp {
  vec3 position;
  vec3 color;
};

struct Block {
  vec3 centre;
  vec3 reach;
};

const std::array<Lamp, 2> kLamps = {
    {{{-2.6, 2.2, 1.2}, {7, 5.6, 3.8}}, {{3, 2.4, -2.4}, {1.5, 3, 6}}}};
const std::array<Block, 2> kBlocks = {
    {{{-1.2, 2, -1.2}, {0.4, 2, 0.4}}, {{1.4, 0.5, -0.4}, {0.6, 0.5, 0.6}}}};

// A vertex's `uv` is its place in the light map. Bricks are laid by the world's coordinates.
constexpr const char* kRoomFragment = R"(
  uniform sampler2D base, light, detail;
  void main() {
    vec2 at = 0.7 * (abs(facing.y) > 0.5 ? point.xz : vec2(point.x + point.z, point.y));
    vec3 paint = mix(texture(base, at).rgb, vec3(0.65), 0.25) * 2.0 * texture(detail, 2.3 * at).r;
    gl_FragColor = vec4(paint * 2.0 * texture(light, place).rgb, 1.0);
  })";

constexpr const char* kDecalFragment = R"(
  uniform sampler2D splash; uniform vec3 paint;
  void main() { gl_FragColor = vec4(mix(vec3(0.5), paint, texture(splash, place).r), 1.0); })";

/// Maps the square from -1 to 1 onto a face.
mat4 face(vec3 centre, vec3 right, vec3 up) {
  return {vec4(right, 0), vec4(up, 0), vec4(glm::normalize(glm::cross(right, up)), 0),
          vec4(centre, 1)};
}

std::vector<mat4> room_faces() {
  std::vector<mat4> faces = {
      face({0, 0, 0}, {4, 0, 0}, {0, 0, -4}), face({0, 2, -4}, {4, 0, 0}, {0, 2, 0}),
      face({-4, 2, 0}, {0, 0, -4}, {0, 2, 0}), face({4, 2, 0}, {0, 0, 4}, {0, 2, 0})};
  for (const auto& [centre, reach] : kBlocks) {
    const vec3 x(reach.x, 0, 0);
    const vec3 y(0, reach.y, 0);
    const vec3 z(0, 0, reach.z);
    faces.insert(faces.end(), {face(centre + z, x, y), face(centre + x, -z, y),
                               face(centre - x, z, y), face(centre + y, x, -z)});
  }
  return faces;
}

bool is_blocked(vec3 from, vec3 to) {
  for (const auto& [centre, reach] : kBlocks) {
    const vec3 low = (centre - reach - from) / (to - from);
    const vec3 high = (centre + reach - from) / (to - from);
    const vec3 enter = glm::min(low, high);
    const vec3 leave = glm::max(low, high);
    if (glm::max(glm::max(enter.x, enter.y), glm::max(enter.z, 0.0F)) <
        glm::min(glm::min(leave.x, leave.y), glm::min(leave.z, 1.0F)))
      return true;
  }
  return false;
}

/// Each lamp is the eight corners of a small box, for soft shadows.
vec3 baked_light(vec3 point, vec3 normal) {
  vec3 light(0.16, 0.16, 0.2);
  for (const Lamp& lamp : kLamps) {
    for (int i = 0; i < 8; ++i) {
      const vec3 ray = lamp.position + 0.45F * (vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5F) - point;
      if (is_blocked(point + 0.01F * normal, point + ray)) continue;
      light += lamp.color * glm::max(glm::dot(normal, glm::normalize(ray)), 0.0F) /
               (4 * (6 + glm::dot(ray, ray)));
    }
  }
  return light;
}

GLuint bake(const std::vector<mat4>& faces) {
  return make_texture(kTile * kTiles, GL_LINEAR, [&](vec2 uv) {
    const ivec2 tile(uv * vec2(kTiles));
    const std::size_t index = tile.y * kTiles + tile.x;
    if (index >= faces.size()) return vec3(0);
    const vec2 at = (glm::fract(uv * vec2(kTiles)) * vec2(kTile) - 0.5F) / vec2(kTile - 1);
    return 0.5F * baked_light(faces[index] * vec4(2.0F * at - 1.0F, 0, 1), faces[index][2]);
  });
}

/// Each face's corners lie on the centres of its tile's corner texels.
Shape room_shape(const std::vector<mat4>& faces) {
  Shape room;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Shape one = quad();
    for (Vertex& vertex : one.vertices) {
      vertex.uv =
          (vec2(i % kTiles, i / kTiles) + (0.5F + vertex.uv * vec2(kTile - 1)) / vec2(kTile)) /
          vec2(kTiles);
    }
    room.add(one, faces[i]);
  }
  return room;
}

DrawFrame light_maps(ivec2 size) {
  const std::vector<mat4> faces = room_faces();
  const GLuint light = bake(faces);
  const GLuint base = make_rgba_texture(ivec2(64), GL_LINEAR_MIPMAP_LINEAR, bricks);
  const GLuint detail = make_texture(64, GL_LINEAR_MIPMAP_LINEAR, [](vec2 uv) {
    return vec3(0.39F + 0.22F * fractal(uv, 16, 2));
  });
  const GLuint splash = make_texture(64, GL_LINEAR_MIPMAP_LINEAR, [](vec2 uv) {
    return vec3(glm::smoothstep(0.0F, 0.03F,
                                0.5F * noise(vec3(uv, 0), 9) - glm::length(uv - 0.5F) + 0.02F));
  });
  const Program walls(kMeshVertex, kRoomFragment);
  const Program decals(kMeshVertex, kDecalFragment);
  const Mesh room(room_shape(faces));
  const Mesh square(quad());
  const std::array<mat4, 3> splashes = {face({0.9, 1.9, -4}, {1.3, 0, 0}, {0, 1.3, 0}),
                                        face({-4, 1.6, -1.6}, {0, 0, -1.2}, {0, 1.2, 0}),
                                        face({-0.8, 0, 1}, {0, 0, 1}, {1, 0, 0})};
  glEnable(GL_CULL_FACE);
  glPolygonOffset(-1, -4);
  glBlendFunc(GL_DST_COLOR, GL_SRC_COLOR);  // Twice the product: a decal keeps the baked light.
  return [=](int frame) {
    const Camera camera(size, {0.7F - 0.05F * frame, 2, 4.2}, {-0.3, 0.5, -1}, 0.85F);
    walls.use(camera).bind("base", 0, base).bind("light", 1, light).bind("detail", 2, detail);
    room.draw();
    glEnable(GL_BLEND);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (int i = 0; i < 3; ++i) {
      decals.use(camera, splashes[i])
          .bind("splash", 0, splash)
          .set("paint", rainbow(0.15F + 0.21F * i));
      square.draw();
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
  };
}

const Registration kLightMaps(
    {"light-maps",
     {"light maps", "detail textures", "decals"},
     "Three textures at three scales under a short shader, then blending with polygon offset.",
     light_maps});

}  // namespace
}  // namespace rastrum::scenes
