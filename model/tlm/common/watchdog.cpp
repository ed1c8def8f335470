#include "model/tlm/common/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rastrum::timed {
namespace {

using arch::Role;

/// The first unit that leaves an item waiting although nothing holds up its own outputs. State
/// counts only if no unit leaves other work waiting, because every starved unit holds some.
std::string_view stuck_unit(std::span<const StreamStatus> streams) {
  const auto is_blocked = [&](std::string_view unit) {
    return unit != "memory_port" && std::ranges::any_of(streams, [&](const StreamStatus& status) {
             return status.waiting && status.stream.producer == unit;
           });
  };
  for (const bool state : {false, true}) {
    for (const auto& [stream, waiting] : streams) {
      const bool is_work = waiting && (stream.role == Role::kState) == state;
      if (is_work && !is_blocked(stream.consumer)) return stream.consumer;
    }
  }
  return "command_processor";
}

}  // namespace

std::string describe_hang(std::span<const StreamStatus> streams, Cycle cycle) {
  const std::string_view unit = stuck_unit(streams);
  std::vector<std::string> offered;
  std::vector<std::string> missing;
  for (const auto& [stream, waiting] : streams) {
    if (stream.consumer != unit || stream.producer.empty()) continue;
    (waiting ? offered : missing)
        .push_back(fmt::format("{} from {}", stream.name, stream.producer));
  }
  std::string text =
      fmt::format("nothing moves at cycle {}\n  unit       {} is stuck", cycle, unit);
  if (!missing.empty()) text += fmt::format("\n  waits for  {}", fmt::join(missing, ", or "));
  if (!offered.empty()) text += fmt::format("\n  leaves     {}", fmt::join(offered, ", and "));
  return text;
}

}  // namespace rastrum::timed
