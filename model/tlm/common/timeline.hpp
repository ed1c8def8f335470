#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

/// A queue of the cycles at which things become available: the items of a channel, its credits, or
/// any resource that is taken and given back in order. One process waits on it.
class Timeline {
 public:
  Timeline() = default;
  /// Holds up to `capacity` cycles, of which `available` are there from cycle 0.
  Timeline(Scheduler& scheduler, std::size_t capacity, std::size_t available = 0)
      : scheduler_(&scheduler),
        cycles_(std::bit_ceil(capacity)),
        mask_(cycles_.size() - 1),
        given_(available) {}

  [[gnu::always_inline]] void give(Cycle cycle) {
    if (given_ == taken_) notify(cycle);
    cycles_[given_++ & mask_] = cycle;
  }
  void take() { ++taken_; }

  std::size_t known() const { return given_ - taken_; }
  /// The cycle of the next one, or kNever if it is not known yet.
  Cycle next() const { return known() == 0 ? kNever : cycles_[taken_ & mask_]; }

  /// `co_await` gives the first cycle from `now` on at which the next one is available.
  auto wait(Cycle now) {
    struct Awaiter {
      Timeline& timeline;
      Cycle now;
      bool await_ready() const { return timeline.known() > 0; }
      void await_suspend(std::coroutine_handle<> process) { timeline.waiter_ = process; }
      [[gnu::always_inline]] Cycle await_resume() const {
        return std::max(now, timeline.cycles_[timeline.taken_ & timeline.mask_]);
      }
    };
    return Awaiter{*this, now};
  }

  /// The cycle that was given last.
  Cycle latest() const { return cycles_[(given_ - 1) & mask_]; }
  std::size_t given() const { return given_; }
  std::size_t taken() const { return taken_; }

 private:
  friend class FirstOf;

  /// Only an empty timeline can have a process waiting to learn its next cycle.
  [[gnu::always_inline]] void notify(Cycle cycle) {
    if (waiter_) scheduler_->wake(std::exchange(waiter_, {}));
    if (alarm_ != nullptr) alarm_->cycle = std::min(alarm_->cycle, cycle);
  }

  Scheduler* scheduler_ = nullptr;
  std::vector<Cycle> cycles_;
  std::size_t mask_ = 0;
  std::size_t given_ = 0;
  std::size_t taken_ = 0;
  std::coroutine_handle<> waiter_;
  Scheduler::Alarm* alarm_ = nullptr;
};

/// `co_await FirstOf(...)` sleeps until the first cycle from `now` on at which any of the timelines
/// has something, and gives that cycle t. Then `next() <= t` is exact for every timeline.
class FirstOf : public std::suspend_always {
 public:
  FirstOf(Scheduler& scheduler, Cycle now, std::span<Timeline* const> timelines)
      : scheduler_(scheduler), now_(now), timelines_(timelines) {}

  void await_suspend(std::coroutine_handle<> process) {
    alarm_.process = process;
    for (Timeline* timeline : timelines_) {
      timeline->alarm_ = &alarm_;
      alarm_.cycle = std::min(alarm_.cycle, timeline->next());
    }
    alarm_.earliest = now_;
    scheduler_.set(alarm_);
  }
  Cycle await_resume() const {
    for (Timeline* timeline : timelines_) timeline->alarm_ = nullptr;
    return alarm_.due();
  }

 private:
  Scheduler& scheduler_;
  Cycle now_;
  std::span<Timeline* const> timelines_;
  Scheduler::Alarm alarm_;
};

}  // namespace rastrum::timed
