#pragma once

#include "model/arch/contract/command.hpp"
#include "model/arch/memory.hpp"

namespace rastrum::golden {

constexpr bool reads_value(arch::QueryOperation operation) {
  return operation > arch::QueryOperation::kStartTimer;
}
constexpr bool writes_value(arch::QueryOperation operation) {
  return reads_value(operation) && operation <= arch::QueryOperation::kStoreTime;
}
/// Whether later draws depend on the result.
constexpr bool steers_draws(arch::QueryOperation operation) {
  return operation >= arch::QueryOperation::kDrawIfNonzero;
}
constexpr std::uint32_t value_address(const arch::QueryPacket& packet) {
  return packet.operand * arch::kLineBytes;
}

/// What the command processor counts, and what it has loaded. It sees packets as they retire.
class QueryCounters {
 public:
  /// Takes a draw's or a barrier's counts from the fronts of the three streams of retirements.
  void count(const arch::DrawPacket& draw, auto& ports) {
    if (draw.counts_samples) samples_ += ports.retirements.front().count;
    if (draw.counts_generated) generated_ += ports.generated.front().count;
    if (draw.counts_written) written_ += ports.captured.front().count;
  }
  /// Each `cycle` is later than the last.
  void execute(const arch::QueryPacket& packet, std::uint64_t cycle, arch::Memory& memory);

  bool condition() const { return condition_; }
  std::uint32_t loaded_count() const { return loaded_count_; }

 private:
  std::uint64_t samples_ = 0;
  std::uint64_t generated_ = 0;
  std::uint64_t written_ = 0;
  std::uint64_t clock_ = 0;  ///< In `clock_cycle_`. It and the period have fraction bits.
  std::uint64_t clock_cycle_ = 0;
  std::uint64_t period_ = 0;
  std::uint64_t timer_start_ns_ = 0;
  std::uint32_t loaded_count_ = 0;
  bool condition_ = false;
};

}  // namespace rastrum::golden
