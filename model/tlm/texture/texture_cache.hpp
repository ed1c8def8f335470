#pragma once

#include <functional>

#include "model/arch/contract/format.hpp"
#include "model/golden/texture/cache_plan.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

/// Times the passes that the golden cache has planned: a process each for the tags, the requests
/// and the banks.
class TextureCache : public Unit<arch::TextureUnit> {
 public:
  /// A probe that claims takes one of `room`, and calls `deliver` with the cycle of its elements.
  TextureCache(const Ports& ports, Scheduler& scheduler, Timeline& room,
               std::function<void(Cycle)> deliver);

  /// For the golden cache, which must have seen each probe before it is pushed here.
  golden::texture::CachePlan& plan() { return plan_; }

  auto room(Cycle now) { return probes_.room(now); }
  void push(Cycle valid, bool claims) { probes_.push(valid + arch::kTextureLineCycles, {claims}); }

 private:
  struct Probe {
    bool claims = false;
  };
  struct Pass {
    golden::texture::Pass planned;
    bool claims = false;
  };
  /// An entry of the latency FIFO.
  struct Step {
    bool fills = false;
    bool ends_reply = false;
    bool ends_line = false;
    bool claims = false;
  };

  Task look_up_lines();
  Task request_lines();
  Task read_lines();

  golden::texture::CachePlan plan_;
  Timeline& room_;
  std::function<void(Cycle)> deliver_;
  Channel<Probe> probes_;
  Channel<Pass> passes_;
  Channel<Step> steps_;
  Timeline free_misses_;
};

}  // namespace rastrum::timed
