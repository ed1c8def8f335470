#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace rastrum::trace {

/// Frames count from 0, and a range includes both its ends.
struct FrameRange {
  static constexpr std::uint64_t kLast = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t first = 0;
  std::uint64_t last = kLast;

  /// "A..B", "A", "last" or "A..last". Throws InputError for anything else.
  static FrameRange parse(std::string_view text);

  /// With kLast replaced. Throws InputError, naming `path`, unless the trace has these frames.
  FrameRange within(std::uint64_t frame_count, std::string_view path) const;

  bool contains(std::uint64_t frame) const { return first <= frame && frame <= last; }
  bool operator==(const FrameRange&) const = default;
};

}  // namespace rastrum::trace
