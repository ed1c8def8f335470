#include "model/tlm/memory/dram.hpp"

#include <bit>

#include "model/arch/line_access.hpp"

namespace rastrum::timed {
namespace {

constexpr std::uint64_t divide_up(std::uint64_t dividend, std::uint64_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

}  // namespace

Dram::Dram(const arch::Config& config)
    : ideal_(config.dram.model == arch::DramModel::kIdeal),
      latency_cycles_(config.dram.latency_cycles),
      row_shift_(std::countr_zero(config.dram.row_bytes)),
      banks_(config.dram.banks),
      places_(config.dram.write_queue_lines) {
  const Ticks per_microsecond = kTicksPerCycle * config.gpu.clock_mhz;
  activate_ = divide_up(config.dram.activate_ns * per_microsecond, 1000);
  precharge_ = divide_up(config.dram.precharge_ns * per_microsecond, 1000);
  access_ = divide_up(config.dram.access_ns * per_microsecond, 1000);
  line_burst_ = divide_up(arch::kLineBytes * per_microsecond, config.dram.bandwidth_mb_per_s);
  half_burst_ = divide_up(line_burst_, 2);
}

Cycle Dram::access(Cycle arrival, std::uint32_t address, bool is_write) {
  const std::uint32_t bytes = arch::moved_bytes(address);
  (is_write ? write_bytes_ : read_bytes_) += bytes;
  if (ideal_) return arrival + 1 + latency_cycles_;

  const Burst burst{address >> row_shift_, bytes < arch::kLineBytes ? half_burst_ : line_burst_};
  const Ticks now = arrival * kTicksPerCycle;
  const Ticks done =
      is_write && !places_.empty() ? post(now, burst) + kTicksPerCycle : transfer(now, burst);
  return divide_up(done, kTicksPerCycle) + latency_cycles_;
}

Dram::Ticks Dram::transfer(Ticks now, Burst burst) {
  const std::uint32_t row = burst.row;
  // Folding in the upper bits keeps surfaces a power of two apart out of each other's banks.
  Bank& bank = banks_[(row ^ row >> 4 ^ row >> 8 ^ row >> 12) & (banks_.size() - 1)];
  if (bank.row != row) {
    bank.opened =
        std::max(now, bank.last_column) + (bank.row == kClosed ? 0 : precharge_) + activate_;
    bank.row = row;
    ++activations_;
  }
  bus_free_ = std::max(std::max(now, bank.opened) + access_, bus_free_) + burst.duration;
  bank.last_column = bus_free_ - access_;
  return bus_free_;
}

Dram::Ticks Dram::post(Ticks now, Burst burst) {
  const Ticks placed = std::max(now, places_[queued_.size()]);
  queued_.push_back(burst);
  if (queued_.size() == places_.size()) drain(placed);
  return placed;
}

void Dram::drain(Ticks now) {
  // Each row opens once, and neighbouring rows lie in different banks, so they open in parallel.
  std::ranges::sort(queued_, {}, [](Burst one) { return std::pair(one.row, one.duration); });
  for (std::size_t i = 0; i < queued_.size(); ++i) places_[i] = transfer(now, queued_[i]);
  queued_.clear();
}

arch::Statistics Dram::statistics() const {
  Dram drained = *this;
  drained.drain(0);
  return {{"dram.read_bytes", read_bytes_},
          {"dram.write_bytes", write_bytes_},
          {"dram.activations", drained.activations_}};
}

}  // namespace rastrum::timed
