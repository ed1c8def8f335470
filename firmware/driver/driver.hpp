#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "firmware/api/commands.hpp"
#include "model/arch/contract/config.hpp"
#include "model/arch/device.hpp"
#include "model/arch/image.hpp"

namespace rastrum::driver {

using arch::Image;

/// Turns a trace's commands into device memory and command streams, and has a device run them.
/// Whatever is malformed, or beyond the hardware, is refused by name with InputError.
class Driver {
 public:
  /// `config` is the device's: it gives the layout of textures, the clock and the optimisations to
  /// use.
  explicit Driver(arch::Device& device, const arch::Config& config = {});
  ~Driver();

  /// Work may stay pending. A ReadBack reads, and throws CheckError if the hash differs. An
  /// EndFrame ends the frame as frame() does, without the picture.
  void execute(const api::Command& command);

  /// Gives the box tightly packed, as an Upload would hold it. Submits pending work that writes it.
  std::vector<std::uint8_t> read(std::uint32_t resource, std::uint32_t level, const api::Box& box);

  /// Takes the place of execute(end): submits pending work, ends the frame and gives its picture,
  /// top row first.
  Image frame(const api::EndFrame& end);

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace rastrum::driver
