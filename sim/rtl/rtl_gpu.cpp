#include "sim/rtl/rtl_gpu.hpp"

#include "model/arch/error.hpp"
#include "model/tlm/common/watchdog.hpp"
#include "model/tlm/memory/l2_cache.hpp"
#include "sim/rtl/axi_memory.hpp"

namespace rastrum::sim {
namespace {

using arch::Pipeline;
using timed::Cycle;

constexpr Cycle kWatchCycles = 4096;

/// The taps are inside the generated module `pipeline`, with a bit for each stream in a mask.
std::string tap_pin(std::string_view name) {
  return fmt::format("rootp->rastrum_gpu__DOT__u_pipeline__DOT__tap_{}", name);
}

}  // namespace

Design RtlGpu::design(const arch::Config& config) {
  Design design{"rastrum_gpu", AxiMemory::pin_names()};
  design.pins.insert(
      design.pins.end(),
      {"command_stream_valid_i", "command_stream_ready_o", "command_stream_i", "completion_valid_o",
       "completion_ready_i", "counters_o", "l2_hits_count_o", "l2_misses_count_o",
       tap_pin("enable"), tap_pin("fresh"), tap_pin("waiting")});
  Pipeline::for_each_stream(
      config, [&](const arch::StreamInfo& stream) { design.pins.push_back(tap_pin(stream.name)); });
  return design;
}

RtlGpu::RtlGpu(const arch::Config& config) : config_(config), model_(design(config), config) {}

std::vector<std::function<void(std::uint64_t)>> RtlGpu::connect(const arch::Taps& wanted) const {
  std::vector<std::function<void(Cycle)>> readers;
  const Pin enable = model_.pin(tap_pin("enable"));
  Pipeline::for_each_stream(
      config_,
      [&]<class T>(const arch::StreamInfo& stream, const arch::Tap<T>& tap) {
        enable.set_bit(readers.size(), static_cast<bool>(tap));
        readers.emplace_back(
            [tap, pin = model_.pin(tap_pin(stream.name))](Cycle now) { tap(pin.read<T>(), now); });
      },
      wanted);
  return readers;
}

Pipeline::Counters RtlGpu::read_counters() const {
  const auto* next = &model_.pin("counters_o").as<std::uint64_t>();
  Pipeline::Counters counters;
  Pipeline::for_each_counter(
      [&](const arch::CounterInfo&, std::uint64_t& count) { count = *next++; }, counters);
  return counters;
}

void RtlGpu::report_hang(Cycle cycle) {
  const Pin waiting = model_.pin(tap_pin("waiting"));
  std::vector<timed::StreamStatus> statuses;
  Pipeline::for_each_stream(config_, [&](const arch::StreamInfo& stream) {
    statuses.push_back({stream, waiting.bit(statuses.size())});
  });
  throw CheckError("{}", timed::describe_hang(statuses, cycle));
}

void RtlGpu::execute(arch::Memory& memory, const arch::Submission& submission) {
  AxiMemory axi(model_, config_, memory);
  arch::Taps all_taps = taps_for(submission);
  watch_readout(all_taps, submission, [&] { return axi.statistics(); });
  const auto readers = connect(all_taps);
  const Pin fresh = model_.pin(tap_pin("fresh"));
  std::uint8_t& offered = model_.pin("command_stream_valid_i").as();
  const std::uint8_t& accepted = model_.pin("command_stream_ready_o").as();
  const std::uint8_t& completed = model_.pin("completion_valid_o").as();
  model_.pin("completion_ready_i").as() = 1;
  model_.pin("command_stream_i")
      .write(arch::CommandStream{submission.address, submission.size_words});
  offered = 0;
  model_.reset();

  Cycle end = timed::kNever;
  Cycle last_activity = 0;
  std::uint64_t events = 0;
  bool started = false;
  for (Cycle now = 0; now < end + timed::kDrainCycles; ++now) {
    offered = !started;
    started |= accepted != 0;
    if (completed != 0) end = now + 1;
    axi.exchange(now);
    model_.settle();
    model_.clock(now);
    fresh.for_each_set_bit([&](std::size_t stream) { readers[stream](now); });
    if (now % kWatchCycles != 0) continue;

    const Pipeline::Counters counters = read_counters();
    report_progress(counters, submission);
    const std::uint64_t before = std::exchange(events, arch::total_events(counters));
    last_activity = std::max(events == before ? last_activity : now, axi.busy_until());
    if (now > last_activity + timed::kPatienceCycles) report_hang(last_activity);
  }
  account_time(end, axi.statistics());
  const timed::L2Counters l2{model_.pin("l2_hits_count_o").as<std::uint64_t>(),
                             model_.pin("l2_misses_count_o").as<std::uint64_t>()};
  arch::add(statistics, l2.statistics());
  account(read_counters(), submission, /*timed=*/true);
}

}  // namespace rastrum::sim
