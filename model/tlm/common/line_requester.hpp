#pragma once

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/memory.hpp"
#include "model/tlm/common/channel.hpp"

namespace rastrum::timed {

/// Asks for the lines that hold a range of bytes, one a cycle from `now` on, and advances `now`.
inline Task request_lines(Channel<arch::ReadRequest>& requests, Cycle& now, std::uint64_t address,
                          std::uint64_t size_bytes) {
  if (size_bytes == 0) co_return;
  const std::uint64_t end = address + size_bytes;
  for (address -= address % arch::kLineBytes; address < end; address += arch::kLineBytes) {
    now = co_await requests.room(now);
    requests.push(++now, {static_cast<std::uint32_t>(address)});
  }
}

}  // namespace rastrum::timed
