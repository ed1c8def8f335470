#pragma once

#include <cstdint>

// The socket protocol of Mesa's virpipe driver, version 2.
namespace rastrum::record::vtest {

inline constexpr std::uint32_t kVersion = 2;
inline constexpr const char* kDefaultSocket = "/tmp/.virgl_test";
inline constexpr const char* kSocketVariable = "VTEST_SOCKET_NAME";
inline constexpr const char* kFpsVariable = "RASTRUM_RECORD_FPS";

enum class Message : std::uint32_t {
  kGetCaps = 1,
  kDestroyResource = 3,
  kSubmit = 6,
  kWait = 7,
  kCreateRenderer = 8,
  kGetCaps2 = 9,
  kPing = 10,
  kVersion = 11,
  kCreateResource = 12,
  kGet = 13,
  kPut = 14,
  // Our own, from the preloaded library.
  kPresent = 0x1000,  ///< A kGet whose pixels go to a window.
  kSwap,              ///< A swap of something that is not a window.
};

struct Header {
  std::uint32_t length = 0;
  Message message{};
};

struct CreateResource {
  std::uint32_t handle, target, format, bind, width, height, depth, layers, last_level, samples;
  std::uint32_t size_bytes;
};

struct Transfer {
  std::uint32_t handle, level;
  std::int32_t x, y, z, width, height, depth;
  std::uint32_t size_bytes, offset_bytes;
};

struct Wait {
  std::uint32_t handle, blocking;
};

/// The bytes that follow a header.
constexpr std::uint64_t body_bytes(Header header) {
  if (header.message == Message::kCreateRenderer) return header.length;
  // Its length also counts the data, which is in shared memory.
  if (header.message == Message::kPut) return sizeof(Transfer);
  return std::uint64_t{header.length} * sizeof(std::uint32_t);
}

}  // namespace rastrum::record::vtest
