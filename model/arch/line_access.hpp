// What a request of the memory port does to memory.
#pragma once

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/memory.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::arch {

/// Of the line that a request's address names.
constexpr std::uint32_t line_address(std::uint32_t address) { return address & ~kHalfLineFlag; }
constexpr std::uint32_t moved_bytes(std::uint32_t address) {
  return (address & kHalfLineFlag) != 0 ? kLineBytes / 2 : kLineBytes;
}

/// Zeroes what a read of half a line leaves undefined.
inline void keep_half(ReadReply& reply) {
  std::fill(reply.data.begin() + kLineWords / 2, reply.data.end(), 0);
}

inline ReadReply read_line(const Memory& memory, const ReadRequest& request) {
  auto reply = memory.load<ReadReply>(line_address(request.address));
  if (moved_bytes(request.address) < kLineBytes) keep_half(reply);
  return reply;
}

inline void write_line(Memory& memory, const WriteRequest& request) {
  if (request.byte_mask == 0) return;
  if (request.byte_mask == ~0ULL) return memory.store(request.address, request.data);
  const std::span<std::uint8_t> line = memory.view(line_address(request.address), kLineBytes);
  const auto* const data = reinterpret_cast<const std::uint8_t*>(request.data.data());
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i] = (request.byte_mask >> i & 1) != 0 ? data[i] : line[i];
  }
}

}  // namespace rastrum::arch
