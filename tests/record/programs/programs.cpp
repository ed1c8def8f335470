// Small OpenGL programs for the recorder's tests; the argument names one.

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <numeric>
#include <string_view>
#include <thread>

#include "tests/record/programs/drawing.hpp"
#include "tests/record/programs/textures.hpp"

namespace rastrum::programs {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

void three_frames() { show(Pbuffer(), 3); }
void endless() { show(Pbuffer(), 1 << 30); }

void version() {
  for (const EGLenum api : {EGL_OPENGL_API, EGL_OPENGL_ES_API}) {
    const Pbuffer pbuffer(api);
    std::printf("%s\n", glGetString(GL_VERSION));
  }
}

void finds_swap_three_ways() {
  const Pbuffer pbuffer;
  using Swap = decltype(&eglSwapBuffers);
  void* library = dlopen("libEGL.so.1", RTLD_NOW);
  const auto look_up =
      reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(library, "eglGetProcAddress"));
  int red = 0;
  for (const Swap swap : {reinterpret_cast<Swap>(dlsym(library, "eglSwapBuffers")),
                          reinterpret_cast<Swap>(eglGetProcAddress("eglSwapBuffers")),
                          reinterpret_cast<Swap>(look_up("eglSwapBuffers"))}) {
    fill(99);
    glFlush();
    fill(++red);
    swap(pbuffer.display, pbuffer.surface);
  }
}

void reads_and_resizes_window() {
  const GlxWindow window;
  for (int frame = 0; frame < 3; ++frame) {
    fill(frame + 1);
    green_top_half();
    require(red_at(0, 0) == frame + 1 && red_at(0, kSide - 1) == 0, "reading the window");
    if (frame == 1) XResizeWindow(window.display, window.window, 24, 20);
    XSync(window.display, False);
    window.swap();
    glViewport(0, 0, frame == 0 ? kSide : 24, frame == 0 ? kSide : 20);
  }
}

void reads_front_buffer() {
  const GlxWindow window;
  for (int frame = 1; frame <= 2; ++frame) {
    fill(frame);
    window.swap();
    fill(9);
    glReadBuffer(GL_FRONT);
    require(red_at(0, 0) == frame, "reading the front buffer");
  }
  window.swap();
}

void never_flushes() {
  const Pbuffer pbuffer;
  fill(1);
  green_top_half();
}

void draws_off_screen_and_tidies_up() {
  const Pbuffer pbuffer;
  const GLuint texture = new_texture(kSide, 1);
  render_to(texture);
  green_top_half();
  glDeleteTextures(1, &texture);
  pbuffer.destroy();
  eglTerminate(pbuffer.display);
}

void probes_first() {
  const Pbuffer probe;
  probe.destroy();
  eglTerminate(probe.display);
  three_frames();
}

/// Two frames, half of a third, then `last_act`.
template <void (*kLastAct)()>
void two_frames_then() {
  show(Pbuffer(), 2);
  fill(3);
  glFinish();
  kLastAct();
  glFinish();
}

void crash() {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  std::abort();
}

void interrupt_recorder() {
  std::signal(SIGTERM, SIG_IGN);
  kill(getppid(), SIGINT);
  pause();
}

void endless_shader() {
  use_fragment_shader(R"(uniform float step; void main() {
    float x = 0.0; while (x < 1.0) x += step; gl_FragColor = vec4(x); })");
  glViewport(0, 0, 2, 2);
  green_top_half();
  red_at(0, 0);
}

// Both frames draw one point, while a query runs and stream output appends.
void counts_and_captures_across_frames() {
  const Pbuffer pbuffer;
  const char* const text = "void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(1); }";
  const GLuint program = glCreateProgram();
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  const char* const captured = "gl_Position";
  glTransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(program);
  glUseProgram(program);
  std::array<float, 8> positions{};
  glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 1);
  glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof(positions), positions.data(), GL_STREAM_READ);
  glBeginQuery(GL_SAMPLES_PASSED, 1);
  glBeginTransformFeedback(GL_POINTS);
  for (int frame = 0; frame < 2; ++frame) {
    if (frame == 1) pbuffer.swap();
    fill(frame + 1);
    glBegin(GL_POINTS);
    glVertex2f(frame == 0 ? 0.25F : 0.5F, 0);
    glEnd();
  }
  glEndTransformFeedback();
  glEndQuery(GL_SAMPLES_PASSED);
  GLuint samples = 0;
  glGetQueryObjectuiv(1, GL_QUERY_RESULT, &samples);
  glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof(positions), positions.data());
  require(samples == 2 && positions[0] == 0.25F && positions[4] == 0.5F, "counting and capturing");
}

// Each thread makes, draws and reads textures of its own, all the while the other does.
void two_threads() {
  const Pbuffer first;
  const auto work = [](int base) {
    for (int step = 0; step < 100; ++step) {
      const GLuint texture = new_texture(2, base + step);
      textured_column(0);
      require(red_at(0, 0) == base + step, "reading the thread's own texture");
      glDeleteTextures(1, &texture);
    }
  };
  GLuint shared = 0;
  std::thread other([&] {
    const Pbuffer second(EGL_OPENGL_API, first.context);
    work(100);
    shared = new_texture(2, 222);
    glFinish();
    second.destroy();
  });
  work(0);
  other.join();
  glBindTexture(GL_TEXTURE_2D, shared);
  textured_column(0);
  first.swap();
}

// Column x is red 10 * x: the upper half through a texture, the lower through a buffer.
void rewrites_between_draws() {
  const Pbuffer pbuffer;
  new_texture(1, 0);
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  for (int x = 0; x < kSide; ++x) {
    const std::uint32_t color = 0xff000000 | 10 * x;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &color);
    textured_column(x);

    const std::array colors{color, color, color, color};
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (x % 4 == 0) glBufferData(GL_ARRAY_BUFFER, sizeof(colors), nullptr, GL_STREAM_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof(colors), colors.data());
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    const float corners[] = {-1, -1, 1, -1, -1, 0, 1, 0};
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glDisable(GL_TEXTURE_2D);
    glEnableClientState(GL_COLOR_ARRAY);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisableClientState(GL_COLOR_ARRAY);
    glColor3f(1, 1, 1);
    if (x % 2 == 0) glFlush();
  }
  pbuffer.swap();
}

// The top half, from the program's own indices, which start neither at the array's start nor at 0.
void draws_ranges_of_indices() {
  const Pbuffer pbuffer;
  fill(1);
  const float corners[] = {9, 9, 9, 9, -1, 0, 1, 0, -1, 1, 1, 1};
  const GLushort indices[] = {2, 3, 4, 0, 0, 0, 0, 4, 3, 5};
  const void* starts[] = {indices, indices + 7};
  const GLsizei counts[] = {3, 3};
  glColor3f(0, 1, 0);
  glVertexPointer(2, GL_FLOAT, 0, corners);
  glEnableClientState(GL_VERTEX_ARRAY);
  glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_SHORT, starts, 2);
  pbuffer.swap();
}

// Column 1 of matrix 2 holds the numbers from 36.
void indexes_uniform_matrices() {
  const Pbuffer pbuffer;
  const GLuint program = use_fragment_shader(
      "uniform mat4 m[3]; uniform int i; void main() { gl_FragColor = m[i][1] / 255.0; }");
  std::array<float, 48> numbers{};
  std::iota(numbers.begin(), numbers.end(), 0.0F);
  glUniformMatrix4fv(glGetUniformLocation(program, "m"), 3, GL_FALSE, numbers.data());
  glUniform1i(glGetUniformLocation(program, "i"), 2);
  glRectf(-1, -1, 1, 1);
}

// The top half by gl_FragCoord, first in the pbuffer and then in a texture.
void uses_fragment_position() {
  const Pbuffer pbuffer;
  use_fragment_shader(
      "void main() { gl_FragColor = vec4(1.0 / 255.0, step(8.0, gl_FragCoord.y), 0.0, 1.0); }");
  glRectf(-1, -1, 1, 1);
  pbuffer.swap();
  render_to(new_texture(kSide, 0));
  glRectf(-1, -1, 1, 1);
}

// Frame 0 renders a texture and makes its mipmaps. Frame n adds column n from the smallest level,
// and nothing is ever cleared. A texture of 128 x 128 is used by frame 0 alone.
void builds_on_earlier_frames() {
  const Pbuffer pbuffer;
  new_texture(128, 50);
  textured_column(kSide - 1);
  const GLuint texture = new_texture(4, 0);
  render_to(texture);
  fill(200);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  for (int frame = 0; frame < 8; ++frame) {
    textured_column(frame);
    pbuffer.swap();
  }
}

void creates_and_deletes() {
  const Pbuffer pbuffer;
  for (int frame = 0; frame < 10'000; ++frame) {
    const GLuint texture = new_texture(32 + frame % 7, frame);
    textured_column(0);
    glDeleteTextures(1, &texture);
    pbuffer.swap();
  }
}

// Each frame's red is the milliseconds since the start, by two clocks that must agree.
void shows_the_time() {
  const Pbuffer pbuffer;
  const Clock::time_point start = Clock::now();
  timeval wall_start{};
  gettimeofday(&wall_start, nullptr);
  for (int frame = 0; frame < 3; ++frame) {
    timeval wall{};
    gettimeofday(&wall, nullptr);
    const auto elapsed_ms = (Clock::now() - start) / 1ms;
    require((wall.tv_usec - wall_start.tv_usec) / 1000 == elapsed_ms, "the clocks agree");
    fill(static_cast<int>(elapsed_ms));
    pbuffer.swap();
  }
}

void waits_for_the_clock() {
  const Pbuffer pbuffer;
  const auto wait = [](auto step) {
    for (const Clock::time_point end = Clock::now() + 20ms; Clock::now() < end;) step();
  };
  wait([] {});
  wait([] { usleep(1000); });
  wait([] { std::this_thread::sleep_until(Clock::now() + 5ms); });
  std::thread([&] { wait([] {}); }).join();
  wait([] {
    fill(1);
    glFinish();
  });
  pbuffer.swap();
}

}  // namespace
}  // namespace rastrum::programs

int main(int argc, char** argv) {
  using namespace rastrum::programs;
#define PROGRAM(function) std::pair<std::string_view, void (*)()>(#function, function)
  for (const auto& [name, run] : {PROGRAM(three_frames),
                                  PROGRAM(endless),
                                  PROGRAM(version),
                                  PROGRAM(finds_swap_three_ways),
                                  PROGRAM(reads_and_resizes_window),
                                  PROGRAM(reads_front_buffer),
                                  PROGRAM(never_flushes),
                                  PROGRAM(draws_off_screen_and_tidies_up),
                                  PROGRAM(probes_first),
                                  PROGRAM(two_frames_then<crash>),
                                  PROGRAM(two_frames_then<interrupt_recorder>),
                                  PROGRAM(two_frames_then<endless_shader>),
                                  PROGRAM(counts_and_captures_across_frames),
                                  PROGRAM(two_threads),
                                  PROGRAM(indexes_uniform_matrices),

                                  PROGRAM(uses_fragment_position),
                                  PROGRAM(rewrites_between_draws),
                                  PROGRAM(draws_ranges_of_indices),
                                  PROGRAM(uploads_compressed_blocks),
                                  PROGRAM(uploads_etc2_blocks),
                                  PROGRAM(uploads_floats_in_es),
                                  PROGRAM(samples_each_kind_of_texture),
                                  PROGRAM(builds_on_earlier_frames),
                                  PROGRAM(creates_and_deletes),
                                  PROGRAM(shows_the_time),
                                  PROGRAM(waits_for_the_clock)}) {
    if (argc != 2 || name != argv[1]) continue;
    run();
    return 0;
  }
  require(false, "the argument names a program");
}
