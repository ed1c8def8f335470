#pragma once

#include "model/arch/level.hpp"
#include "sim/rtl/model.hpp"

namespace rastrum::sim {

/// The whole RTL under Verilator, with only memory and a host around it.
class RtlGpu : public arch::Level {
 public:
  static Design design(const arch::Config& config);

  explicit RtlGpu(const arch::Config& config = {});
  void execute(arch::Memory& memory, const arch::Submission& submission) override;

 private:
  /// For each stream, what shows its newly offered item to its tap. Turns on those that have one.
  std::vector<std::function<void(std::uint64_t)>> connect(const arch::Taps& wanted) const;
  arch::Pipeline::Counters read_counters() const;
  [[noreturn]] void report_hang(std::uint64_t cycle);

  arch::Config config_;
  RtlModel model_;
};

}  // namespace rastrum::sim
