#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glx.h>

#include <cstdio>
#include <cstdlib>

namespace rastrum::programs {

inline constexpr int kSide = 16;

inline void require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}

/// A current context on a pbuffer, with no X.
struct Pbuffer {
  explicit Pbuffer(EGLenum api = EGL_OPENGL_API, EGLContext shared = EGL_NO_CONTEXT) {
    require(eglInitialize(display, nullptr, nullptr) != 0, "eglInitialize");
    eglBindAPI(api);
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT,
                             EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display, wanted, &config, 1, &count);
    const EGLint size[] = {EGL_WIDTH, kSide, EGL_HEIGHT, kSide, EGL_NONE};
    surface = eglCreatePbufferSurface(display, config, size);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE};
    context = eglCreateContext(display, config, shared, version);
    require(eglMakeCurrent(display, surface, surface, context) != 0, "eglMakeCurrent");
  }

  void swap() const { eglSwapBuffers(display, surface); }
  void destroy() const {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
  }

  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  EGLSurface surface = EGL_NO_SURFACE;
  EGLContext context = EGL_NO_CONTEXT;
};

/// A current GLX context on a double-buffered window.
struct GlxWindow {
  GlxWindow() {
    require(display != nullptr, "XOpenDisplay");
    int wanted[] = {GLX_RGBA, GLX_DOUBLEBUFFER, GLX_RED_SIZE, 8, None};
    XVisualInfo* visual = glXChooseVisual(display, DefaultScreen(display), wanted);
    require(visual != nullptr, "glXChooseVisual");
    const Window root = DefaultRootWindow(display);
    XSetWindowAttributes attributes{.colormap =
                                        XCreateColormap(display, root, visual->visual, AllocNone)};
    window = XCreateWindow(display, root, 0, 0, kSide, kSide, 0, visual->depth, InputOutput,
                           visual->visual, CWColormap | CWBorderPixel, &attributes);
    XMapWindow(display, window);
    glXMakeCurrent(display, window, glXCreateContext(display, visual, nullptr, True));
    XFree(visual);
  }

  void swap() const { glXSwapBuffers(display, window); }

  Display* display = XOpenDisplay(nullptr);
  Window window = 0;
};

}  // namespace rastrum::programs
