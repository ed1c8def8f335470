#include <gmock/gmock.h>

#include "tests/shader/random_program.hpp"

namespace rastrum::test {
namespace {

using enum arch::Opcode;
using arch::kWarpQuads;
using arch::QuadBeat;
using testing::Each;
using testing::ElementsAre;

const Code kTextured{op(kSample, 0, {reg(0), reg(1)}, arch::fetch_literal(0, 0xf)), op(kWait),
                     op(kEnd)};

/// Each quad holds the number of its warp.
std::vector<QuadBeat> full_warps(unsigned count) {
  std::vector<QuadBeat> quads;
  for (unsigned i = 0; i < count * kWarpQuads; ++i) quads.push_back(quad_of({i / kWarpQuads}));
  return quads;
}

/// What 100 more warps add to a long draw.
Cycle cycles_of_100_warps(const Code& code, const Stalls& stalls = {}) {
  const auto cycles = [&](unsigned warps) {
    ShaderBench bench;
    bench.draw(bench.program(code), full_warps(warps));
    return bench.check(stalls).cycles;
  };
  return cycles(140) - cycles(40);
}

TEST(ShaderCore, ClosesAWarpWhenFullOrToldToOrAtAToken) {
  const QuadBeat closes{.closes_warp = true};
  std::vector<QuadBeat> inputs = full_warps(1);
  inputs.insert(inputs.end(), {closes, quad_of({}), closes, closes, quad_of({}), quad_of({})});
  ShaderBench bench;
  bench.draw(bench.program({op(kEnd)}), inputs);
  const ShaderRun run = bench.check();
  EXPECT_EQ(run.counters.warps, 3U);
  EXPECT_EQ(run.counters.quads, 19U);
  EXPECT_EQ(run.outputs.size(), 20U);
}

/// Whose turn it is, when each warp fetches in two clauses.
std::vector<std::uint32_t> fetch_order(const std::vector<QuadBeat>& warps, unsigned live_limit,
                                       unsigned local_words = 0) {
  ShaderBench bench;
  auto state = bench.program({kTextured[0], op(kWait), kTextured[0], op(kWait), op(kEnd)});
  state.live_warp_limit = live_limit;
  state.local_words = local_words;
  bench.draw(state, warps);
  const ShaderRun run = bench.check({.percent = 30});
  std::vector<std::uint32_t> order;
  for (std::size_t i = 0; i + 1 < run.samples.size(); i += kWarpQuads) {
    order.push_back(bits(run.samples[i].coordinate[0][0]));
  }
  return order;
}

TEST(ShaderCore, FetchesInAStrictRotationOfEightWarps) {
  for (const unsigned live_limit : {0, 9}) {
    EXPECT_THAT(fetch_order(full_warps(9), live_limit),
                ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8));
  }
}

TEST(ShaderCore, KeepsToADrawsLimitOfLiveWarps) {
  EXPECT_THAT(fetch_order(full_warps(3), 1), ElementsAre(0, 0, 1, 1, 2, 2));
  EXPECT_THAT(fetch_order(full_warps(4), 2), ElementsAre(0, 1, 0, 1, 2, 3, 2, 3));
}

TEST(ShaderCore, RunsNoMoreWarpsThanLocalMemoryHolds) {
  EXPECT_THAT(fetch_order(full_warps(3), 0, 2049), ElementsAre(0, 0, 1, 1, 2, 2));
  EXPECT_THAT(fetch_order(full_warps(4), 0, 2048), ElementsAre(0, 1, 0, 1, 2, 3, 2, 3));
}

TEST(ShaderCore, EndsItsLiveWarpsAtAnEmptyOne) {
  std::vector<QuadBeat> warps = full_warps(3);
  warps.insert(warps.begin() + kWarpQuads, {.closes_warp = true});
  EXPECT_THAT(fetch_order(warps, 0), ElementsAre(0, 0, 1, 2, 1, 2));
}

TEST(ShaderCore, IssuesDependentInstructionsBackToBack) {
  Code code(10, op(kMultiplyAdd, 0, {reg(0), reg(0), reg(0)}));
  code.insert(code.end(), {op(kExp2, 0, {reg(0)}), op(kEnd)});
  // Ten of four cycles, one of eight, two to start the warp and one to end it.
  EXPECT_EQ(cycles_of_100_warps(code), 100U * (40 + 8 + 2 + 1));
}

TEST(ShaderCore, StoresALocalWordInFourCyclesAndLoadsOneInSix) {
  Code code(3, op(kStoreLocal, 0, {reg(0), reg(0)}));
  code.insert(code.end(), {op(kLoadLocal, 0, {reg(0)}), op(kEnd)});
  EXPECT_EQ(cycles_of_100_warps(code), 100U * (12 + 6 + 2 + 1));
}

TEST(ShaderCore, PassesABeatEveryCycle) {
  EXPECT_EQ(cycles_of_100_warps({op(kEnd)}), 100U * kWarpQuads);
  EXPECT_EQ(cycles_of_100_warps(kTextured, {.latency_cycles = 0}), 100U * (kWarpQuads + 2));
}

TEST(ShaderCore, Hides200CyclesOfTextureLatencyAtAQuadEveryTwo) {
  const auto cycles = [](unsigned warps, Cycle latency) {
    ShaderBench bench;
    bench.draw(bench.program(kTextured), full_warps(warps));
    return bench.cycles_with_texture_latency(latency);
  };
  EXPECT_EQ(cycles(120, 200) - cycles(40, 200), 80U * 2 * kWarpQuads);
  EXPECT_GT(cycles(120, 300) - cycles(40, 300), 80U * 2 * kWarpQuads);
}

TEST(ShaderCore, ReadsAProgramAgainOnlyAfterABarrier) {
  ShaderBench bench;
  const auto first = bench.program(Code(5, op(kEnd)), {1});  // Two lines, and one.
  const auto second = bench.program({op(kEnd)});
  for (const auto& state : {first, second, first, second}) bench.draw(state, {quad_of({})});
  EXPECT_EQ(bench.check().lines_read, 4U);
  bench.barrier();
  bench.draw(first, {quad_of({})});
  EXPECT_EQ(bench.check().lines_read, 7U);
}

TEST(ShaderCore, RunsTheLargestProgramWithTheMostConstantsBetweenSmallOnes) {
  Code code(arch::kShaderInstructions - 1,
            op(kIntAdd, 0, {reg(0), constant(arch::kShaderConstants - 1)}));
  code.push_back(op(kEnd));
  ShaderBench bench;
  const auto large = bench.program(code, std::vector<std::uint32_t>(arch::kShaderConstants, 2));
  const auto small = bench.program({op(kMove, 0, {constant(0)}), op(kEnd)}, {7});
  for (const auto& state : {small, large, large, small}) bench.draw(state, {quad_of({})});
  const ShaderRun run = bench.check();
  std::vector<std::uint32_t> results;
  for (std::size_t i = 0; i < run.outputs.size(); i += 2)
    results.push_back(run.outputs[i].value[0][0]);
  EXPECT_THAT(results, ElementsAre(7, 32766, 32766, 7));
  EXPECT_EQ(run.lines_read, 2U + 4096 + 272 + 2);
}

/// Two sound draws around a barrier, then two warps of `code`, then a sound program.
ShaderBench bench_with_runaway(const Code& code) {
  ShaderBench bench;
  const auto sound = bench.program({op(kEnd)});
  bench.draw(sound, {});
  bench.barrier();
  bench.draw(sound, {});
  bench.draw(bench.program(code), {quad_of({1}), {.closes_warp = true}, quad_of({1})});
  bench.draw(sound, {quad_of({1})});
  return bench;
}

void expect_stopped_in_third_draw(const ShaderRun& run) {
  EXPECT_EQ(run.counters.runaway_warps, 1U);
  EXPECT_EQ(run.counters.sound_draws, 2U);
  EXPECT_EQ(run.outputs.size(), 3U + 5);
  for (const QuadBeat& beat : run.outputs) EXPECT_THAT(beat.value[0], Each(0));
}

TEST(ShaderCore, StopsAWarpThatRunsOffItsProgramWithAFetchInFlight) {
  expect_stopped_in_third_draw(bench_with_runaway({kTextured[0]}).check());
}

TEST(ShaderCore, AStoppedWarpHasNoCountedOutputs) {
  ShaderBench bench;
  auto state = bench.program({op(kWait)});
  state.counted_outputs = true;
  state.output_count = 3;
  bench.draw(state, {quad_of({2, 2, 2, 2})});
  const ShaderRun run = bench.check();
  EXPECT_EQ(run.outputs.size(), 2U) << "the counts, and the token";
  EXPECT_THAT(run.outputs.at(0).value[0], Each(0));
}

TEST(ShaderCore, StopsAnEndlessLoopAtTheLimit) {
  const ShaderRun run = bench_with_runaway({op(kRepeat)}).check_models();
  expect_stopped_in_third_draw(run);
  EXPECT_EQ(run.counters.instructions, arch::kInstructionLimit);
}

TEST(FullShaderCore, StopsAnEndlessLoopInTheRtl) {
  expect_stopped_in_third_draw(bench_with_runaway({op(kRepeat)}).check());
}

TEST(ShaderCore, WaitsByItselfBeforeAFifthFetchOrAnEnd) {
  Code code;
  for (unsigned i = 0; i < 5; ++i) {
    code.push_back(op(kSample, i == 4 ? 1 : 4 + i, {reg(0)}, arch::fetch_literal(i, 1)));
  }
  code.push_back(op(kEnd));
  ShaderBench bench;
  bench.draw(bench.program(code), full_warps(12));
  EXPECT_THAT(bench.check().outputs.at(11 * kWarpQuads).value[1], ElementsAre(15, 4, 4, 4));
}

class RandomDraws {
 public:
  explicit RandomDraws(unsigned seed) : random_(seed) {}

  ShaderBench bench(unsigned draws) {
    std::vector<arch::ShaderState> states;
    for (unsigned i = 0; i < draws; ++i) {
      if (states.empty() || below(2) == 0) states.push_back(new_program());
      arch::ShaderState& state = states[states.size() - 1 - below(std::min<int>(states.size(), 6))];
      if (below(3) == 0) state.constants_address = bench_.store(words(64));
      if (below(3) == 0) state.constant_count = below(30) == 0 ? 3000 : below(64);
      state.live_warp_limit = below(2) == 0 ? 0 : below(12);
      bench_.draw(state, inputs(below(4) == 0 ? below(400) : below(20), state.input_count));
      if (below(12) == 0) bench_.barrier();
    }
    return bench_;
  }

 private:
  unsigned below(unsigned limit) { return random_() % limit; }

  std::uint32_t word() {
    static const std::vector<float> corners = golden::corner_cases();
    if (below(8) == 0) return below(2) == 0 ? below(70) : bits(corners[below(corners.size())]);
    return golden::random_operand(random_);
  }

  std::vector<std::uint32_t> words(unsigned count) {
    std::vector<std::uint32_t> result(count);
    for (std::uint32_t& each : result) each = word();
    return result;
  }

  arch::ShaderState new_program() {
    arch::ShaderState state;
    state.input_count = below(10) == 0 ? 18 : 1 + below(6);
    if (below(2) == 0) {
      state.local_inputs = below(2) == 0;
      state.local_outputs = below(2) == 0;
      if (state.local_inputs && below(8) == 0) state.input_count = 40;
      state.local_words = std::max(4U * state.input_count, RandomProgram::kRegisters);
      if (below(2) == 0) state.local_words = arch::kShaderLocalWords / (1 + below(9));
    }
    state.counted_outputs = below(4) == 0;
    const unsigned slots =
        std::max<unsigned>(state.local_inputs || state.local_outputs ? 0 : state.input_count,
                           RandomProgram::kRegisters / 4);
    state.output_base = 4 * below(2);
    state.output_count = below(3) == 0 ? 1 : slots - state.output_base / 4;
    const RandomProgram program(random_, state, below(3) == 0 ? below(3) : below(40));
    const arch::ShaderState stored = bench_.program(program.code(), words(below(64)));
    state.program_address = stored.program_address;
    state.constants_address = stored.constants_address;
    state.instruction_count = stored.instruction_count;
    state.constant_count = stored.constant_count;
    for (std::uint8_t& mask : state.output_components) mask = below(16) | below(16);
    return state;
  }

  std::vector<QuadBeat> inputs(unsigned quads, unsigned input_count) {
    std::vector<QuadBeat> beats;
    // Like threads branch alike, so that whole warps skip code and overtake one another.
    const bool alike = below(3) == 0;
    std::vector<std::uint32_t> values = words(16 * input_count);
    for (unsigned quad = 0; quad < quads; ++quad) {
      if (!alike || below(20) == 0) values = words(values.size());
      for (unsigned slot = 0; slot < input_count; ++slot) {
        QuadBeat& beat = beats.emplace_back();
        beat.lanes = below(16) | below(16);
        for (unsigned i = 0; i < 16; ++i) {
          beat.value[i / 4][i % 4] = values[16 * slot + (alike ? i / 4 : i)];
        }
      }
      for (unsigned odds = 25; below(odds) == 0; odds = 3) beats.push_back({.closes_warp = true});
    }
    return beats;
  }

  std::mt19937 random_;
  ShaderBench bench_;
};

TEST(ShaderCore, LevelsAgreeOnRandomProgramsUnderStalls) {
  RandomDraws(1).bench(80).check({.latency_cycles = 0});
  RandomDraws(2).bench(80).check({.percent = 10});
  RandomDraws(3).bench(80).check({.percent = 50, .latency_cycles = 900});
}

TEST(ShaderCore, StallsWhileEveryFetchTagIsTaken) {
  Code code;
  for (unsigned i = 0; i < 4; ++i)
    code.push_back(op(kSample, i, {constant(0)}, arch::fetch_literal(i, 1)));
  code.insert(code.end(), {op(kWait), op(kEnd)});
  ShaderBench bench;
  bench.draw(bench.program(code, {50}), full_warps(30));
  // The streams stall alike, so samples outrun texels only at times; long stalls make that likely.
  const ShaderRun run = bench.check_open_loop({.percent = 1, .longest_cycles = 2000});
  EXPECT_THAT(run.outputs.at(29 * kWarpQuads).value[3], Each(53));
}

TEST(ShaderCore, AFetchOfTheLastQuadAloneSeesTheInstructionBeforeIt) {
  const Code code{op(kBranch, 0, {reg(0)}, arch::jump_literal(4, 4)),
                  op(kMove, 0, {kLiteral}, 77),
                  kTextured[0],
                  op(kWait),
                  op(kJoin, 0, {}, arch::jump_literal(0, 5)),
                  op(kEnd)};
  std::vector<QuadBeat> inputs(kWarpQuads, quad_of({1, 1, 1, 1}));
  inputs.back() = quad_of({});
  ShaderBench bench;
  bench.draw(bench.program(code), inputs);
  EXPECT_THAT(bench.check().outputs.at(kWarpQuads - 1).value[0], Each(77));
}

TEST(FullShaderCore, LevelsAgreeWithTheFewestAndTheMostWarps) {
  for (const unsigned warps : {2, 10, 32}) {
    for (unsigned seed = 0; seed < 12; ++seed) {
      ShaderBench bench = RandomDraws(10 + seed).bench(100);
      bench.warps = warps;
      if (seed % 4 == 0) bench.check_open_loop({.percent = 40, .seed = seed});
      bench.check({.percent = seed % 3 * 20, .latency_cycles = seed * seed * 8, .seed = seed});
    }
  }
}

}  // namespace
}  // namespace rastrum::test
