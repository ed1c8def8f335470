// Draws a scene into a pbuffer, with no window system.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stb_image_write.h>

#include <array>
#include <cstdio>
#include <stdexcept>

#include "traces/scenes/helper/registry.hpp"
#include "traces/scenes/helper/texture.hpp"

namespace rastrum::scenes {
namespace {

constexpr const char* kUsage =
    "usage: scene NAME WIDTH HEIGHT FRAMES [FOLDER]   FOLDER receives frame-NNNN.png\n"
    "       scene --list                              name, techniques and load, as TSV";

EGLSurface open_pbuffer(EGLDisplay display, ivec2 size, bool is_es2) {
  const std::array<EGLint, 13> wanted = {EGL_SURFACE_TYPE,
                                         EGL_PBUFFER_BIT,
                                         EGL_RENDERABLE_TYPE,
                                         is_es2 ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
                                         EGL_ALPHA_SIZE,
                                         8,
                                         EGL_RED_SIZE,
                                         8,
                                         EGL_DEPTH_SIZE,
                                         24,
                                         EGL_STENCIL_SIZE,
                                         is_es2 ? 0 : 8,
                                         EGL_NONE};
  const std::array<EGLint, 5> extent = {EGL_WIDTH, size.x, EGL_HEIGHT, size.y, EGL_NONE};
  const std::array<EGLint, 3> es2 = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
  const std::array<EGLint, 7> desktop = {EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                         EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(is_es2 ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  eglChooseConfig(display, wanted.data(), &config, 1, &configs);
  EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
  EGLContext context =
      eglCreateContext(display, config, EGL_NO_CONTEXT, is_es2 ? es2.data() : desktop.data());
  if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, surface, surface, context) == 0) {
    throw std::runtime_error(is_es2 ? "EGL gives no OpenGL ES 2.0 pbuffer"
                                    : "EGL gives no OpenGL 3.3 compatibility pbuffer");
  }
  return surface;
}

void write_frame(const std::string& folder, int frame, ivec2 size) {
  std::vector<Texel> pixels(size.x * size.y);
  bind_window(size);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  for (Texel& pixel : pixels) pixel.a = 255;
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "/frame-%04d.png", frame);
  const std::string path = folder + name.data();
  stbi_flip_vertically_on_write(1);
  if (stbi_write_png(path.c_str(), size.x, size.y, 4, pixels.data(), 0) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
}

void list_scenes() {
  for (const Scene& scene : all_scenes()) {
    std::string techniques;
    for (const std::string& one : scene.techniques)
      techniques += (techniques.empty() ? "" : "; ") + one;
    std::printf("%s\t%s\t%s\n", scene.name.c_str(), techniques.c_str(), scene.stresses.c_str());
  }
}

const Scene& find_scene(const std::string& name) {
  for (const Scene& scene : all_scenes()) {
    if (scene.name == name) return scene;
  }
  throw std::runtime_error("no scene is named " + name + "; see scene --list");
}

int positive(const char* what, const std::string& text) {
  const bool is_number =
      !text.empty() && text.size() < 9 && text.find_first_not_of("0123456789") == std::string::npos;
  if (is_number && std::stoi(text) > 0) return std::stoi(text);
  throw std::runtime_error(std::string(what) + " must be a positive number, not " + text);
}

void play(const Scene& scene, ivec2 size, int frames, const std::string& folder) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLSurface surface = open_pbuffer(display, size, scene.is_es2);
  glEnable(GL_DEPTH_TEST);
  const DrawFrame draw = scene.set_up(size);
  for (int frame = 0; frame < frames; ++frame) {
    bind_window(size);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    draw(frame);
    if (!folder.empty()) write_frame(folder, frame, size);
    glFinish();  // A pbuffer's swap does not wait, and a benchmark must.
    eglSwapBuffers(display, surface);
  }
  if (glGetError() != GL_NO_ERROR) throw std::runtime_error("OpenGL reported an error");
}

}  // namespace
}  // namespace rastrum::scenes

int main(int argc, char** argv) try {
  using namespace rastrum::scenes;
  if (argc == 2 && std::string(argv[1]) == "--list") {
    list_scenes();
  } else if (argc == 5 || argc == 6) {
    play(find_scene(argv[1]), {positive("WIDTH", argv[2]), positive("HEIGHT", argv[3])},
         positive("FRAMES", argv[4]), argc == 6 ? argv[5] : "");
  } else {
    throw std::runtime_error(std::string("wrong arguments\n") + kUsage);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "scene: %s\n", error.what());
  return 2;
}
