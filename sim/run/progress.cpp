#include "sim/run/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace rastrum::sim {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

Progress::Progress(std::uint64_t first_frame, std::uint64_t frames)
    : first_frame_(first_frame), frames_(frames), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (drawn_) std::fputs(kEraseLine, stderr);
}

void Progress::update(std::uint64_t frame, double fraction) {
  using namespace std::chrono_literals;
  const Clock::time_point now = Clock::now();
  if (frame < first_frame_) start_ = now;
  if (now - shown_ < (is_terminal_ ? 250ms : 10s)) return;
  shown_ = now;

  std::string line = fmt::format("skipping frame {} of {}", frame, first_frame_);
  if (frame >= first_frame_) {
    const double done =
        (static_cast<double>(frame - first_frame_) + fraction) / static_cast<double>(frames_);
    line = fmt::format("frame {} ({} of {}), {:.0f}%", frame, frame - first_frame_ + 1, frames_,
                       100 * done);
    if (done > 0) {
      const auto left = static_cast<long>(std::chrono::duration<double>(now - start_).count() *
                                          (1 - done) / done);
      line += fmt::format(", about {}:{:02} left", left / 60, left % 60);
    }
  }
  drawn_ = is_terminal_;
  fmt::print(stderr, "{}{}{}", is_terminal_ ? kEraseLine : "", line, is_terminal_ ? "" : "\n");
}

}  // namespace rastrum::sim
