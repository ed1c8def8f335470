#include "model/tlm/command/command_processor.hpp"

#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using enum arch::QueryOperation;
using Bench = UnitBench<golden::CommandProcessor, timed::CommandProcessor>;

std::uint32_t set_registers(std::uint32_t first_word, std::uint32_t count) {
  return first_word << 2 | count << 17;
}

constexpr std::uint32_t kCountsSamples = 1 << 2;
constexpr std::uint32_t kCountsAll = 7 << 2;
constexpr std::uint32_t kConditional = 1 << 5;
constexpr std::uint32_t kTakesCount = 1 << 6;
constexpr std::uint32_t kDraw = 1;
constexpr std::uint32_t kBarrier = 2;
constexpr std::uint32_t kValues = 8;  // Lines, before the commands.

std::uint32_t query(arch::QueryOperation operation, std::uint32_t line = 0) {
  return 3 | static_cast<std::uint32_t>(operation) << 2 | line << 6;
}

std::uint64_t value_in(const Bench::Result& result, std::uint32_t line) {
  return result.memory.load<std::uint64_t>(64 * line);
}

std::vector<std::uint32_t> after_setting(const arch::Registers& registers,
                                         const std::vector<std::uint32_t>& packets) {
  const arch::Packed<arch::Registers> packed = arch::pack(registers);
  std::vector<std::uint32_t> words{set_registers(0, packed.size())};
  words.insert(words.end(), packed.begin(), packed.end());
  words.insert(words.end(), packets.begin(), packets.end());
  return words;
}

/// Each draw passes as many samples as it has indices, generates 3 primitives and writes 2.
Bench bench_for(const std::vector<std::uint32_t>& words) {
  constexpr std::uint32_t kStart = 64 * kValues;
  Bench bench;
  bench.memory.grow_to(kStart + 4 * words.size() + 64);
  for (std::size_t i = 0; i < words.size(); ++i) bench.memory.store(kStart + 4 * i, words[i]);
  bench.in.streams = {{kStart, static_cast<std::uint32_t>(words.size())}};
  bench.serve<arch::IndexFetchState, arch::Retirement>(
      "index_fetch", "retirements",
      [](const auto& state) { return arch::Retirement{state.count}; });
  bench.serve<arch::PrimitiveAssemblyState, arch::Retirement>(
      "primitive_assembly", "generated", [](const auto&) { return arch::Retirement{3}; });
  bench.serve<arch::StreamOutState, arch::Retirement>(
      "stream_out", "captured", [](const auto&) { return arch::Retirement{2}; });
  return bench;
}

TEST(CommandProcessor, EachDrawSeesTheRegistersAsTheyStoodAndABarrierSeesZero) {
  const auto result =
      bench_for({kDraw, set_registers(1, 2), 0xaa, 0xbb, kDraw, kBarrier, kDraw}).check();
  ASSERT_EQ(result.out.texture.size(), 4U);
  const std::array<std::uint32_t, 4> expected = {0, 0xbb, 0, 0xbb};
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_EQ(result.out.texture[i].samplers[0].level_address[2], expected[i]);
    EXPECT_EQ(result.out.index_fetch[i].barrier, i == 2);
  }
  EXPECT_EQ(result.out.completions.size(), 1U);
}

TEST(CommandProcessor, EachTextureUnitHasItsOwnSamplers) {
  arch::Registers registers{};
  registers.vertex_texture.samplers[1].level_address[0] = 0xcc;
  registers.geometry_texture.samplers[1].level_address[0] = 0xdd;
  const auto result = bench_for(after_setting(registers, {kDraw})).check();
  EXPECT_EQ(result.out.geometry_texture.at(0).samplers[1].level_address[0], 0xddU);
  EXPECT_EQ(result.out.vertex_texture.at(0).samplers[1].level_address[0], 0xccU);
  EXPECT_EQ(result.out.texture.at(0).samplers[1].level_address[0], 0U);
}

TEST(CommandProcessor, NothingPassesABarrierUntilItRetires) {
  const auto result = bench_for({kBarrier, kDraw}).check({.latency_cycles = 500});
  EXPECT_GT(result.out.rop.cycles[1], result.out.rop.cycles[0] + 500);
}

TEST(CommandProcessor, AQueryAddsWhatTheMarkedDrawsCountedSinceTheLastOne) {
  Bench bench = bench_for(after_setting(
      {.index_fetch = {.count = UINT32_MAX}},
      {kDraw | kCountsAll, kDraw, kDraw | kCountsSamples, query(kAddSamples, 1), kDraw | kCountsAll,
       query(kAddSamples, 2), query(kAddGenerated, 3), query(kAddWritten, 4), kBarrier}));
  bench.memory.store<std::uint64_t>(64, 5);
  const auto result = bench.check();
  EXPECT_EQ(value_in(result, 1), 0x200000003U);
  EXPECT_EQ(value_in(result, 2), UINT32_MAX);
  EXPECT_EQ(value_in(result, 3), 6U);
  EXPECT_EQ(value_in(result, 4), 4U);
}

TEST(CommandProcessor, CountingDoesNotHoldUpLaterDraws) {
  const auto result = bench_for({kDraw | kCountsAll, query(kAddSamples), kDraw, kBarrier})
                          .check({.latency_cycles = 500});
  EXPECT_EQ(result.out.rop.cycles[1], result.out.rop.cycles[0] + 2);
}

TEST(CommandProcessor, AConditionWaitsForItsResultAndEmptiesOnlyConditionalDraws) {
  const auto result =
      bench_for(after_setting({.index_fetch = {.count = 9}},
                              {query(kDrawIfNonzero), kDraw | kConditional, kDraw | kCountsSamples,
                               query(kAddSamples), query(kDrawIfNonzero), kDraw | kConditional,
                               query(kDrawIfZero), kDraw | kConditional, kBarrier}))
          .check();
  const std::array<std::uint32_t, 4> counts{0, 9, 9, 0};
  for (std::size_t i = 0; i < counts.size(); ++i) {
    EXPECT_EQ(result.out.index_fetch.at(i).count, counts[i]);
  }
  EXPECT_EQ(result.counters.skipped, 2U);
}

TEST(CommandProcessor, ALoadedCountLeavesTheRegisterAloneAndNeverExceedsIt) {
  Bench bench = bench_for(after_setting({.index_fetch = {.count = 9}},
                                        {query(kLoadCount, 0), kDraw | kTakesCount, kDraw,
                                         query(kLoadCount, 1), kDraw | kTakesCount, kBarrier}));
  bench.memory.store<std::uint32_t>(4, 6);
  bench.memory.store<std::uint32_t>(64 + 4, 12);
  const auto states = bench.check().out.index_fetch;
  EXPECT_EQ(states.at(0).count, 6U);
  EXPECT_EQ(states.at(1).count, 9U);
  EXPECT_EQ(states.at(2).count, 9U);
}

// The period is 2.5 ns. Golden's cycles are the two words from one packet to the other.
TEST(CommandProcessor, TimeIsCyclesTimesThePeriodAndGoesOnFromALoadedClock) {
  Bench bench = bench_for({query(kSetPeriod, 5 << 15), query(kLoadTime, 0), query(kStartTimer),
                           kDraw, query(kAddElapsed, 1), query(kStoreTime, 2), kBarrier});
  bench.memory.store<std::uint64_t>(0, 1'000'000);
  const Stalls stalls{.latency_cycles = 1000};
  const auto golden = bench.golden();
  const auto rtl = bench.rtl(stalls, golden);
  EXPECT_EQ(value_in(golden, 1), 5U);
  EXPECT_EQ(value_in(golden, 2), 1'000'007U);
  // The timer starts in the cycle after the clock arrives, and stops when its value does.
  const auto& reads = rtl.out.query_read.cycles;
  EXPECT_EQ(value_in(rtl, 1), (reads.at(1) - reads.at(0) - 1) * 5 / 2);
  EXPECT_EQ(value_in(rtl, 2), 1'000'000 + (reads.at(2) - reads.at(0) - 1) * 5 / 2);
  EXPECT_TRUE(bench.tlm(stalls).memory == rtl.memory);
}

TEST(CommandProcessor, LevelsAgreeOnRandomPacketsUnderStalls) {
  constexpr std::uint32_t kWords = arch::kWords<arch::Registers>;
  std::mt19937 random(3);
  std::vector<std::uint32_t> words;
  for (int packet = 0; packet < 600; ++packet) {
    const std::uint32_t count = random() % 20;
    words.push_back(set_registers(random() % kWords, count));
    for (std::uint32_t i = 0; i < count; ++i) words.push_back(random());
    for (int draws = random() % 3; draws > 0; --draws) words.push_back(kDraw | random() % 32 << 2);
    // Without a period the clock stands still, and so is the same in every level.
    if (random() % 3 == 0) {
      words.push_back(
          query(static_cast<arch::QueryOperation>(1 + random() % 10), random() % kValues));
    }
    if (random() % 40 == 0) words.push_back(kBarrier);
  }
  words.insert(words.end(), 2 * arch::kUnretiredPackets, query(kAddWritten));
  words.push_back(kBarrier);
  for (const unsigned percent : {0, 60}) bench_for(words).check({.percent = percent});
}

}  // namespace
}  // namespace rastrum::test
