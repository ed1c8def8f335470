// Glowing props in half floats, with bloom at two scales and tone mapping.
#include "traces/scenes/helper/blur.hpp"
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

// A paint above 1 glows, and lights the rest as a lamp.
constexpr const char* kRadiance = R"(
  uniform vec4 lamps[2]; uniform vec3 glows[2];
  void main() {
    vec3 n = normalize(facing), color = 0.07 * lit(albedo(), n, point);
    for (int i = 0; i < 2; ++i) color += lamp_light(lamps[i], 0.3 * glows[i], albedo(), n, point);
    if (paint.r + paint.b > 2.0) color = paint.rgb * (0.3 + abs(dot(n, normalize(eye - point))));
    gl_FragColor = vec4(color, 1.0);
  })";

constexpr const char* kBright = R"(
  uniform sampler2D picture;
  void main() { gl_FragColor = max(texture(picture, place) - 1.0, 0.0); })";

constexpr const char* kToneMap = R"(
  uniform sampler2D picture, halo, glare;
  void main() {
    vec3 light = (texture(picture, place) + 0.2 * texture(halo, place) + 0.4 * texture(glare, place)).rgb;
    gl_FragColor = vec4(pow(light / (1.0 + light), vec3(0.65)), 1.0);
  })";

DrawFrame hdr_bloom(ivec2 size) {
  Court court;
  std::vector<vec4> lamps;
  const std::vector<vec3> glows = {{12, 3.5, 0.8}, {1, 5, 14}};
  for (const int prop : {1, 4}) {
    court.props[prop].paint = glows[lamps.size()];
    lamps.emplace_back(vec3(court.props[prop].model[3]), prop == 1 ? 6 : 4);
  }
  const Program radiance = court_program(std::string(kLampLight) + kRadiance);
  const Program bright(kScreenVertex, kBright);
  const Program tone_map(kScreenVertex, kToneMap);
  const Target picture(size, {GL_RGBA16F}, GL_DEPTH_COMPONENT24);
  const Target highlights(size / 2, {GL_R11F_G11F_B10F});
  const Blur narrow(size / 4, GL_RGBA16F);
  const Blur wide(size / 12, GL_RGBA16F);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    picture.clear();
    court.draw(radiance.use(Court::camera(size, frame)).set("lamps", lamps).set("glows", glows));
    highlights.bind();
    bright.use().bind("picture", 0, picture.colors[0]);
    draw_screen();
    const GLuint halo = narrow.apply(highlights.colors[0]);
    const GLuint glare = wide.apply(halo);
    bind_window(size);
    tone_map.use()
        .bind("picture", 0, picture.colors[0])
        .bind("halo", 1, halo)
        .bind("glare", 2, glare);
    draw_screen();
  };
}

const Registration kHdrBloom(
    {"hdr-bloom",
     {"HDR with bloom and tone mapping"},
     "Floating-point targets, and a chain of ever smaller passes that each wait for the last.",
     hdr_bloom});

}  // namespace
}  // namespace rastrum::scenes
