#pragma once

#include <optional>

#include "model/arch/difference.hpp"
#include "model/golden/gpu.hpp"

namespace rastrum::sim {

/// Where a level first left the golden model.
struct Mismatch {
  arch::StreamInfo stream;
  std::size_t launch = 0;  ///< Draws and barriers before it.
  std::size_t item = 0;    ///< Within that launch.
  std::uint64_t cycle = 0;
  std::string place;  ///< The primitive and pixel, if the item carries them.
  arch::Difference difference;
};

/// Compares one level's streams, as they flow, with those of a golden model that it steps no
/// further than it must. The memory port has no golden twin: it must move each line unchanged.
class Checker {
 public:
  /// Takes over the level's taps, and counts what it compares into `compared`.
  Checker(const arch::Config& config, const arch::Memory& start, const arch::Submission& submission,
          arch::Level& level, bool check_port, arch::Statistics& compared);
  Checker(const Checker&) = delete;
  ~Checker() { level_.taps = {}; }

  /// Runs the golden model to its end. If the level `completed`, it must have sent everything.
  void finish(bool completed, std::uint64_t cycle);

  const std::optional<Mismatch>& mismatch() const { return mismatch_; }
  const arch::Memory& golden_memory() const { return golden_memory_; }
  const arch::Pipeline::Counters& golden_counters() const { return golden_->counters(); }
  /// Memory as the write requests should have left it.
  const arch::Memory& requested_memory() const { return requested_memory_; }

 private:
  template <class T>
  struct Expected {
    arch::StreamInfo stream;
    golden::Fifo<T> items;
    std::size_t launch = 0;
    std::size_t item = 0;
    std::uint64_t* compared = nullptr;
  };

  template <class T>
  void compare(Expected<T>& expected, const T& actual, std::uint64_t cycle);
  template <class T>
  void note(const Expected<T>& expected, const T& item, std::uint64_t cycle,
            arch::Difference difference);
  void watch_port();

  const arch::Config& config_;
  arch::Level& level_;
  arch::Memory golden_memory_;
  arch::Memory requested_memory_;
  arch::Taps golden_taps_;
  arch::Pipeline::Streams<Expected> expected_;
  std::optional<golden::Execution> golden_;
  std::optional<Mismatch> mismatch_;
  std::size_t surplus_items_ = 0;
};

}  // namespace rastrum::sim
