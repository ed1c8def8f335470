#pragma once

#include <span>
#include <string>

#include "model/arch/reflection.hpp"
#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

/// The GPU is stuck when no memory access is due and nothing has been counted for this long.
inline constexpr Cycle kPatienceCycles = 50'000;

/// Completion waits for memory, not for a last token that is still inside a texture unit. So that
/// taps see it, the clock runs on this long, uncounted.
inline constexpr Cycle kDrainCycles = 128;

struct StreamStatus {
  arch::StreamInfo stream;
  bool waiting = false;  ///< An item is offered and not taken.
};

/// Names the unit that is stuck, and what it waits for. The streams are in pipeline order.
std::string describe_hang(std::span<const StreamStatus> streams, Cycle cycle);

}  // namespace rastrum::timed
