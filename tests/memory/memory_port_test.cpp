#include <gmock/gmock.h>

#include <list>

#include "tests/memory/port_bench.hpp"

namespace rastrum::test {
namespace {

using testing::ElementsAre;

/// Lines this far apart share a set of the default cache.
constexpr std::uint32_t kSets = 256;

/// A miss is on the bus in 1 cycle, has its first beat 41 later and its second in the next, and is
/// offered 2 after that: 45 in all. A write's second beat leaves in 3 cycles, the response comes 41
/// later, and the reply in the next: also 45. A hit takes 3.
PortBench ideal_bench() {
  PortBench bench;
  bench.config.dram.model = arch::DramModel::kIdeal;
  return bench;
}

TEST(L2Cache, AMissTakes45CyclesAndAHit3) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{0, 7}, {100, 7}};
  const auto [clients, statistics] = bench.check();
  EXPECT_THAT(clients.readers[0].answered, ElementsAre(45, 103));
  EXPECT_EQ(statistics.at("l2_cache.hits"), 1U);
  EXPECT_EQ(statistics.at("l2_cache.misses"), 1U);
}

TEST(MemoryPort, HalfALineTakesOneBeatLessAndHalfTheBytes) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{.line = 7, .half = true}};
  bench.clients.writers[0].accesses = {{.line = 8, .half = true}};
  const auto [clients, statistics] = bench.check();
  EXPECT_THAT(clients.readers[0].answered, ElementsAre(44));
  EXPECT_THAT(clients.writers[0].answered, ElementsAre(44));
  EXPECT_EQ(statistics.at("dram.read_bytes"), 32U);
  EXPECT_EQ(statistics.at("dram.write_bytes"), 32U);
}

TEST(L2Cache, ALineThatWasReadAsHalfIsWholeOnceWrittenWhole) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{.line = 7, .half = true}, {200, 7}};
  bench.clients.writers[0].accesses = {{100, 7}};
  EXPECT_THAT(bench.check().clients.readers[0].answered, ElementsAre(44, 203));
}

TEST(L2Cache, AHitPassesAnotherReadersMissButNotItsOwn) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{0, 7}, {100, 8}, {102, 7}};
  bench.clients.readers[1].accesses = {{101, 7}};
  const Clients clients = bench.check().clients;
  EXPECT_THAT(clients.readers[0].answered, ElementsAre(45, 145, 146));
  EXPECT_THAT(clients.readers[1].answered, ElementsAre(104));
}

TEST(L2Cache, TwoReadersShareOneFill) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = bench.clients.readers[1].accesses = {{0, 7}};
  const auto [clients, statistics] = bench.check();
  EXPECT_THAT(clients.readers[1].answered, ElementsAre(46));
  EXPECT_EQ(statistics.at("dram.read_bytes"), 64U);
}

TEST(L2Cache, TakesAHitInEveryCycle) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{0, 7}};
  bench.clients.readers.back().accesses.assign(500, {100, 7});
  EXPECT_EQ(bench.check().clients.readers.back().answered.back(), 103U + 499);
}

TEST(L2Cache, MissesToOneSetOverlapAndKeepTheBusFull) {
  PortBench bench = ideal_bench();
  // The last reader, the colour cache, has places for enough replies to cover the latency.
  for (std::uint32_t i = 0; i < 120; ++i)
    bench.clients.readers.back().accesses.push_back({0, i * kSets});
  EXPECT_EQ(bench.check().clients.readers.back().answered.back(), 45U + 2 * 119);
}

TEST(L2Cache, AWriteUpdatesACachedLineUnderItsMaskAndAllocatesNoOther) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{0, 7}, {146, 7}, {200, 8}};
  bench.clients.writers[0].accesses = {{100, 7, 0xf0000001800000ff}, {150, 8}};
  const Clients clients = bench.check().clients;
  EXPECT_THAT(clients.writers[0].answered, ElementsAre(145, 195));
  EXPECT_THAT(clients.readers[0].answered, ElementsAre(45, 149, 245));
}

TEST(L2Cache, ALineWrittenDuringItsFillIsFetchedAgain) {
  PortBench bench = ideal_bench();
  bench.clients.writers[0].accesses = {{0, 7}};
  bench.clients.readers[0].accesses = {{0, 1}, {0, 2}, {0, 7}, {100, 7}, {200, 7}};
  EXPECT_THAT(bench.check().clients.readers[0].answered, ElementsAre(45, 47, 49, 145, 203));
}

TEST(L2Cache, WritesHoldUpNoMiss) {
  PortBench bench = ideal_bench();
  for (std::uint32_t i = 0; i < 100; ++i) {
    bench.clients.readers.back().accesses.push_back({2 * Cycle{i}, i});
    bench.clients.writers[0].accesses.push_back({3 * Cycle{i}, i / 4});
  }
  const Client reader = bench.check().clients.readers.back();
  for (std::size_t i = 0; i < 100; ++i) EXPECT_EQ(reader.answered[i], 2 * i + 45);
}

TEST(L2Cache, InvalidationEmptiesIt) {
  PortBench bench = ideal_bench();
  bench.clients.readers[0].accesses = {{0, 7}, {100, 7}, {201, 7}};
  bench.invalidation = 200;
  EXPECT_THAT(bench.rtl().clients.readers[0].answered, ElementsAre(45, 103, 247));
}

TEST(L2Cache, MissesAsAPlainLruDoes) {
  PortBench bench;
  std::mt19937 random(4);
  std::array<std::list<std::uint32_t>, kSets> sets;
  std::uint64_t misses = 0;
  for (int i = 0; i < 3000; ++i) {
    const std::uint32_t set = random() % 3;
    const std::uint32_t line = random() % 14 * kSets + set;
    bench.clients.readers[0].accesses.push_back({0, line});
    misses += sets[set].remove(line) == 0 ? 1 : 0;
    sets[set].push_front(line);
    if (sets[set].size() > 8) sets[set].pop_back();
  }
  EXPECT_EQ(bench.check().statistics.at("l2_cache.misses"), misses);
}

/// Bursts of accesses from each client, to `tags` lines of each of two sets.
std::vector<Access> random_accesses(std::mt19937& random, std::uint32_t tags, Cycle gap_cycles) {
  std::vector<Access> accesses(250);
  Cycle now = 0;
  for (Access& access : accesses) {
    if (random() % 4 == 0) now += random() % gap_cycles;
    access = {now, static_cast<std::uint32_t>(random() % tags * kSets)};
    access.line += random() % 2;
    access.half = access.line % (3 * kSets) == 1;  // Such lines are never read whole.
    if (random() % 2 == 0) access.byte_mask = std::mt19937_64(random())();
  }
  return accesses;
}

void check_random_traffic(const arch::Config& config) {
  std::mt19937 random(5);
  PortBench bench;
  for (const std::uint32_t tags : {1, 6, 12, 100}) {
    for (const Cycle gap_cycles : {8, 150}) {
      SCOPED_TRACE(testing::Message() << tags << " tags, gaps of " << gap_cycles);
      for (auto* kind : {&bench.clients.readers, &bench.clients.writers}) {
        for (Client& client : *kind) client.accesses = random_accesses(random, tags, gap_cycles);
      }
      bench.config = config;
      bench.clients.stall_percent = 0;
      bench.check();
      bench.check_with_stalling_memory(95);
      bench.config.dram.model = arch::DramModel::kIdeal;
      bench.config.dram.latency_cycles = 0;
      bench.check();
      bench.clients.stall_percent = 85;
      bench.config.dram.latency_cycles = 9;
      bench.check();
      bench.check_with_stalling_memory(50);
    }
  }
}

arch::Config config_of(std::uint32_t width_bits, std::uint32_t bursts, std::uint32_t l2_bytes,
                       std::uint32_t l2_ways) {
  arch::Config config;
  config.memory_port.width_bits = width_bits;
  config.memory_port.outstanding_bursts = bursts;
  config.l2_cache = {.size_bytes = l2_bytes, .ways = l2_ways};
  return config;
}

TEST(MemoryPort, RandomTraffic) { check_random_traffic({}); }

TEST(FullMemoryPort, RandomTrafficOnTheNarrowestBusWithOneWay) {
  check_random_traffic(config_of(64, 5, 1024, 1));
}
TEST(FullMemoryPort, RandomTrafficOnTheWidestBusWithTheLargestCache) {
  check_random_traffic(config_of(512, 256, 4194304, 16));
}
TEST(FullMemoryPort, RandomTrafficWithOneBurstAndOneSet) {
  check_random_traffic(config_of(128, 1, 256, 4));
}
TEST(FullMemoryPort, RandomTrafficWithOneLine) { check_random_traffic(config_of(512, 64, 64, 1)); }
TEST(FullMemoryPort, RandomTrafficWithNoCache) { check_random_traffic(config_of(256, 64, 0, 8)); }

TEST(FullMemoryPort, WithNoCacheEveryReadTakesAsLongAsAMiss) {
  PortBench bench = ideal_bench();
  bench.config.l2_cache.size_bytes = 0;
  bench.clients.readers[0].accesses = {{0, 7}, {100, 7}};
  EXPECT_THAT(bench.check().clients.readers[0].answered, ElementsAre(45, 145));
}

}  // namespace
}  // namespace rastrum::test
