#pragma once

#include <dlfcn.h>

#include <atomic>
#include <cstdint>

// The library that `rastrum record` preloads into the program. It runs before main and inside
// signal handlers, so its state is constant-initialised globals.

#define RASTRUM_EXPORT extern "C" __attribute__((visibility("default")))

/// The C library's function, or another library's, that ours of the same name hides.
#define RASTRUM_HIDDEN(function)                                                                  \
  [] {                                                                                            \
    static constinit std::atomic<void*> cached = nullptr;                                         \
    if (cached == nullptr) cached = rastrum::record::preload::real_dlsym()(RTLD_NEXT, #function); \
    return reinterpret_cast<decltype(&::function)>(cached.load());                                \
  }()

namespace rastrum::record::preload {

using Dlsym = void* (*)(void*, const char*);
Dlsym real_dlsym();

// socket.cpp
/// The frames that this thread has shown.
std::uint64_t thread_frames();
/// Ends a frame that Mesa says nothing about.
void send_swap();

// swap.cpp
/// Has Mesa submit what this thread's context has queued.
void flush_context();

// clock.cpp
void clock_note_submit();
void clock_note_frame();

}  // namespace rastrum::record::preload
