// Sees the swaps of pbuffers, about which Mesa sends nothing, however the program finds the
// function. Also keeps Mesa from reading a window's contents back from X.

#include <array>
#include <cstring>
#include <initializer_list>
#include <utility>

#include "sim/record/preload/preload.hpp"

// Displays, surfaces and drawables are all one word, so the two swap functions have one shape.
// NOLINTBEGIN(readability-identifier-naming)
RASTRUM_EXPORT unsigned eglSwapBuffers(void* display, void* surface);
RASTRUM_EXPORT unsigned glXSwapBuffers(void* display, void* drawable);
RASTRUM_EXPORT void* eglGetProcAddress(const char* name);
RASTRUM_EXPORT void* glXGetProcAddress(const char* name);
RASTRUM_EXPORT void* glXGetProcAddressARB(const char* name);
// NOLINTEND(readability-identifier-naming)

namespace rastrum::record::preload {
namespace {

using Swap = unsigned (*)(void*, void*);
using Lookup = void* (*)(const char*);

constexpr const char* kEgl = "libEGL.so.1";
constexpr const char* kGlx = "libGLX.so.0";

/// Also finds a function of a library that was opened privately.
void* loaded(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  void* function = real_dlsym()(handle, name);
  dlclose(handle);
  return function;
}

template <class Function>
Function hidden(const char* library, const char* name) {
  void* function = real_dlsym()(RTLD_NEXT, name);
  return reinterpret_cast<Function>(function != nullptr ? function : loaded(library, name));
}

template <bool kReturnsSuccess>
unsigned swap_with(Swap swap, void* display, void* surface) {
  const std::uint64_t frames = thread_frames();
  const unsigned result = swap(display, surface);
  if (kReturnsSuccess && result == 0) return result;
  if (thread_frames() == frames) flush_context();
  if (thread_frames() == frames) send_swap();
  return result;
}

/// A function of our own for each function that a look-up has found. One shared pointer would make
/// a loop when the function found is a tracer's, which looks up the next.
template <auto kCall, class Result, class... Arguments>
class Wrappers {
 public:
  static void* wrap(void* found) { return wrap(found, std::make_index_sequence<kCount>()); }

 private:
  static constexpr std::size_t kCount = 16;
  static constinit inline std::array<std::atomic<void*>, kCount> targets{};

  template <std::size_t kIndex>
  static Result call(Arguments... arguments) {
    return kCall(reinterpret_cast<Result (*)(Arguments...)>(targets[kIndex].load()), arguments...);
  }

  template <std::size_t... kIndices>
  static void* wrap(void* found, std::index_sequence<kIndices...> /*indices*/) {
    constexpr std::array kWrappers{&call<kIndices>...};
    for (std::size_t index = 0; index < kCount && found != nullptr; ++index) {
      void* target = nullptr;
      if (targets[index].compare_exchange_strong(target, found) || target == found) {
        return reinterpret_cast<void*>(kWrappers[index]);
      }
    }
    return found;
  }
};

void* look_up_with(Lookup lookup, const char* name);

/// Null if we have no interest in the function.
auto wrapper_for(const char* name) -> void* (*)(void*) {
  const auto is = [&](const char* other) {
    return name != nullptr && std::strcmp(name, other) == 0;
  };
  if (is("eglSwapBuffers")) return Wrappers<swap_with<true>, unsigned, void*, void*>::wrap;
  if (is("glXSwapBuffers")) return Wrappers<swap_with<false>, unsigned, void*, void*>::wrap;
  if (is("eglGetProcAddress") || is("glXGetProcAddress") || is("glXGetProcAddressARB")) {
    return Wrappers<look_up_with, void*, const char*>::wrap;
  }
  return nullptr;
}

void* look_up_with(Lookup lookup, const char* name) {
  void* found = lookup != nullptr ? lookup(name) : nullptr;
  const auto wrap = wrapper_for(name);
  return wrap != nullptr ? wrap(found) : found;
}

// A program that looks for a function which only we define must learn that it is missing.
void* find_and_wrap(void* handle, const char* name) {
  void* found = real_dlsym()(handle, name);
  Dl_info ours{};
  Dl_info theirs{};
  dladdr(reinterpret_cast<void*>(&find_and_wrap), &ours);
  if (dladdr(found, &theirs) != 0 && theirs.dli_fbase == ours.dli_fbase) {
    found = real_dlsym()(RTLD_NEXT, name);
  }
  return wrapper_for(name)(found);
}

bool is_in_mesa(void* address) {
  Dl_info library{};
  return dladdr(address, &library) != 0 && std::strstr(library.dli_fname, "libGLX_mesa") != nullptr;
}

}  // namespace

Dlsym real_dlsym() {
  static constinit std::atomic<void*> cached = nullptr;
  if (cached == nullptr) cached = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
  return reinterpret_cast<Dlsym>(cached.load());
}

void flush_context() {
  struct Api {
    const char *library, *current_context, *lookup;
  };
  for (const Api api : {Api{kEgl, "eglGetCurrentContext", "eglGetProcAddress"},
                        Api{kGlx, "glXGetCurrentContext", "glXGetProcAddressARB"}}) {
    const auto current = reinterpret_cast<void* (*)()>(loaded(api.library, api.current_context));
    if (current == nullptr || current() == nullptr) continue;
    const auto lookup = reinterpret_cast<Lookup>(loaded(api.library, api.lookup));
    reinterpret_cast<void (*)()>(lookup("glFlush"))();
  }
}

}  // namespace rastrum::record::preload

using namespace rastrum::record::preload;

// NOLINTBEGIN(readability-identifier-naming)

unsigned eglSwapBuffers(void* display, void* surface) {
  return swap_with<true>(hidden<Swap>(kEgl, "eglSwapBuffers"), display, surface);
}

unsigned glXSwapBuffers(void* display, void* drawable) {
  return swap_with<false>(hidden<Swap>(kGlx, "glXSwapBuffers"), display, drawable);
}

void* eglGetProcAddress(const char* name) {
  return look_up_with(hidden<Lookup>(kEgl, "eglGetProcAddress"), name);
}

void* glXGetProcAddress(const char* name) {
  return look_up_with(hidden<Lookup>(kGlx, "glXGetProcAddress"), name);
}

void* glXGetProcAddressARB(const char* name) {
  return look_up_with(hidden<Lookup>(kGlx, "glXGetProcAddressARB"), name);
}

RASTRUM_EXPORT void* dlsym(void* handle, const char* name) noexcept {
  if (handle != RTLD_NEXT && wrapper_for(name) != nullptr) return find_and_wrap(handle, name);
  // This must compile to a jump: RTLD_NEXT and RTLD_DEFAULT depend on the caller's address.
  return real_dlsym()(handle, name);
}

// Mesa copies a new window's contents from X, which fails with BadMatch if it is not mapped.

RASTRUM_EXPORT void* XGetSubImage(void* display, void* drawable, int x, int y, unsigned width,
                                  unsigned height, unsigned long planes, int format, void* image,
                                  int image_x, int image_y) {
  if (is_in_mesa(__builtin_return_address(0))) return image;
  return hidden<decltype(&XGetSubImage)>("libX11.so.6", "XGetSubImage")(
      display, drawable, x, y, width, height, planes, format, image, image_x, image_y);
}

RASTRUM_EXPORT int XShmGetImage(void* display, void* drawable, void* image, int x, int y,
                                unsigned long planes) {
  if (is_in_mesa(__builtin_return_address(0))) return 1;
  return hidden<decltype(&XShmGetImage)>("libXext.so.6", "XShmGetImage")(display, drawable, image,
                                                                         x, y, planes);
}

// NOLINTEND(readability-identifier-naming)
