#include "model/arch/level.hpp"

#include "model/arch/contract/isa.hpp"
#include "model/arch/error.hpp"

namespace rastrum::arch {
namespace {

void refuse_runaway(const char* stage, const ShaderCoreUnit::Counters& core,
                    const Submission& submission) {
  if (core.runaway_warps == 0) return;
  const DrawOrigin origin = submission.origin(core.sound_draws);
  throw InputError("the {} shader of {} {} does not end: it was stopped after {} instructions",
                   stage, origin.kind, origin.number, kInstructionLimit);
}

}  // namespace

std::uint64_t total_events(const Pipeline::Counters& counters) {
  std::uint64_t total = 0;
  Pipeline::for_each_counter([&](const CounterInfo&, std::uint64_t count) { total += count; },
                             counters);
  return total;
}

void Level::report_progress(const Pipeline::Counters& counters,
                            const Submission& submission) const {
  if (!on_progress) return;
  on_progress(static_cast<double>(counters.fragment_shader.sound_draws) /
              static_cast<double>(submission.draws.size() + 1));
}

void Level::account(const Pipeline::Counters& counters, const Submission& submission, bool timed) {
  Pipeline::for_each_counter(
      [&](const CounterInfo& counter, std::uint64_t count) {
        if (timed || !counter.timed) statistics[std::string(counter.name)] += count;
      },
      counters);
  refuse_runaway("vertex", counters.vertex_shader, submission);
  refuse_runaway("fragment", counters.fragment_shader, submission);
}

}  // namespace rastrum::arch
