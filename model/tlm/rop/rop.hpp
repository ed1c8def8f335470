#pragma once

#include <optional>

#include "model/golden/rop/quad_merger.hpp"
#include "model/tlm/common/unit.hpp"
#include "model/tlm/rop/pixel_cache.hpp"
#include "model/tlm/rop/write_log.hpp"

namespace rastrum::timed {

/// Each quad is merged into memory as it enters; what then goes through the caches is its timing.
class Rop : public Unit<arch::RopUnit> {
 public:
  Rop(const Ports& ports, Scheduler& scheduler);

 private:
  Task take_in();
  /// Each fills in the next access of both caches.
  void merge(const arch::QuadBeat& first_beat);
  void close_draw(arch::Token token);
  Task test_depth();
  Task blend();
  Task retire();

  std::optional<golden::QuadMerger> merger_;
  PixelCache depth_cache_;
  PixelCache color_cache_;
  WriteLog depth_log_;
  WriteLog color_log_;
  golden::Fifo<PixelCache::Access> color_accesses_;
  Channel<arch::Token> finished_;
};

}  // namespace rastrum::timed
