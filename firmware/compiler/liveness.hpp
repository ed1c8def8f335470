#pragma once

#include <span>
#include <vector>

#include "firmware/compiler/ir.hpp"
#include "firmware/compiler/legalise.hpp"

namespace rastrum::compiler {

/// The nodes right after which a value needs its register, in order.
using LiveRange = std::vector<std::uint32_t>;

/// One range for each value, along the paths that one thread can take: a sleeping thread's
/// registers are not written. Refuses a function that has more live values than the core registers.
std::vector<LiveRange> find_live_ranges(const Function& function, std::span<const Pin> pins);

[[noreturn]] void refuse_for_registers(unsigned line);

}  // namespace rastrum::compiler
