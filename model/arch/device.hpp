#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "model/arch/memory.hpp"

namespace rastrum::arch {

/// The trace command behind one draw packet, for messages: "draw 17", "clear 0", "blit 2".
struct DrawOrigin {
  std::string_view kind;
  std::uint32_t number = 0;  ///< Among the frame's commands of that kind, from 0.
  /// The id of the resource in each sampler slot that the draw uses, or 0.
  std::array<std::uint32_t, 16> fragment_textures{};
  std::array<std::uint32_t, 16> vertex_textures{};
  std::array<std::uint32_t, 16> geometry_textures{};
};

/// A command stream in device memory. It starts on a line and ends with a barrier.
struct Submission {
  std::uint32_t address = 0;
  std::uint32_t size_words = 0;
  std::span<const DrawOrigin> draws;  ///< One for each draw packet, in order.
  /// Of the 64-bit values that get a time, which each level measures its own way.
  std::span<const std::uint32_t> time_addresses{};
  /// The last draws, after a barrier, that only make depth plain for the host. Their cycles and
  /// DRAM traffic are counted apart, as `readout.*`.
  std::size_t readout_draws = 0;

  DrawOrigin origin(std::size_t draw) const {
    return draw < draws.size() ? draws[draw]
                               : DrawOrigin{"packet", static_cast<std::uint32_t>(draw)};
  }
};

/// The GPU at some level. Each submission starts from reset: registers zero, caches empty.
class Device {
 public:
  virtual ~Device() = default;
  virtual void execute(Memory& memory, const Submission& submission) = 0;
};

}  // namespace rastrum::arch
