#include "model/tlm/common/watchdog.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rastrum::timed {
namespace {

using arch::Role;

/// Whether the consumer holds up this stream. It does not if its own answers are not being taken.
bool is_held_up(const StreamStatus& status, std::span<const StreamStatus> streams) {
  const arch::StreamInfo& stream = status.stream;
  return status.waiting && stream.producer != "memory_port" &&
         std::ranges::none_of(streams, [&](const StreamStatus& back) {
           const bool is_answer =
               back.stream.producer == stream.consumer && back.stream.consumer == stream.producer;
           return is_answer && back.waiting && back.stream.role != Role::kState;
         });
}

/// The first unit that holds up a stream although nothing holds up its own. State counts only if
/// no unit holds up other work, because every starved unit has some waiting.
std::string_view stuck_unit(std::span<const StreamStatus> streams) {
  const auto is_blocked = [&](std::string_view unit) {
    return std::ranges::any_of(streams, [&](const StreamStatus& status) {
      return status.stream.producer == unit && is_held_up(status, streams);
    });
  };
  for (const bool state : {false, true}) {
    for (const StreamStatus& status : streams) {
      const bool counts = (status.stream.role == Role::kState) == state;
      if (counts && is_held_up(status, streams) && !is_blocked(status.stream.consumer)) {
        return status.stream.consumer;
      }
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
