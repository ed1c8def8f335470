// A ring behind a wire fence, with one sample and with four, magnified to show the pixels.
#include "traces/scenes/helper/court.hpp"

namespace rastrum::scenes {
namespace {

constexpr int kSamples = 4;
constexpr int kMagnification = 2;

constexpr const char* kFence = R"(
  uniform float threshold;
  void main() {
    vec2 wire = abs(fract(1.1 * vec2(point.x + point.y, point.x - point.y)) - 0.5);
    float alpha = 1.0 - smoothstep(0.03, 0.11, min(wire.x, wire.y));
    if (alpha <= threshold) discard;
    gl_FragColor = vec4(0.15, 0.2, 0.22, alpha);
  })";

/// Left bound.
GLuint multisampled_framebuffer(ivec2 size) {
  GLint most_samples = 0;  // softpipe has one.
  glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  const auto attach = [&](GLenum attachment, GLenum format) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, glm::min(kSamples, most_samples), format,
                                     size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
  attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  return framebuffer;
}

DrawFrame msaa(ivec2 size) {
  const Court court;
  const Program fence(kMeshVertex, kFence);
  const Mesh sheet(quad());
  const Panels panels(size, {2, 1});
  const Target plain(panels.size() / kMagnification, {GL_RGBA8}, GL_DEPTH_COMPONENT24);
  const ivec2 small = plain.size;
  const GLuint sampled = multisampled_framebuffer(small);
  glEnable(GL_CULL_FACE);
  return [=](int frame) {
    const Camera camera(small, {2 + 0.05 * frame, 3, 8}, {-0.2, 1.3, 0});
    for (const int panel : {0, 1}) {
      plain.bind();
      if (panel == 1) glBindFramebuffer(GL_FRAMEBUFFER, sampled);
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      court.draw_sunlit(camera);
      fence.use(camera, moved({0, 0.8, 3.7}) * scaled({4, 0.8, 1}))
          .set("threshold", panel == 1 ? 0.0F : 0.5F);
      if (panel == 1) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
      sheet.draw();
      glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
      if (panel == 1) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, plain.framebuffer);
        glBlitFramebuffer(0, 0, small.x, small.y, 0, 0, small.x, small.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
      }
      bind_window(size);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer);
      glBlitFramebuffer(0, 0, small.x, small.y, panel * size.x / 2, 0, (panel + 1) * size.x / 2,
                        size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      panels.select(panel);
      caption(panel == 1 ? "4 samples" : "1 sample");
    }
  };
}

const Registration kMsaa(
    {"msaa",
     {"MSAA with alpha-to-coverage"},
     "Four depths and colours for each shaded pixel, coverage from alpha, and a resolve.",
     msaa});

}  // namespace
}  // namespace rastrum::scenes
