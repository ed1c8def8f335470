#pragma once

#include "model/arch/level.hpp"
#include "model/golden/common/fifo.hpp"

namespace rastrum::golden {

/// One submission on its way through the untimed pipeline.
class Execution {
 public:
  /// Keeps references to the config, the memory and the taps.
  Execution(const arch::Config& config, arch::Memory& memory, const arch::Submission& submission,
            const arch::Taps& taps);
  Execution(const Execution&) = delete;

  /// Gives each unit one turn. False, with nothing done, once the submission is complete.
  bool step();
  const arch::Pipeline::Counters& counters() const { return counters_; }

 private:
  const arch::Config& config_;
  arch::Pipeline::Counters counters_;
  arch::Pipeline::Streams<Fifo> streams_;
  std::vector<std::function<void()>> turns_;
  std::size_t moves_ = 0;
};

class Gpu : public arch::Level {
 public:
  explicit Gpu(const arch::Config& config = {}) : config_(config) {}
  void execute(arch::Memory& memory, const arch::Submission& submission) override;

 private:
  arch::Config config_;
};

}  // namespace rastrum::golden
