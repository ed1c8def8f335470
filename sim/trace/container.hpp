#pragma once

#include <array>
#include <cstdint>
#include <span>

// A .rtrace file, little-endian: a Header, chunks, a Trailer. A chunk is a 64-bit size and one zstd
// frame with a checksum. It holds entries: a 64-bit size and a flatbuffer, padded to 8 bytes.
namespace rastrum::trace {

inline constexpr std::uint64_t kVersion = 2;
inline constexpr std::uint64_t kMaxEntryBytes = 1U << 30;
inline constexpr std::uint64_t kChunkBytes = 4U << 20;  ///< A chunk ends once it is this large.

struct Header {
  std::array<char, 8> magic{'R', 'T', 'R', 'A', 'C', 'E', '\r', '\n'};
  std::uint64_t version = kVersion;
};

struct Summary {
  std::uint64_t frames = 0;
  std::uint64_t commands = 0;
  std::uint64_t hash = 0;  ///< Of the entries, so it does not depend on compression.

  void add(std::span<const std::uint8_t> entry, bool ends_frame);
  std::uint64_t checksum() const;
  bool operator==(const Summary&) const = default;
};

struct Trailer {
  Summary summary;
  std::uint64_t checksum = 0;
  std::array<char, 8> magic{'R', 'T', 'R', 'A', 'C', 'E', 'N', 'D'};
};

constexpr std::uint64_t padded(std::uint64_t size_bytes) { return (size_bytes + 7) / 8 * 8; }

}  // namespace rastrum::trace
