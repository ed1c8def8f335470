#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <vector>

#include "model/tlm/common/task.hpp"

namespace rastrum::timed {

using Cycle = std::uint64_t;
inline constexpr Cycle kNever = std::numeric_limits<Cycle>::max() / 4;

/// Runs processes that each keep their own time. A process runs ahead until it needs a cycle that
/// is not known yet. Only when none can run does time advance, to the earliest alarm; so a process
/// woken by an alarm for cycle t knows everything that is visible in cycle t.
class Scheduler {
 public:
  /// A process asleep until a cycle, which others may bring forward.
  struct Alarm {
    std::coroutine_handle<> process;
    Cycle cycle = kNever;
    bool late = false;  ///< Rings after the other alarms of its cycle.
    Cycle earliest = 0;

    Cycle due() const { return std::max(cycle, earliest); }
  };

  void spawn(Task process) {
    if (processes_.size() == kMaxProcesses) throw std::length_error("too many processes");
    wake(process.handle());
    processes_.push_back(std::move(process));
  }

  /// Runs until nothing is left to do before `limit`, and returns the next alarm's cycle, or
  /// kNever.
  Cycle run(Cycle limit = kNever);

  /// From now on no alarm rings, and `run` gives kNever.
  void stop() { stopped_ = true; }

  /// `co_await` sleeps until `cycle`. An arbiter does so before it looks at its clients.
  auto until(Cycle cycle, bool late = false) {
    struct Awaiter : std::suspend_always {
      Scheduler& scheduler;
      Alarm alarm;
      void await_suspend(std::coroutine_handle<> process) {
        alarm.process = process;
        scheduler.set(alarm);
      }
    };
    return Awaiter{{}, *this, {{}, cycle, late}};
  }

  void wake(std::coroutine_handle<> process) { runnable_[woken_++ % kMaxProcesses] = process; }
  void set(Alarm& alarm) { alarms_.push_back(&alarm); }

 private:
  static constexpr std::size_t kMaxProcesses = 1024;

  bool stopped_ = false;
  std::vector<Task> processes_;
  std::array<std::coroutine_handle<>, kMaxProcesses> runnable_;  // Holds a process at most once.
  std::size_t woken_ = 0;
  std::size_t resumed_ = 0;
  std::vector<Alarm*> alarms_;  // Few, so a search beats a heap.
};

}  // namespace rastrum::timed
