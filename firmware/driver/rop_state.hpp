// The targets of a draw, and the ROP's registers.
#pragma once

#include "firmware/api/state.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// Either may be absent.
struct Targets {
  View color;
  View depth;

  /// What the two share.
  api::Rect area() const;
};

Targets bound_targets(const api::State& state, Resources& resources);

/// Every test passes, and nothing is written.
arch::RopState idle_rop();

/// A target that the draw neither tests nor writes is left out.
arch::RopState rop_state(const api::State& state, const Targets& targets);

/// Appends what `rop` does with the two surfaces.
void add_target_uses(const arch::RopState& rop, const Surface& color, const Surface& depth,
                     std::vector<Use>& uses);

}  // namespace rastrum::driver
