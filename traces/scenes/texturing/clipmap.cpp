// A flight over mountains, on nested grids whose heights are windows that scroll with the eye.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kLevels = 5;
constexpr int kCells = 48;   // Across each level's grid.
constexpr int kWindow = 64;  // Texels across each level's layer, which wraps round.
constexpr float kFinestSpacing = 0.25F;

// Near its rim a level fades into the next, so that the two meet without a crack.
constexpr const char* kHeights = R"(
  uniform sampler2DArray heights; uniform float level, spacing, centre;
  float layer(vec2 at, float number, float pitch) {
    return 14.0 * textureLod(heights, vec3((at / pitch + 0.5) / 64.0, number), 0.0).r;
  }
  float height(vec2 at) {
    vec2 cells = abs(at - vec2(0.0, centre)) / spacing;
    float fade = level < 4.0 ? smoothstep(16.0, 23.0, max(cells.x, cells.y)) : 0.0;
    return mix(layer(at, level, spacing), layer(at, level + 1.0, 2.0 * spacing), fade);
  })";

constexpr const char* kTerrainVertex = R"(
  void main() {
    vec2 at = position.xz * spacing + vec2(0.0, centre);
    emit(vec3(at.x, height(at), at.y), normal);
  })";

constexpr const char* kTerrainFragment = R"(
  void main() {
    vec2 at = point.xz, reach = vec2(0.5 * spacing, 0.0);
    vec3 n = normalize(vec3(height(at - reach) - height(at + reach), spacing,
                            height(at - reach.yx) - height(at + reach.yx)));
    vec3 paint = mix(vec3(0.55, 0.47, 0.4), vec3(0.35, 0.55, 0.25), smoothstep(0.7, 0.9, n.y));
    paint = mix(paint, vec3(1.0), smoothstep(7.0, 8.5, point.y));
    vec2 lines = abs(fract(at / spacing + 0.5) - 0.5) * spacing / fwidth(at);
    paint = mix(rainbow(0.22 * level), paint, 0.3 + 0.7 * smoothstep(0.0, 1.0, min(lines.x, lines.y)));
    gl_FragColor = vec4(hazed(lit(paint, n, point), eye + 0.35 * (point - eye)), 1.0);
  })";

float elevation(vec2 at) {
  const float valley = 0.5F + 0.5F * glm::smoothstep(2.0F, 20.0F, glm::length(at * vec2(1, 0.6)));
  return valley * glm::pow(fractal(at / 256.0F + 0.5F, 22, 5), 1.5F);
}

/// In cells. A ring has a hole for the level within, which may lie one cell ahead of its middle.
Shape grid(int hole_cells, int hole_ahead) {
  Shape shape = surface(ivec2(kCells), [](vec2 uv) {
    return Vertex{glm::round(vec3(uv.x - 0.5F, 0, uv.y - 0.5F) * vec3(kCells)), {0, 1, 0}, {}};
  });
  std::vector<GLushort> kept;
  for (auto cell = shape.indices.begin(); cell != shape.indices.end(); cell += 6) {
    const vec3 from_hole = glm::abs(shape.vertices[*cell].position + 0.5F - vec3(0, 0, hole_ahead));
    if (2 * glm::max(from_hole.x, from_hole.z) > hole_cells)
      kept.insert(kept.end(), cell, cell + 6);
  }
  shape.indices = kept;
  return shape;
}

float spacing_of(int level) { return kFinestSpacing * static_cast<float>(1 << level); }

/// In the level's own cells, and even, so that its rim lies on the next level's lines.
int centre_row(int level, float eye_z) {
  return 2 * static_cast<int>(eye_z / (2 * spacing_of(level)));
}

void upload_row(int level, int row) {
  std::array<GLushort, kWindow> texels{};
  for (int x = -kWindow / 2; x < kWindow / 2; ++x) {
    texels[x & (kWindow - 1)] =
        static_cast<GLushort>(65535 * elevation(vec2(x, row) * spacing_of(level)));
  }
  glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, row & (kWindow - 1), level, kWindow, 1, 1, GL_RED,
                  GL_UNSIGNED_SHORT, texels.data());
}

DrawFrame clipmap_terrain(ivec2 size) {
  new_texture(GL_TEXTURE_2D_ARRAY, GL_LINEAR);
  glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_R16, kWindow, kWindow, kLevels);
  const Program program(std::string(kHeights) + kTerrainVertex,
                        std::string(kHeights) + kTerrainFragment);
  const Mesh middle(grid(0, 0));
  const std::array<Mesh, 2> rings = {Mesh(grid(kCells / 2, 0)), Mesh(grid(kCells / 2, 1))};
  const Stage stage;
  return [=, next_rows = std::vector<int>(kLevels, -kWindow / 2)](int frame) mutable {
    const float eye_z = 0.5F * frame;
    for (int level = 0; level < kLevels; ++level) {
      while (next_rows[level] < centre_row(level, eye_z) + kWindow / 2)
        upload_row(level, next_rows[level]++);
    }
    const vec3 eye(0, 14 * elevation({0, eye_z}) + 4.5F, eye_z);
    const Camera camera(size, eye, eye + vec3(0.3, -0.33, 1), 1);
    stage.draw_sky(camera);
    for (int level = 0; level < kLevels; ++level) {
      const int row = centre_row(level, eye_z);
      program.use(camera).set("level", static_cast<float>(level)).set("spacing", spacing_of(level));
      program.set("centre", row * spacing_of(level));
      (level == 0 ? middle : rings[centre_row(level - 1, eye_z) / 2 - row]).draw();
    }
  };
}

const Registration kClipmapTerrain(
    {"clipmap-terrain",
     {"a clipmap terrain"},
     "Array-texture reads from both shaders, a few new rows each frame, and much to clip.",
     clipmap_terrain});

}  // namespace
}  // namespace rastrum::scenes
