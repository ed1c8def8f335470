// One town in two orders: nearest house first, or all the houses of a texture together.
#include <algorithm>
#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kTextures = 6;
constexpr int kBlocks = 10;

constexpr const char* kFacade = R"(
  uniform sampler2D facade;
  void main() {
    vec2 at = facing.y > 0.5 ? vec2(0.02) : 0.5 * vec2(point.x + point.z, point.y);
    gl_FragColor = vec4(hazed(lit(texture(facade, at).rgb, facing, point), point), 1.0);
  })";

struct House {
  vec3 centre;
  GLuint facade;
};

GLuint make_facade(vec3 wall) {
  return make_texture(128, GL_LINEAR_MIPMAP_LINEAR, [=](vec2 uv) {
    const vec2 in_bay = glm::abs(glm::fract(4.0F * uv) - 0.5F);
    if (in_bay.x > 0.25F || in_bay.y > 0.3F) return wall;
    return random(static_cast<int>(4 * uv.x), static_cast<int>(4 * uv.y)) > 0.7F
               ? vec3(1, 0.95, 0.7)
               : vec3(0.15, 0.2, 0.3);
  });
}

DrawFrame town(ivec2 size, bool by_texture) {
  const Stage stage;
  const Program program(kMeshVertex, kFacade);
  const Mesh block(box());
  std::vector<GLuint> facades(kTextures);
  for (int i = 0; i < kTextures; ++i)
    facades[i] = make_facade(0.4F + 0.5F * rainbow(static_cast<float>(i) / kTextures));
  std::vector<House> houses;
  for (int z = 0; z < kBlocks; ++z) {
    for (int x = 0; x < kBlocks; ++x) {
      houses.push_back({{3 * (x - kBlocks + 1), 1 + 2.2 * random(x, z), 3 * (z - kBlocks + 1)},
                        facades[static_cast<int>(kTextures * random(x, z, 1))]});
    }
  }
  const vec3 eye(-4.2, 6, 8);
  std::stable_sort(houses.begin(), houses.end(), [&](const House& a, const House& b) {
    return by_texture ? a.facade < b.facade
                      : glm::distance(a.centre, eye) < glm::distance(b.centre, eye);
  });
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(size, eye, {-10 + 0.1 * frame, 3.2, -6});
    stage.draw(camera);
    program.use(camera);
    for (const House& house : houses) {
      program.bind("facade", 0, house.facade)
          .set("model", moved(house.centre) * scaled({1, house.centre.y, 1}));
      block.draw();
    }
  };
}

const Registration kFrontToBack({"order-front-to-back",
                                 {"front-to-back order"},
                                 "A hundred houses, nearest first: early depth tests spare the "
                                 "shader, and textures keep changing.",
                                 [](ivec2 size) { return town(size, false); }});
const Registration kByTexture(
    {"order-by-texture",
     {"by-texture order"},
     "The same houses, grouped by texture: fewer changes of state, and more hidden pixels shaded.",
     [](ivec2 size) { return town(size, true); }});

}  // namespace
}  // namespace rastrum::scenes
