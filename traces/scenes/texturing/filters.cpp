// One floor that runs to the horizon, under each texture filter.
#include <array>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

struct Filter {
  const char* name;
  GLenum minify;
  GLenum magnify;
  float anisotropy = 1;
};

constexpr std::array<Filter, 9> kFilters = {
    {{"nearest", GL_NEAREST, GL_NEAREST},
     {"nearest mip nearest", GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST},
     {"nearest mip linear", GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST},
     {"bilinear", GL_LINEAR, GL_LINEAR},
     {"bilinear mip nearest", GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
     {"trilinear", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
     {"anisotropic 2x", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, 2},
     {"anisotropic 4x", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, 4},
     {"anisotropic 16x", GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR, 16}}};

constexpr const char* kFloorFragment = R"(
  uniform sampler2D image;
  void main() { gl_FragColor = texture(image, 0.7 * point.xz); })";

vec3 inlay(vec2 uv) {
  const bool is_light = (uv.x < 0.5F) == (uv.y < 0.5F);
  if (glm::length(glm::fract(2.0F * uv) - 0.5F) < 0.27F)
    return is_light ? vec3(0.85, 0.3, 0.2) : vec3(0.95, 0.75, 0.3);
  return is_light ? vec3(0.95, 0.92, 0.85) : vec3(0.08, 0.18, 0.35);
}

DrawFrame texture_filters(ivec2 size) {
  make_texture(32, GL_LINEAR_MIPMAP_LINEAR, inlay);
  const Program program(kMeshVertex, kFloorFragment);
  const Mesh floor(plane());
  const Stage stage;
  const Panels panels(size, {3, 3}, /*has_gaps=*/true);
  return [=](int frame) {
    const vec3 eye(0.13, 1, -0.05F * frame);
    const Camera camera(panels.size(), eye, eye + vec3(0.4, -1, -3.5));
    for (int i = 0; i < 9; ++i) {
      panels.select(i);
      stage.draw_sky(camera);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, kFilters[i].minify);
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, kFilters[i].magnify);
      glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, kFilters[i].anisotropy);
      program.use(camera, scaled(vec3(40)));
      floor.draw();
      caption(kFilters[i].name, {0.5, 0.93});
    }
  };
}

const Registration kTextureFilters(
    {"texture-filters",
     {"every filter side by side"},
     "From one texel a pixel to 128: the rate of the texture filter.",
     texture_filters});

}  // namespace
}  // namespace rastrum::scenes
