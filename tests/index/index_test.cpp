#include <gmock/gmock.h>

#include "model/golden/index/index_fetch.hpp"
#include "model/tlm/index/index_fetch.hpp"
#include "model/tlm/index/vertex_cache.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::IndexSize;
using arch::Token;
using testing::ElementsAre;
using FetchBench = UnitBench<golden::IndexFetch, timed::IndexFetch>;
using CacheBench = UnitBench<golden::VertexCache, timed::VertexCache>;

constexpr std::uint32_t kCut = 0xc0000000;
constexpr std::uint32_t kNextInstance = kCut + 1;

std::vector<std::uint32_t> fetched(const arch::IndexFetchState& state) {
  FetchBench bench;
  bench.memory.grow_to(128);
  bench.memory.store<std::uint64_t>(60, 0x0807060504030201);
  bench.in.state = {state};
  std::vector<std::uint32_t> indices;
  for (const auto result = bench.check(); const arch::VertexIndex& item : result.out.indices) {
    if (item.token != Token::kData) continue;
    indices.push_back(item.next_instance ? kNextInstance : item.cut ? kCut : item.index);
  }
  return indices;
}

TEST(IndexFetch, ReadsEachSizeAcrossALineBoundary) {
  EXPECT_THAT(fetched({63, 9, 3, 0, IndexSize::kBits8}), ElementsAre(4, 5, 6));
  EXPECT_THAT(fetched({62, 9, 2, 0, IndexSize::kBits16}), ElementsAre(0x0403, 0x0605));
  EXPECT_THAT(fetched({60, 9, 2, 0, IndexSize::kBits32}), ElementsAre(0x04030201, 0x08070605));
}

TEST(IndexFetch, CountsUpFromTheBaseVertexWithoutABuffer) {
  EXPECT_THAT(fetched({.count = 3, .base_vertex = 7}), ElementsAre(7, 8, 9));
}

TEST(IndexFetch, IndicesPastTheBufferReadAsZero) {
  EXPECT_THAT(fetched({60, 2, 4, 10, IndexSize::kBits8}), ElementsAre(11, 12, 10, 10));
}

TEST(IndexFetch, TheRestartIndexIsComparedBeforeTheBaseVertexIsAdded) {
  arch::IndexFetchState state{60, 9, 3, 1, IndexSize::kBits8};
  state.restart_index = 2;
  EXPECT_THAT(fetched(state), ElementsAre(2, 3, 4));
  state.restart = true;
  EXPECT_THAT(fetched(state), ElementsAre(2, kCut, 4));
  state.restart_index = 0x102;
  EXPECT_THAT(fetched(state), ElementsAre(2, 3, 4));
}

TEST(IndexFetch, EachInstanceRepeatsTheIndices) {
  arch::IndexFetchState state{63, 9, 2, 0, IndexSize::kBits8};
  state.later_instances = 2;
  EXPECT_THAT(fetched(state), ElementsAre(4, 5, kNextInstance, 4, 5, kNextInstance, 4, 5));
}

TEST(IndexFetch, LevelsAgreeOnRandomDrawsUnderStalls) {
  std::mt19937 random(1);
  const auto below = [&](std::uint32_t limit) -> std::uint32_t { return random() % limit; };
  FetchBench bench;
  bench.memory.grow_to(4096);
  for (std::uint8_t& byte : bench.memory.view(0, 4096)) byte = below(4) == 0 ? random() : 0;
  for (int i = 0; i < 200; ++i) {
    bench.in.state.push_back({4 * below(700), below(300), below(i % 2 == 0 ? 200 : 4), below(9),
                              static_cast<IndexSize>(below(4)), false, below(2) == 0,
                              below(3) == 0 ? below(7) : 0, below(2)});
    if (below(9) == 0) bench.in.state.push_back({.barrier = true});
  }
  for (const unsigned percent : {0, 5, 50}) bench.check({.percent = percent});
}

CacheBench cache_of(std::uint32_t entries, arch::Replacement replacement,
                    const std::vector<std::uint32_t>& indices) {
  CacheBench bench;
  bench.config.vertex_cache = {entries, replacement};
  for (const std::uint32_t index : indices) bench.in.indices.push_back({index});
  bench.in.indices.push_back({.token = Token::kEndOfDraw});
  return bench;
}

// The reference string of Belady, Nelson and Shedler's anomaly, with three entries.
const std::vector<std::uint32_t> kBelady = {1, 2, 3, 4, 1, 2, 5, 1, 2, 3, 4, 5};

TEST(VertexCache, FifoAndLruMissAsWorkedOutByHand) {
  EXPECT_EQ(cache_of(3, arch::Replacement::kFifo, kBelady).check().counters.misses, 9U);
  EXPECT_EQ(cache_of(3, arch::Replacement::kLru, kBelady).check().counters.misses, 10U);
}

using Entries = std::vector<unsigned>;

Entries entries_of(CacheBench bench) {
  Entries entries;
  for (const auto result = bench.check(); const auto& reference : result.out.references) {
    if (reference.token == Token::kData) entries.push_back(reference.entry);
  }
  return entries;
}

// The root parts entries 0 to 3 from entry 4. After the hit on entry 4 it points low, at entry 0.
// From then on entry 4 is every other victim, and the others go in the order 2, 1, 3.
TEST(VertexCache, ATreeOfFiveEntriesEvictsAsWorkedOutByHand) {
  EXPECT_EQ(
      entries_of(cache_of(5, arch::Replacement::kTree, {1, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12})),
      (Entries{0, 1, 2, 3, 4, 4, 0, 4, 2, 4, 1, 4, 3}));
}

// The hit on entry 0 turns the root to entries 2 and 3, although entry 1 is the oldest.
TEST(FullVertexCache, ATreeOfFourEntriesOnlyApproximatesLru) {
  EXPECT_EQ(entries_of(cache_of(4, arch::Replacement::kTree, {1, 2, 3, 4, 1, 5, 6, 7, 8})),
            (Entries{0, 1, 2, 3, 0, 2, 1, 3, 0}));
}

// The register goes ace1, d30f, f1a5, 1734: 0.68, 0.82, 0.94 and 0.09 of the five entries.
TEST(VertexCache, RandomVictimsFollowTheShiftRegisterAndRestartWithEachDraw) {
  CacheBench bench = cache_of(5, arch::Replacement::kRandom, {1, 2, 3, 4, 5, 6, 1, 7, 8, 9});
  for (std::uint32_t index = 1; index <= 6; ++index) bench.in.indices.push_back({index});
  EXPECT_EQ(entries_of(bench), (Entries{0, 1, 2, 3, 4, 3, 0, 4, 4, 0, 0, 1, 2, 3, 4, 3}));
}

TEST(VertexCache, ForgetsItsVerticesBetweenDraws) {
  CacheBench bench;
  bench.in.indices = {{5}, {5}, {.token = Token::kEndOfDraw}, {5}, {.token = Token::kEndOfDraw}};
  EXPECT_EQ(bench.check().counters.misses, 2U);
}

TEST(VertexCache, KeepsItsVerticesOverARestartButNotOverAnInstance) {
  CacheBench bench;
  const arch::VertexIndex cut{.cut = true};
  bench.in.indices = {{5}, cut, {5}, {.cut = true, .next_instance = true}, cut, {5}, {6}};
  const auto result = bench.check();
  EXPECT_EQ(result.counters.hits, 1U);
  ASSERT_EQ(result.out.requests.size(), 3U);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(result.out.requests[i].next_instance, i == 1);
  EXPECT_TRUE(result.out.references.at(1).cut);
  EXPECT_TRUE(result.out.references.at(3).next_instance);
}

TEST(VertexCache, ClosesAWarpThatOnlyHitsEvenIfItIsEmpty) {
  const std::vector<std::uint32_t> same(2 * arch::kWarpReferenceLimit, 7);
  const auto result = cache_of(32, arch::Replacement::kFifo, same).check();
  ASSERT_EQ(result.out.requests.size(), 4U);
  for (const std::size_t i : {1, 2}) {
    EXPECT_TRUE(result.out.requests[i].closes_warp);
    EXPECT_FALSE(result.out.requests[i].has_vertex);
  }
}

std::vector<std::uint32_t> ever_more_varied_indices() {
  std::mt19937 random(2);
  std::vector<std::uint32_t> indices(20'000);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = random() % (2 + i / 200);
  return indices;
}

TEST(VertexCache, LevelsAgreeOnRandomIndicesUnderStalls) {
  const std::vector<std::uint32_t> indices = ever_more_varied_indices();
  for (const unsigned percent : {0, 30}) {
    cache_of(32, arch::Replacement::kFifo, indices).check({.percent = percent});
    cache_of(3, arch::Replacement::kLru, indices).check({.percent = percent});
  }
  cache_of(5, arch::Replacement::kTree, indices).check();
  cache_of(5, arch::Replacement::kRandom, indices).check();
}

TEST(VertexCache, LevelsAgreeOnRandomCutsUnderStalls) {
  std::mt19937 random(4);
  CacheBench bench = cache_of(32, arch::Replacement::kFifo, ever_more_varied_indices());
  for (arch::VertexIndex& index : bench.in.indices) {
    if (random() % 4 == 0) index = {.cut = true, .next_instance = random() % 30 == 0};
    if (random() % 2000 == 0) index = {.token = Token::kEndOfDraw};
  }
  for (const unsigned percent : {0, 30}) bench.check({.percent = percent});
}

TEST(FullVertexCache, LevelsAgreeOnTheSmallestAndLargestTreeAndRandomCaches) {
  for (const std::uint32_t entries : {1, 64}) {
    cache_of(entries, arch::Replacement::kTree, ever_more_varied_indices()).check();
    cache_of(entries, arch::Replacement::kRandom, ever_more_varied_indices()).check();
  }
}

}  // namespace
}  // namespace rastrum::test
