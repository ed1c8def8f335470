#pragma once

#include <memory>

#include "model/arch/level.hpp"
#include "model/tlm/memory/memory_port.hpp"

namespace rastrum::timed {

/// What a unit is plugged into.
struct Wiring {
  const arch::Config& config;
  arch::Memory& memory;
  Scheduler scheduler;
  arch::Pipeline::Counters counters;
  arch::Pipeline::Streams<Channel> streams;

  void for_each_instance(auto&& visit) {
    arch::Pipeline::for_each_instance(config, memory, counters, streams, visit);
  }
};

/// Makes something else, such as its RTL, for the unit of that name; or gives null.
using StandIns = std::function<std::shared_ptr<void>(std::string_view, Wiring&)>;

/// One submission on its way through the timed pipeline.
class Execution {
 public:
  Execution(const arch::Config& config, arch::Memory& memory, const arch::Submission& submission,
            const arch::Taps& taps, const StandIns& stand_ins, Bus& bus);

  /// Runs until `limit` or to the end, and gives the cycle reached. Throws CheckError on a hang.
  Cycle advance(Cycle limit);
  bool is_complete() const { return end_ != kNever; }
  const arch::Pipeline::Counters& counters() const { return wiring_.counters; }
  const MemoryPort& port() const { return port_; }

 private:
  Task host(arch::CommandStream stream);
  bool is_moving(Cycle now);

  Wiring wiring_;
  MemoryPort port_;
  std::vector<std::shared_ptr<void>> units_;
  Cycle end_ = kNever;
  Cycle last_activity_ = 0;
  std::uint64_t events_ = 0;
};

}  // namespace rastrum::timed
