#pragma once

#include <span>
#include <vector>

#include "firmware/compiler/ir.hpp"
#include "firmware/compiler/legalise.hpp"

namespace rastrum::compiler {

/// The nodes right after which a value needs its register, in order.
using LiveRange = std::vector<std::uint32_t>;

struct Liveness {
  std::vector<LiveRange> ranges;  ///< One for each value, unless a node is crowded.
  const Node* crowded = nullptr;  ///< One after which more values are live than the limit.
};

/// Follows the paths that one thread can take: a sleeping thread's registers are not written.
Liveness find_liveness(const Function& function, std::span<const Pin> pins, unsigned limit);

}  // namespace rastrum::compiler
