#pragma once

#include <memory>

#include "model/arch/level.hpp"
#include "model/tlm/execution.hpp"

namespace rastrum::timed {

/// The transaction-level model, run on the process's one SystemC platform.
class Gpu : public arch::Level {
 public:
  explicit Gpu(const arch::Config& config = {}, StandIns stand_ins = {})
      : config_(config), stand_ins_(std::move(stand_ins)) {}
  void execute(arch::Memory& memory, const arch::Submission& submission) override;

 private:
  arch::Config config_;
  StandIns stand_ins_;
};

}  // namespace rastrum::timed
