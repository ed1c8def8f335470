// Draws a scene into a pbuffer, with no window system.
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <cstdio>
#include <map>
#include <stdexcept>

#include "traces/scenes/helper.hpp"

namespace rastrum::scenes {
namespace {

EGLSurface open_pbuffer(EGLDisplay display, glm::ivec2 size) {
  const std::array<EGLint, 11> wanted = {EGL_SURFACE_TYPE,
                                         EGL_PBUFFER_BIT,
                                         EGL_RENDERABLE_TYPE,
                                         EGL_OPENGL_ES2_BIT,
                                         EGL_ALPHA_SIZE,
                                         8,
                                         EGL_RED_SIZE,
                                         8,
                                         EGL_DEPTH_SIZE,
                                         24,
                                         EGL_NONE};
  const std::array<EGLint, 5> extent = {EGL_WIDTH, size.x, EGL_HEIGHT, size.y, EGL_NONE};
  const std::array<EGLint, 3> version = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglInitialize(display, nullptr, nullptr);
  eglChooseConfig(display, wanted.data(), &config, 1, &configs);
  EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, surface, surface, context) == 0) {
    throw std::runtime_error("EGL gives no OpenGL ES 2.0 pbuffer");
  }
  return surface;
}

}  // namespace
}  // namespace rastrum::scenes

int main(int argc, char** argv) try {
  using namespace rastrum::scenes;
  const std::map<std::string, DrawFrame (*)(glm::ivec2)> scenes = {
      {"fill", fill}, {"grid", grid}, {"knot", knot}};
  if (argc != 5 || !scenes.contains(argv[1])) {
    throw std::runtime_error("usage: scene fill|grid|knot WIDTH HEIGHT FRAMES");
  }
  const glm::ivec2 size(std::stoi(argv[2]), std::stoi(argv[3]));
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLSurface surface = open_pbuffer(display, size);
  glEnable(GL_DEPTH_TEST);
  const DrawFrame draw = scenes.at(argv[1])(size);
  for (int frame = 0; frame < std::stoi(argv[4]); ++frame) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw(frame);
    glFinish();  // A pbuffer's swap does not wait, and a benchmark must.
    eglSwapBuffers(display, surface);
  }
  if (glGetError() != GL_NO_ERROR) throw std::runtime_error("OpenGL reported an error");
} catch (const std::exception& error) {
  std::fprintf(stderr, "scene: %s\n", error.what());
  return 2;
}
