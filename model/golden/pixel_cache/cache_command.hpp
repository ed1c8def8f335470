#pragma once

#include "model/arch/contract/pixel_cache.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::golden {

/// What a command does to memory as it will be once every region has been expanded.
inline void execute(const arch::CacheCommand& command, arch::Memory& memory) {
  if (command.op != arch::CacheOp::kClear) return;
  const std::array line{command.value, command.value, command.value, command.value};
  const auto bytes = memory.view(command.address, std::size_t{command.lines} * sizeof(line));
  for (std::size_t at = 0; at + sizeof(line) <= bytes.size(); at += sizeof(line)) {
    std::memcpy(&bytes[at], line.data(), sizeof(line));
  }
}

}  // namespace rastrum::golden
