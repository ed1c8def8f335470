#pragma once

#include <vector>

#include "model/arch/contract/config.hpp"
#include "model/arch/statistics.hpp"
#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

/// When lines leave and enter a DRAM with open rows and one data bus. Rows open in parallel, and
/// reads move in the order of arrival. Writes are acknowledged once they have a place in a queue,
/// which drains when it is full. The TLM and the RTL harness share it.
class Dram {
 public:
  explicit Dram(const arch::Config& config);

  /// The first cycle in which a read's data, or a write's reply, is ready. Calls come in the order
  /// of `arrival`, with reads first within a cycle. `address` may have kHalfLineFlag.
  Cycle access(Cycle arrival, std::uint32_t address, bool is_write);

  /// Includes the writes that are still queued.
  arch::Statistics statistics() const;

 private:
  using Ticks = std::uint64_t;  ///< A line can take a fraction of a cycle on the bus.
  static constexpr Ticks kTicksPerCycle = 1024;
  static constexpr std::uint32_t kClosed = ~0U;

  struct Bank {
    std::uint32_t row = kClosed;
    Ticks opened = 0;
    Ticks last_column = 0;
  };

  struct Burst {
    std::uint32_t row = 0;
    Ticks duration = 0;
  };

  /// Moves one burst, no earlier than `now`, and gives the time at which it leaves the bus.
  Ticks transfer(Ticks now, Burst burst);
  /// Queues a write, and gives the time at which it has its place.
  Ticks post(Ticks now, Burst burst);
  void drain(Ticks now);

  bool ideal_;
  Cycle latency_cycles_;
  unsigned row_shift_;
  Ticks activate_;
  Ticks precharge_;
  Ticks access_;
  Ticks line_burst_;
  Ticks half_burst_;
  Ticks bus_free_ = 0;
  std::vector<Bank> banks_;
  std::vector<Burst> queued_;
  std::vector<Ticks> places_;  ///< When each place of the write queue is free.
  std::uint64_t read_bytes_ = 0;
  std::uint64_t write_bytes_ = 0;
  std::uint64_t activations_ = 0;
};

}  // namespace rastrum::timed
