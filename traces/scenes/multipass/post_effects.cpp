// Filters over a finished picture: blur, edges, depth of field and motion blur.
#include "traces/scenes/helper/blur.hpp"
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kCopy =
    "uniform sampler2D picture; void main() { gl_FragColor = texture(picture, place); }";

constexpr const char* kSobel = R"(
  uniform sampler2D picture;
  #define AT(x, y) textureOffset(picture, place, ivec2(x, y)).rgb
  void main() {
    vec3 rising = AT(1, 1) - AT(-1, -1), falling = AT(1, -1) - AT(-1, 1);
    vec3 across = rising + falling + 2.0 * (AT(1, 0) - AT(-1, 0));
    vec3 up = rising - falling + 2.0 * (AT(0, 1) - AT(0, -1));
    gl_FragColor = vec4(0.6 * sqrt(across * across + up * up), 1.0);
  })";

constexpr const char* kDefocus = R"(
  uniform sampler2D picture, soft, softer; uniform float focus;
  void main() {
    float confusion = 7.0 * abs(1.0 - focus / distance(point_at(place), eye)) - 0.6;
    vec4 blurred = mix(texture(soft, place), texture(softer, place), clamp(confusion - 1.0, 0.0, 1.0));
    gl_FragColor = mix(texture(picture, place), blurred, clamp(confusion, 0.0, 1.0));
  })";

// Along the way that each point has come since the shutter opened.
constexpr const char* kSmear = R"(
  uniform sampler2D picture;
  void main() {
    vec4 before = camera * vec4(point_at(place), 1.0), sum = vec4(0.0);
    vec2 way = 0.5 + 0.5 * before.xy / before.w - place;
    for (int i = 0; i < 12; ++i) sum += texture(picture, place + way * (float(i) / 11.0 - 0.5));
    gl_FragColor = sum / 12.0;
  })";

DrawFrame image_filters(ivec2 size) {
  const Court court;
  const Program copy(kScreenVertex, kCopy);
  const Program sobel(kScreenVertex, kSobel);
  const Panels panels(size, {2, 1});
  const Target picture(panels.size(), {GL_RGBA8}, GL_DEPTH_COMPONENT24);
  const Blur blur(picture.size / 2, GL_RGBA8);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    picture.clear();
    court.draw_sunlit(Court::camera(picture.size, frame));
    const GLuint blurred = blur.apply(picture.colors[0]);
    bind_window(size);
    panels.select(0);
    copy.use().bind("picture", 0, blurred);
    draw_screen();
    caption("Gaussian blur");
    panels.select(1);
    sobel.use().bind("picture", 0, picture.colors[0]);
    draw_screen();
    caption("Sobel edges");
  };
}

DrawFrame depth_of_field(ivec2 size) {
  const Court court(4);
  const Program defocus(kScreenVertex, std::string(kUnproject) + kDefocus);
  const Target picture(size, {GL_RGBA8}, GL_DEPTH_COMPONENT24);
  const Blur narrow(size / 2, GL_RGBA8);
  const Blur wide(size / 4, GL_RGBA8);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(size, {1.4, 1.9, 7}, {0, 1.1, 0});
    picture.clear();
    court.draw_sunlit(camera);
    const GLuint soft = narrow.apply(picture.colors[0]);
    const GLuint softer = wide.apply(soft);
    bind_window(size);
    bind_depths(defocus.use(camera).set("focus", 6.4F + 0.1F * frame), picture, camera);
    defocus.bind("picture", 1, picture.colors[0]).bind("soft", 2, soft).bind("softer", 3, softer);
    draw_screen();
  };
}

DrawFrame motion_blur(ivec2 size) {
  constexpr int kStepsPerFrame = 12;
  const Court court;
  const Program smear(kScreenVertex, std::string(kUnproject) + kSmear);
  const Target picture(size, {GL_RGBA8}, GL_DEPTH_COMPONENT24);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera = Court::camera(size, kStepsPerFrame * (frame - 1));
    picture.clear();
    court.draw_sunlit(camera);
    bind_window(size);
    smear.use(Court::camera(size, kStepsPerFrame * (frame - 2)))
        .bind("picture", 1, picture.colors[0]);
    bind_depths(smear, picture, camera);
    draw_screen();
  };
}

const Registration kImageFilters(
    {"image-filters",
     {"blur", "edge detection"},
     "Small kernels over a whole picture: many fetches, nearly all of them hits.",
     image_filters});
const Registration kDepthOfField(
    {"depth-of-field",
     {"depth of field"},
     "Two blurred copies of the frame, mixed by depth: four textures read in step.",
     depth_of_field});
const Registration kMotionBlur(
    {"motion-blur",
     {"motion blur"},
     "Twelve fetches for each pixel, at places that depend on a fetch of depth.",
     motion_blur});

}  // namespace
}  // namespace rastrum::scenes
