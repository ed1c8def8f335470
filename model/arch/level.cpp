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

using Slots = decltype(DrawOrigin::fragment_textures);

void charge_textures(Tap<TextureUsage>& tap, Slots DrawOrigin::*slots, const Submission& submission,
                     Statistics& statistics) {
  tap = [&, slots, watcher = tap, draw = std::size_t{0}](const TextureUsage& usage,
                                                         std::uint64_t cycle) mutable {
    if (watcher) watcher(usage, cycle);
    if (usage.token != Token::kEndOfDraw) return;
    const Slots resources = submission.origin(draw++).*slots;
    for (std::size_t slot = 0; slot < resources.size(); ++slot) {
      if (usage.read_bytes[slot] == 0) continue;
      statistics[fmt::format("resource.{}.texture_read_bytes", resources[slot])] +=
          usage.read_bytes[slot];
    }
  };
}

}  // namespace

Taps Level::taps_for(const Submission& submission) {
  Taps all = taps;
  charge_textures(all.texture_usage, &DrawOrigin::fragment_textures, submission, statistics);
  charge_textures(all.vertex_texture_usage, &DrawOrigin::vertex_textures, submission, statistics);
  charge_textures(all.geometry_texture_usage, &DrawOrigin::geometry_textures, submission,
                  statistics);
  return all;
}

void Level::watch_readout(Taps& all, const Submission& submission,
                          std::function<Statistics()> dram) {
  before_readout_.clear();
  if (submission.readout_draws == 0) return;
  auto& tap = all.command_processor_index_fetch;
  tap = [this, dram = std::move(dram), watcher = tap, draw = std::size_t{0},
         first = submission.draws.size() - submission.readout_draws](const IndexFetchState& state,
                                                                     std::uint64_t cycle) mutable {
    if (watcher) watcher(state, cycle);
    if (state.barrier || draw++ != first) return;
    before_readout_ = dram();
    before_readout_["cycles"] = cycle;
  };
}

void Level::account_time(std::uint64_t cycles, Statistics dram) {
  dram["cycles"] = cycles;
  for (const auto& [name, total] : dram) {
    const std::uint64_t before = before_readout_.empty() ? total : before_readout_.at(name);
    statistics[name] += before;
    statistics[readout_name(name)] += total - before;
  }
}

std::string readout_name(const std::string& name) {
  return "readout." + name.substr(name.find('.') + 1);
}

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
  refuse_runaway("geometry", counters.geometry_shader, submission);
  refuse_runaway("fragment", counters.fragment_shader, submission);
}

}  // namespace rastrum::arch
