// What a Verilated model, built on demand as a shared library, offers the simulator.
#pragma once

#include <cstddef>

namespace rastrum::sim {

struct PinStorage {
  void* data = nullptr;
  std::size_t size_bytes = 0;
};

class Plugin {
 public:
  virtual ~Plugin() = default;
  virtual PinStorage pin(const char* name) = 0;
  /// Lowers the clock, so that the outputs follow the inputs.
  virtual void settle() = 0;
  /// Raises the clock. Gives the message of a failed assertion, or null.
  virtual const char* clock() = 0;
};

}  // namespace rastrum::sim

/// Every register and memory starts with random bits drawn from `seed`.
extern "C" [[gnu::visibility("default")]] rastrum::sim::Plugin* rastrum_make_plugin(int seed);

/// Stands in for the printf of Verilator's runtime.
int rastrum_capture(const char* format, ...);
