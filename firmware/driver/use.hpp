// What a packet does with memory, from which the batch learns where it needs a barrier.
#pragma once

#include "firmware/driver/heap.hpp"

namespace rastrum::driver {

/// The ways to memory that do not see each other's data before a barrier. A draw that uses a
/// storage by `kCommand` takes its count of vertices from the second word there.
enum class Client : std::uint8_t { kFetch, kColor, kDepth, kStreamOut, kCommand };

struct Use {
  Storage* storage = nullptr;
  ByteRange range;
  Client client = Client::kFetch;
  bool writes = false;
  Storage::Grid grid;
};

inline Use fetch_all(Storage& storage) { return {&storage, {0, storage.size_bytes()}}; }

inline constexpr std::uint32_t kQueryValueBytes = 8;

/// The command processor's use of the value at the start of a storage.
inline Use value_use(Storage& storage, bool writes) {
  return {&storage, {0, kQueryValueBytes}, Client::kCommand, writes};
}

/// Only a user's draw counts in queries, and a plain paint ignores the render condition.
enum class DrawKind : std::uint8_t { kUser, kConditionalPaint, kPaint };

}  // namespace rastrum::driver
