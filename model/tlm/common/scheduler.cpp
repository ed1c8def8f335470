#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

Cycle Scheduler::run(Cycle limit) {
  for (;;) {
    while (!runnable_.empty()) {
      running_.swap(runnable_);
      for (const std::coroutine_handle<> process : running_) process.resume();
      running_.clear();
    }
    const auto first = std::ranges::min_element(
        alarms_, {}, [](const Alarm* alarm) { return 2 * alarm->due() + alarm->late; });
    if (stopped_ || first == alarms_.end()) return kNever;
    const Alarm& alarm = **first;
    if (alarm.due() >= limit) return alarm.due();
    *first = alarms_.back();
    alarms_.pop_back();
    alarm.process.resume();
  }
}

}  // namespace rastrum::timed
