#include "sim/trace/frame_range.hpp"

#include <charconv>

#include "model/arch/error.hpp"

namespace rastrum::trace {

FrameRange FrameRange::parse(std::string_view text) {
  const auto frame = [&](std::string_view word) {
    if (word == "last") return kLast;
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc() || end != word.end() || number == kLast) {
      throw InputError("--frames '{}': expected A, A..B, A..last or last, counting from 0", text);
    }
    return number;
  };
  const std::size_t dots = text.find("..");
  const FrameRange range{frame(text.substr(0, dots)),
                         frame(dots == std::string_view::npos ? text : text.substr(dots + 2))};
  if (range.first > range.last) throw InputError("--frames '{}': it ends before it starts", text);
  return range;
}

FrameRange FrameRange::within(std::uint64_t frame_count, std::string_view path) const {
  const auto resolve = [&](std::uint64_t frame) {
    if (frame == kLast) return frame_count - 1;
    if (frame >= frame_count) {
      throw InputError("{}: there is no frame {}: the last is frame {}", path, frame,
                       frame_count - 1);
    }
    return frame;
  };
  return {resolve(first), resolve(last)};
}

}  // namespace rastrum::trace
