#pragma once

#include <deque>

#include "model/arch/contract/memory.hpp"
#include "model/arch/memory.hpp"
#include "model/tlm/memory/dram.hpp"
#include "sim/rtl/model.hpp"

namespace rastrum::sim {

/// The AXI4 subordinate behind the RTL: it takes an address and a beat in every cycle, and answers
/// in order, when the DRAM model says.
class AxiMemory {
 public:
  using Cycle = timed::Cycle;

  static std::vector<std::string> pin_names();
  AxiMemory(const RtlModel& model, const arch::Config& config, arch::Memory& memory);

  /// Drives this cycle's replies, and takes what the GPU offers. The GPU's outputs come from
  /// registers, so they need not settle first.
  void exchange(Cycle now);

  /// When the last access so far is ready.
  Cycle busy_until() const { return busy_until_; }
  arch::Statistics statistics() const { return dram_.statistics(); }

 private:
  struct Read {
    Cycle ready = 0;
    arch::ReadReply line;
    std::uint32_t size_bytes = 0;
  };

  /// With kHalfLineFlag if the burst is of half a line.
  std::uint32_t address_of(const Pin& channel, Cycle now) const;
  Cycle access(Cycle now, std::uint32_t address, bool is_write);
  void take_write_beat(Cycle now);

  arch::Memory& memory_;
  timed::Dram dram_;
  std::size_t beat_bytes_;
  Pin ar_valid_, ar_, r_valid_, r_ready_, r_data_, r_last_;
  Pin aw_valid_, aw_, w_valid_, w_data_, w_strobe_, w_last_, b_valid_, b_ready_;
  std::deque<Read> reads_;
  std::size_t read_bytes_ = 0;
  std::deque<std::uint32_t> write_addresses_;
  arch::WriteRequest write_{};
  std::size_t written_bytes_ = 0;
  std::deque<Cycle> write_replies_;
  Cycle busy_until_ = 0;
};

}  // namespace rastrum::sim
