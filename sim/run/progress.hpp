#pragma once

#include <chrono>
#include <cstdint>

namespace rastrum::sim {

/// Shows on standard error how far a run is, and the time left: in place on a terminal, and
/// otherwise as a line now and then.
class Progress {
 public:
  Progress(std::uint64_t first_frame, std::uint64_t frames);
  Progress(const Progress&) = delete;
  ~Progress();

  /// `fraction` of `frame` is done. The frames before the first are not part of the estimate.
  void update(std::uint64_t frame, double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t first_frame_;
  std::uint64_t frames_;
  bool is_terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace rastrum::sim
