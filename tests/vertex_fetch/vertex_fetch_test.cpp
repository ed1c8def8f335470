#include "model/golden/vertex_fetch/vertex_fetch.hpp"

#include <gmock/gmock.h>

#include <list>
#include <map>
#include <numeric>

#include "model/tlm/vertex_fetch/vertex_fetch.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Attribute;
using arch::Token;
using enum arch::ComponentType;
using testing::ElementsAre;
using Bench = UnitBench<golden::VertexFetch, timed::VertexFetch>;
using Vector = std::array<float, 4>;

void add_draw(Bench& bench, const std::vector<Attribute>& attributes,
              const std::vector<std::uint32_t>& indices) {
  arch::VertexFetchState state{.attribute_count = static_cast<std::uint8_t>(attributes.size())};
  std::ranges::copy(attributes, state.attributes.begin());
  bench.in.state.push_back(state);
  for (const auto index : indices) bench.in.requests.push_back({index, Token::kData, true});
  bench.in.requests.push_back({.token = Token::kEndOfDraw});
}

void add_barrier(Bench& bench) {
  bench.in.state.push_back({});
  bench.in.requests.push_back({.token = Token::kBarrier});
}

Vector lane_of(const arch::QuadBeat& beat, int lane) {
  Vector vector;
  for (int c = 0; c < 4; ++c) vector[c] = std::bit_cast<float>(beat.value[c][lane]);
  return vector;
}

/// One element, which straddles two lines.
template <class Component>
Vector fetched(Attribute attribute, const std::array<Component, 4>& components) {
  Bench bench;
  bench.memory.grow_to(128);
  bench.memory.store(attribute.address = 63, components);
  attribute.available_bytes = sizeof components;
  add_draw(bench, {attribute}, {0});
  return lane_of(bench.check().out.attributes.at(0), 0);
}

constexpr Attribute plain(arch::ComponentType type, bool is_signed, std::uint8_t components = 4) {
  return {.component_type = type, .components = components, .is_signed = is_signed};
}

constexpr Attribute normalized(arch::ComponentType type, bool is_signed) {
  Attribute attribute = plain(type, is_signed);
  attribute.normalized = true;
  return attribute;
}

TEST(VertexFetch, NormalizedIntegersFollowOpenGl) {
  EXPECT_EQ(fetched<std::uint8_t>(normalized(kInt8, false), {0, 51, 128, 255}),
            (Vector{0, 0.2F, 128.0F / 255, 1}));
  EXPECT_EQ(fetched<std::int8_t>(normalized(kInt8, true), {-128, -127, -1, 127}),
            (Vector{-1, -1, -1.0F / 127, 1}));
  EXPECT_EQ(fetched<std::uint16_t>(normalized(kInt16, false), {0, 1, 13107, 65535}),
            (Vector{0, 1.0F / 65535, 0.2F, 1}));
  EXPECT_EQ(fetched<std::int16_t>(normalized(kInt16, true), {-32768, 0, 4681, 32767}),
            (Vector{-1, 0, 1.0F / 7, 1}));
  EXPECT_EQ(fetched<std::uint32_t>(normalized(kInt32, false), {0, 1, 1U << 30, UINT32_MAX}),
            (Vector{0, 0x1p-32F, 0.25F, 1}));
  EXPECT_EQ(fetched<std::int32_t>(normalized(kInt32, true), {INT32_MIN, -1, 1 << 30, INT32_MAX}),
            (Vector{-1, -0x1p-31F, 0.5F, 1}));
}

TEST(VertexFetch, OtherIntegersKeepTheirValue) {
  EXPECT_EQ(fetched<std::uint8_t>(plain(kInt8, false), {0, 1, 128, 255}), (Vector{0, 1, 128, 255}));
  EXPECT_EQ(fetched<std::int16_t>(plain(kInt16, true), {-32768, -1, 0, 32767}),
            (Vector{-32768, -1, 0, 32767}));
  EXPECT_EQ(fetched<std::uint32_t>(plain(kInt32, false), {7, 0x1000001, 0x1000003, UINT32_MAX}),
            (Vector{7, 0x1000000, 0x1000004, 0x1p32F}));
}

TEST(VertexFetch, PackedWordsHaveTenTenTenAndTwoBits) {
  constexpr std::uint32_t kWord = 1023 | 341 << 10 | 512 << 20 | 2U << 30;
  EXPECT_EQ(fetched<std::uint32_t>(plain(kPacked, true), {kWord}), (Vector{-1, 341, -512, -2}));
  EXPECT_EQ(fetched<std::uint32_t>(normalized(kPacked, true), {kWord}),
            (Vector{-1.0F / 511, 341.0F / 511, -1, -1}));
  Attribute swapped = normalized(kPacked, false);
  swapped.swap_red_blue = true;
  EXPECT_EQ(fetched<std::uint32_t>(swapped, {kWord}),
            (Vector{512.0F / 1023, 1.0F / 3, 1, 2.0F / 3}));
}

TEST(VertexFetch, HalvesAreExactAndFloatsKeepAllTheirBits) {
  EXPECT_EQ(fetched<std::uint16_t>(plain(kFloat16, true), {0x3c00, 0xc100, 0x0001, 0x7bff}),
            (Vector{1, -2.5F, 0x1p-24F, 65504}));
  using Words = std::array<std::uint32_t, 4>;
  constexpr Words kOddFloats{0x7f800001, 0xffc12345, 0x00000001, 0x80000000};
  EXPECT_EQ(std::bit_cast<Words>(fetched(plain(kFloat32, true), kOddFloats)), kOddFloats);
}

TEST(VertexFetch, PureIntegersAreExtendedAndTheirMissingWIsTheIntegerOne) {
  using Integers = std::array<std::int32_t, 4>;
  const auto pure = [](Attribute attribute) {
    attribute.is_integer = true;
    return attribute;
  };
  EXPECT_EQ(std::bit_cast<Integers>(fetched<std::int8_t>(pure(plain(kInt8, true, 2)), {-128, 5})),
            (Integers{-128, 5, 0, 1}));
  EXPECT_EQ(
      std::bit_cast<Integers>(fetched<std::int16_t>(pure(plain(kInt16, false)), {-1, 0, 2, 3})),
      (Integers{65535, 0, 2, 3}));
  constexpr Integers kWide{INT32_MIN, INT32_MAX, 0x1000001, -1};
  EXPECT_EQ(std::bit_cast<Integers>(fetched(pure(plain(kInt32, true)), kWide)), kWide);
}

TEST(VertexFetch, FixedPointHasSixteenFractionBits) {
  EXPECT_EQ(fetched<std::int32_t>(plain(kFixed32, true), {0x18000, -1, INT32_MIN, 0}),
            (Vector{1.5F, -0x1p-16F, -32768, 0}));
}

TEST(VertexFetch, DoublesRoundToNearestEven) {
  EXPECT_EQ(
      fetched<double>(plain(kFloat64, true), {1 + 0x1p-24, 1 + 0x1p-24 + 0x1p-52, -1e300, 1e-40}),
      (Vector{1, 1 + 0x1p-23F, -std::numeric_limits<float>::infinity(), 0}));
}

TEST(VertexFetch, ADivisorPicksTheElementByInstanceAndTheIdsGiveBoth) {
  Bench bench;
  bench.memory.grow_to(64);
  bench.memory.store(0, std::array<std::uint32_t, 3>{10, 11, 12});
  Attribute every_second{0, 12, 4, kFloat32, 1};
  every_second.divisor = 2;
  add_draw(bench, {every_second, {.is_ids = true, .divisor = 1}}, {7, 8, 7, 7, 7, 7});
  for (const int vertex : {2, 3, 4, 5}) bench.in.requests[vertex].next_instance = true;
  add_draw(bench, {every_second}, {1});
  const auto beats = bench.check().out.attributes;
  ASSERT_EQ(beats.size(), 7U);
  EXPECT_THAT(beats[0].value[0], ElementsAre(10, 10, 10, 11));
  EXPECT_THAT(beats[1].value[0], ElementsAre(7, 8, 7, 7));
  EXPECT_THAT(beats[1].value[1], ElementsAre(0, 0, 1, 2));
  EXPECT_THAT(beats[2].value[0], ElementsAre(11, 12, 0, 0));
  EXPECT_THAT(beats[3].value[1], ElementsAre(3, 4, 0, 0));
  EXPECT_EQ(beats[5].value[0][0], 10U);
}

TEST(VertexFetch, MissingComponentsAreZeroZeroZeroOne) {
  EXPECT_EQ(fetched<float>(plain(kFloat32, true, 2), {5, 6, 7, 8}), (Vector{5, 6, 0, 1}));
  EXPECT_EQ(fetched<float>(plain(kFloat32, true, 0), {5, 6, 7, 8}), (Vector{0, 0, 0, 1}));
}

TEST(VertexFetch, AnElementThatEndsPastItsBufferIsZeroEvenIfItsOffsetWraps) {
  Bench bench;
  bench.memory.grow_to(64);
  bench.memory.store(0, std::array<float, 8>{1, 2, 3, 4, 5, 6, 7, 8});
  add_draw(bench, {{0, 23, 8, kFloat32, 2}}, {1, 2, 1U << 29});
  const arch::QuadBeat beat = bench.check().out.attributes.at(0);
  EXPECT_EQ(beat.lanes, 0b0111);
  EXPECT_EQ(lane_of(beat, 0), (Vector{3, 4, 0, 1}));
  EXPECT_EQ(lane_of(beat, 1), (Vector{0, 0, 0, 1}));
  EXPECT_EQ(lane_of(beat, 2), (Vector{0, 0, 0, 1}));
  EXPECT_EQ(lane_of(beat, 3), Vector{});
}

TEST(VertexFetch, TheEndOfAWarpFlushesAPartFullQuad) {
  Bench bench;
  add_draw(bench, {{}, {}}, {0, 1, 2, 3, 4, 5, 6});
  bench.in.requests[5].closes_warp = true;
  const auto beats = bench.check().out.attributes;
  std::vector<int> lanes;
  for (const arch::QuadBeat& beat : beats) lanes.push_back(beat.lanes);
  ASSERT_THAT(lanes, ElementsAre(15, 15, 3, 3, 0, 1, 1, 0));
  EXPECT_TRUE(beats[4].closes_warp);
  EXPECT_EQ(beats[7].token, Token::kEndOfDraw);
}

TEST(VertexFetch, OnlyABarrierEmptiesTheCache) {
  Bench bench;
  bench.memory.grow_to(128);
  for (int draw = 0; draw < 3; ++draw) {
    add_draw(bench, {{0, 128, 12, kFloat32, 3}}, {0, 5});  // Vertex 5 is in both lines.
    if (draw == 1) add_barrier(bench);
  }
  const auto counters = bench.check().counters;
  EXPECT_EQ(counters.vertex_fetch_cache_misses, 4U);
  EXPECT_EQ(counters.vertex_fetch_cache_hits, 5U);
}

TEST(VertexFetch, MissesAreThoseOfAPlainLru) {
  Bench bench;
  std::mt19937 random(3);
  std::vector<std::uint32_t> lines(3000);
  std::map<std::uint32_t, std::list<std::uint32_t>> sets;
  std::uint64_t misses = 0;
  for (std::uint32_t& line : lines) {
    line = random() % 100;
    auto& set = sets[line % 16];
    misses += set.remove(line) == 0;
    set.push_front(line);
    if (set.size() > 4) set.pop_back();
  }
  bench.config.vertex_fetch_cache = {.size_bytes = 16 * 4 * 64, .ways = 4};
  add_draw(bench, {{0, 6400, 64, kFloat32, 1}}, lines);
  EXPECT_EQ(bench.check().counters.vertex_fetch_cache_misses, misses);
}

TEST(VertexFetch, StreamsAnElementACycleThroughLongLatency) {
  Bench bench;
  std::vector<std::uint32_t> indices(2000);
  std::iota(indices.begin(), indices.end(), 0);
  add_draw(bench, {{0, 1 << 20, 16, kFloat32, 3}, {12, 1 << 20, 16, kInt8, 4}}, indices);
  EXPECT_LT(bench.check({.latency_cycles = 100}).cycles, 2 * indices.size() + 150);
}

void check_random_draws(std::uint32_t size_bytes, std::uint32_t ways) {
  std::mt19937 random(size_bytes + ways);
  const auto below = [&](std::uint32_t limit) -> std::uint32_t { return random() % limit; };
  Bench bench;
  bench.config.vertex_fetch_cache = {.size_bytes = size_bytes, .ways = ways};
  bench.memory.grow_to(1 << 14);
  for (std::uint8_t& byte : bench.memory.view(0, 1 << 14)) byte = below(4) == 0 ? 128 : random();
  for (int draw = 0; draw < 150; ++draw) {
    std::vector<Attribute> attributes(1 + below(draw % 10 == 0 ? arch::kMaxVertexInputs : 3));
    for (Attribute& attribute : attributes) {
      attribute = {below(20) == 0 ? 0 - below(99) : below(1 << 14),
                   below(9) == 0 ? UINT32_MAX : below(5000),
                   static_cast<std::uint16_t>(below(9) == 0 ? random() : below(70)),
                   static_cast<arch::ComponentType>(below(8)),
                   static_cast<std::uint8_t>(below(5)),
                   below(2) == 0,
                   below(2) == 0,
                   below(4) == 0,
                   below(4) == 0};
      attribute.divisor = below(3) == 0 ? below(5) : 0;
      if (below(8) == 0) attribute = {.is_ids = true, .divisor = 1};
    }
    add_draw(bench, attributes, {});
    for (std::uint32_t left = below(60); left > 0; --left) {
      const bool has_vertex = below(20) > 0;
      const std::uint32_t index = below(20) == 0 ? random() : below(100);
      bench.in.requests.insert(bench.in.requests.end() - 1,
                               {has_vertex ? index : 0, Token::kData, has_vertex,
                                !has_vertex || below(20) == 0, has_vertex && below(4) == 0});
    }
    if (below(9) == 0) add_barrier(bench);
  }
  for (const unsigned percent : {0, 5, 50}) bench.check({.percent = percent});
  bench.check({.latency_cycles = 500});
}

TEST(VertexFetch, LevelsAgreeOnRandomDrawsUnderStalls) { check_random_draws(4096, 4); }

TEST(FullVertexFetch, LevelsAgreeInExtremeCaches) {
  check_random_draws(64, 1);
  check_random_draws(1024, 16);
  check_random_draws(65536, 1);
}

}  // namespace
}  // namespace rastrum::test
