// What a request of the memory port does to memory.
#pragma once

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/memory.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::arch {

inline ReadReply read_line(const Memory& memory, const ReadRequest& request) {
  return memory.load<ReadReply>(request.address);
}

inline void write_line(Memory& memory, const WriteRequest& request) {
  if (request.byte_mask == 0) return;
  if (request.byte_mask == ~0ULL) return memory.store(request.address, request.data);
  const std::span<std::uint8_t> line = memory.view(request.address, kLineBytes);
  const auto* const data = reinterpret_cast<const std::uint8_t*>(request.data.data());
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i] = (request.byte_mask >> i & 1) != 0 ? data[i] : line[i];
  }
}

}  // namespace rastrum::arch
