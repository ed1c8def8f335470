#include "model/golden/command/query_counters.hpp"

#include <utility>

namespace rastrum::golden {

void QueryCounters::execute(const arch::QueryPacket& packet, std::uint64_t cycle,
                            arch::Memory& memory) {
  constexpr std::uint64_t kTimeMask = UINT64_MAX >> arch::kTimeFractionBits;
  clock_ += period_ * (cycle - clock_cycle_);
  const std::uint64_t now_ns = clock_ >> arch::kTimeFractionBits;
  // A new period or time holds from the next cycle.
  clock_ += period_;
  clock_cycle_ = cycle + 1;

  auto value = memory.load<std::uint64_t>(value_address(packet));
  switch (packet.operation) {
    using enum arch::QueryOperation;
    case kSetPeriod: period_ = packet.operand; break;
    case kStartTimer: timer_start_ns_ = now_ns; break;
    case kAddSamples: value += std::exchange(samples_, 0); break;
    case kAddGenerated: value += std::exchange(generated_, 0); break;
    case kAddWritten: value += std::exchange(written_, 0); break;
    case kAddElapsed: value += (now_ns - std::exchange(timer_start_ns_, now_ns)) & kTimeMask; break;
    case kStoreTime: value = now_ns; break;
    case kLoadTime: clock_ = value << arch::kTimeFractionBits; break;
    case kDrawIfNonzero: condition_ = value != 0; break;
    case kDrawIfZero: condition_ = value == 0; break;
    case kLoadCount: loaded_count_ = value >> 32; break;
  }
  if (writes_value(packet.operation)) memory.store(value_address(packet), value);
}

}  // namespace rastrum::golden
