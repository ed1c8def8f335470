#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

Cycle Scheduler::run(Cycle limit) {
  for (;;) {
    while (resumed_ != woken_) runnable_[resumed_++ % kMaxProcesses].resume();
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
