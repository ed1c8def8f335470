#pragma once

#include "model/golden/rop/quad_intake.hpp"
#include "model/golden/rop/quad_merger.hpp"
#include "model/tlm/common/unit.hpp"
#include "model/tlm/pixel_cache/pixel_cache.hpp"

namespace rastrum::timed {

/// A quad is merged into memory as its accesses are issued; the cache carries only their timing.
class Rop : public Unit<arch::RopUnit> {
 public:
  Rop(const Ports& ports, Scheduler& scheduler);

 private:
  struct Draw {
    arch::RopState state;
    golden::QuadIntake intake{state};
  };

  struct WaitingQuad {
    std::uint32_t primitive_id;
    std::uint32_t coverage;
    std::uint16_t x;
    std::uint16_t y;
    std::uint16_t layer;
    arch::Token token;
  };

  Task take_in();
  Task sort_verdicts();
  Task issue();
  void issue_access(const golden::QuadMerger::Target& target, const golden::QuadPlace& place,
                    golden::SourceColors colors, Cycle now);
  void issue_token(arch::Token token, std::uint32_t passed, Cycle now);
  Task blend();
  Task retire();

  golden::Fifo<Draw> draws_;
  Channel<WaitingQuad> quads_;
  Channel<arch::QuadBeat> colors_;
  Channel<std::uint32_t> passed_samples_;
  Channel<arch::Token> tested_draws_;
  golden::Fifo<arch::PixelQuad> writes_;  ///< Ahead of their time.
  golden::QuadMerger merger_;
  std::array<PixelCache::Planes, arch::kMaxColorTargets> planes_;
  PixelCache cache_;
  golden::Fifo<std::uint32_t> passed_counts_;
  Channel<arch::Token> finished_;
};

}  // namespace rastrum::timed
