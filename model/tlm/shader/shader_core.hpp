#pragma once

#include <vector>

#include "model/golden/shader/interpreter.hpp"
#include "model/tlm/common/unit.hpp"
#include "model/tlm/shader/program_loader.hpp"

namespace rastrum::timed {

/// The timing of rtl/shader/shader_core.sv. The instructions between two fetches are one event.
class ShaderCore : public Unit<arch::ShaderCoreUnit> {
 public:
  ShaderCore(const Ports& ports, Scheduler& scheduler);

 private:
  /// What a slot holds: a warp, which may be empty, or a token.
  struct Slot {
    golden::Warp warp;
    arch::ShaderState state;
    arch::Token token = arch::Token::kData;
  };

  struct Parked {
    Slot* slot = nullptr;
    Cycle ready = 0;
  };

  Task load();
  Task sequence();
  Task send();
  Task write_back();
  Task unload();
  /// Hands on a slot that has no quads.
  void pass(Cycle now);

  ProgramLoader program_loader_;
  golden::Interpreter interpreter_;
  golden::ProgramCache programs_;
  std::vector<Slot> slots_;
  Timeline free_slots_;
  Timeline freed_local_;  ///< One for each freed slot that had local words.
  Channel<Slot*> loaded_;
  golden::Fifo<Parked> rotation_;
  Channel<Slot*> finished_;

  /// The sender's job: how many of `unsent_` make up one fetch; 0 for a token.
  Channel<std::size_t> job_;
  golden::Fifo<arch::SampleQuad> unsent_;
  golden::Fifo<golden::FetchTag> unsent_tags_;
  Channel<golden::FetchTag> tags_;
  Timeline arrived_fetches_;
};

}  // namespace rastrum::timed
