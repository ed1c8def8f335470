#include "tests/shader/shader_bench.hpp"

#include "model/arch/bits.hpp"
#include "model/golden/shader/shader_core.hpp"
#include "model/tlm/shader/shader_core.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using Bench = UnitBench<golden::ShaderCore, timed::ShaderCore>;

arch::TexelQuad echo(const arch::SampleQuad& sample) {
  arch::TexelQuad texels{.token = sample.token};
  for (unsigned component = 0; component < 4; ++component) {
    for (unsigned lane = 0; lane < 4; ++lane) {
      if ((sample.lanes >> lane & 1) == 0) continue;
      texels.value[component][lane] = bits(sample.coordinate[component][lane]) + sample.sampler;
    }
  }
  return texels;
}

Bench& with_texture(Bench& bench) {
  bench.serve<arch::SampleQuad, arch::TexelQuad>("samples", "texels", echo);
  return bench;
}

Task texture_pipeline(Channel<arch::SampleQuad>& samples, Channel<arch::TexelQuad>& texels,
                      Cycle latency) {
  for (Cycle now = 0;; now += 2) {
    now = co_await samples.valid(now);
    now = co_await texels.room(now);
    texels.push(now + latency, echo(samples.front()));
    samples.pop(now);
  }
}

}  // namespace

std::uint32_t ShaderBench::store(const std::vector<std::uint32_t>& words) {
  const std::uint32_t address = memory_.size() * sizeof(std::uint32_t);
  memory_.insert(memory_.end(), words.begin(), words.end());
  while (memory_.size() % arch::kLineWords != 0) memory_.push_back(0xbad0bad0);
  return address;
}

arch::ShaderState ShaderBench::program(const Code& code,
                                       const std::vector<std::uint32_t>& constants) {
  std::vector<std::uint32_t> words;
  for (const arch::Instruction& instruction : code) {
    for (const std::uint32_t word : arch::pack(instruction)) words.push_back(word);
  }
  return {.program_address = store(words),
          .constants_address = store(constants),
          .output_components = {0xf},
          .instruction_count = static_cast<std::uint16_t>(code.size()),
          .constant_count = static_cast<std::uint16_t>(constants.size()),
          .input_count = 1,
          .output_count = 1};
}

void ShaderBench::draw(const arch::ShaderState& state, const std::vector<arch::QuadBeat>& inputs) {
  states_.push_back(state);
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
  inputs_.push_back({.token = arch::Token::kEndOfDraw});
}

void ShaderBench::barrier() {
  states_.emplace_back();
  inputs_.push_back({.token = arch::Token::kBarrier});
}

template <class Run>
ShaderRun ShaderBench::run(Run levels) const {
  Bench bench;
  if (warps != 0) bench.config.shader.warps = warps;
  bench.patience_cycles = 8 * arch::kInstructionLimit;
  bench.memory.grow_to(memory_.size() * sizeof(std::uint32_t));
  for (std::size_t i = 0; i < memory_.size(); ++i) bench.memory.store(4 * i, memory_[i]);
  bench.in.state.assign(states_.begin(), states_.end());
  bench.in.inputs.assign(inputs_.begin(), inputs_.end());
  const Bench::Result result = levels(bench);
  return {result.out.outputs, result.out.samples, result.out.program_read.size(), result.counters,
          result.cycles};
}

ShaderRun ShaderBench::check(const Stalls& stalls) const {
  return run([&](Bench& bench) { return with_texture(bench).check(stalls); });
}

ShaderRun ShaderBench::check_open_loop(const Stalls& stalls) const {
  return run([&](Bench& bench) {
    Bench closed = bench;
    const Bench::Result expected = with_texture(closed).golden();
    std::ranges::transform(expected.out.samples, std::back_inserter(bench.in.texels), echo);
    return bench.check(stalls);
  });
}

Cycle ShaderBench::cycles_with_texture_latency(Cycle latency) const {
  const auto model = [&](Bench& bench) {
    timed::Scheduler scheduler;
    arch::ShaderCoreUnit::Streams<Channel> streams;
    arch::ShaderCoreUnit::for_each_stream(
        bench.config,
        [&](const arch::StreamInfo& stream, auto& channel) {
          channel.open(scheduler, stream.depth == 0 ? latency : stream.depth);
        },
        streams);
    Bench::Result result;
    const timed::ShaderCore core(streams.ports(bench.config, bench.memory, result.counters),
                                 scheduler);
    const Delays none({}, "");
    const Server<arch::ReadRequest, arch::ReadReply> memory(
        scheduler, streams.program_read, streams.program_data, result.out.program_read,
        [](const arch::ReadRequest&) { return arch::ReadReply{}; }, false, none);
    scheduler.spawn(feed(streams.state, bench.in.state, none));
    scheduler.spawn(feed(streams.inputs, bench.in.inputs, none));
    scheduler.spawn(texture_pipeline(streams.samples, streams.texels, latency));
    scheduler.spawn(drain(streams.outputs, result.out.outputs, none));
    scheduler.run();
    EXPECT_EQ(result.counters.sound_draws, states_.size());
    result.cycles = result.out.outputs.cycles.back();
    return result;
  };
  return run(model).cycles;
}

ShaderRun ShaderBench::check_models() const {
  return run([](Bench& bench) {
    const Bench::Result expected = with_texture(bench).golden();
    Bench::Result actual = bench.tlm();
    EXPECT_TRUE(std::ranges::equal(actual.out.outputs, expected.out.outputs,
                                   arch::same_bits<arch::QuadBeat>));
    EXPECT_EQ(actual.counters.instructions, expected.counters.instructions);
    return actual;
  });
}

}  // namespace rastrum::test
