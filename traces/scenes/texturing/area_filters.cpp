// A floor filtered by mipmaps, and in a shader by a ripmap and by a summed-area table.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kPictureSide = 32;
constexpr int kTableSide = 2 * kPictureSide + 1;

// Each method defines `filtered(at, box)`, both in repeats of the pattern.
constexpr const char* kFloor = R"(
  uniform sampler2D image;
  const float kPictureSide = 32.0;
  vec3 filtered(vec2 at, vec2 box);
  void main() {
    vec2 at = 2.5 * point.xz;
    gl_FragColor = vec4(filtered(at, clamp(fwidth(at), 1.0 / kPictureSide, 1.0)), 1.0);
  })";

constexpr const char* kMipmap =
    "vec3 filtered(vec2 at, vec2 box) { return texture(image, at).rgb; }";

// Along each axis the atlas holds the levels in turn, of 32, 16, ... 1 texels.
constexpr const char* kRipmap = R"(
  vec3 level(vec2 at, vec2 number) {
    vec2 texels = kPictureSide * exp2(-number), start = 2.0 * (kPictureSide - texels);
    return textureLod(image, (start + clamp(fract(at) * texels, vec2(0.5), texels - 0.5)) / (2.0 * kPictureSide), 0.0).rgb;
  }
  vec3 filtered(vec2 at, vec2 box) {
    vec2 wanted = clamp(log2(box * kPictureSide), 0.0, 4.999), low = floor(wanted), share = wanted - low;
    return mix(mix(level(at, low), level(at, low + vec2(1, 0)), share.x),
               mix(level(at, low + vec2(0, 1)), level(at, low + 1.0), share.x), share.y);
  })";

// The shader interpolates, since a filter's weights are too coarse for differences of sums.
constexpr const char* kSummedArea = R"(
  vec3 entry(ivec2 at) { return texelFetch(image, min(at, 64), 0).rgb; }
  vec3 sum(vec2 corner) {
    ivec2 at = ivec2(corner);
    vec2 share = fract(corner);
    return mix(mix(entry(at), entry(at + ivec2(1, 0)), share.x),
               mix(entry(at + ivec2(0, 1)), entry(at + 1), share.x), share.y);
  }
  vec3 filtered(vec2 at, vec2 box) {
    vec2 extent = box * kPictureSide, low = fract(at - 0.5 * box) * kPictureSide, high = low + extent;
    return (sum(high) - sum(vec2(low.x, high.y)) - sum(vec2(high.x, low.y)) + sum(low)) / (extent.x * extent.y);
  })";

vec3 tartan(vec2 uv) {
  const vec2 from_middle = glm::abs(uv - 0.5F);
  if (from_middle.x < 0.125F) return {0.9, 0.25, 0.15};
  return from_middle.y < 0.125F ? vec3(0.1, 0.25, 0.5) : vec3(0.95, 0.92, 0.82);
}

/// Over two repeats each way, so that a box of up to one repeat never wraps.
std::vector<vec4> summed_areas() {
  std::vector<vec4> sums(kTableSide * kTableSide, vec4(0));
  for (int y = 1; y < kTableSide; ++y) {
    vec4 row(0);
    for (int x = 1; x < kTableSide; ++x) {
      row += vec4(tartan(glm::fract((vec2(x, y) - 0.5F) / vec2(kPictureSide))), 0);
      sums[y * kTableSide + x] = sums[(y - 1) * kTableSide + x] + row;
    }
  }
  return sums;
}

GLuint make_ripmap(const std::vector<vec4>& sums) {
  // The first and the last edge, in the pattern, of a texel of the atlas.
  const auto span = [](float place) {
    int texel = glm::min(static_cast<int>(place * 2 * kPictureSide), 2 * kPictureSide - 2);
    int width = 1;
    for (; texel >= kPictureSide / width; width *= 2) texel -= kPictureSide / width;
    return ivec2(texel, texel + 1) * width;
  };
  return make_texture(2 * kPictureSide, GL_LINEAR, [&](vec2 uv) {
    const ivec2 x = span(uv.x);
    const ivec2 y = span(uv.y);
    const auto strip = [&](int row) {
      return sums[row * kTableSide + x[1]] - sums[row * kTableSide + x[0]];
    };
    return vec3(strip(y[1]) - strip(y[0])) / vec3((x[1] - x[0]) * (y[1] - y[0]));
  });
}

DrawFrame area_filters(ivec2 size) {
  const std::vector<vec4> sums = summed_areas();
  const GLuint table = new_texture(GL_TEXTURE_2D, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, kTableSide, kTableSide, 0, GL_RGBA, GL_FLOAT,
               sums.data());
  const std::array<GLuint, 3> textures = {
      make_texture(kPictureSide, GL_LINEAR_MIPMAP_LINEAR, tartan), make_ripmap(sums), table};
  const auto program = [](const char* method) {
    return Program(kMeshVertex, std::string(kFloor) + method);
  };
  const std::array<Program, 3> programs = {program(kMipmap), program(kRipmap),
                                           program(kSummedArea)};
  const std::array<const char*, 3> names = {"mipmap", "ripmap", "summed-area table"};
  const Mesh floor(plane());
  const Stage stage;
  const Panels panels(size, {3, 1}, /*has_gaps=*/true);
  return [=](int frame) {
    const vec3 eye(0.1, 1, -0.05F * frame);
    const Camera camera(panels.size(), eye, eye + vec3(0, -1, -4.5));
    for (int i = 0; i < 3; ++i) {
      panels.select(i);
      stage.draw_sky(camera);
      programs[i].use(camera, scaled(vec3(80))).bind("image", 0, textures[i]);
      floor.draw();
      caption(names[i], {0.5, 0.93});
    }
  };
}

const Registration kAreaFilters(
    {"area-filters",
     {"ripmap filtering", "summed-area filtering"},
     "Filtering in the shader: four bilinear reads a pixel, or sixteen of 128-bit texels.",
     area_filters});

}  // namespace
}  // namespace rastrum::scenes
