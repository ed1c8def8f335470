#include "model/golden/primitive/primitive_assembly.hpp"

#include <gmock/gmock.h>

#include "model/golden/common/cache_tags.hpp"
#include "model/tlm/primitive/primitive_assembly.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Token;
using enum arch::Topology;
using testing::ElementsAre;
using Bench = UnitBench<golden::PrimitiveAssembly, timed::PrimitiveAssembly>;
using Indices = std::vector<std::uint32_t>;

/// A shaded vertex says who it is: its slot is (index, slot, draw, 1). Some quads are part full.
void add_draw(Bench& bench, const arch::PrimitiveAssemblyState& state, const Indices& indices,
              bool fills_quads = false) {
  golden::CacheTags tags(1, bench.config.vertex_cache.entries,
                         bench.config.vertex_cache.replacement);
  const std::uint32_t slots = state.position_slots + state.varying_count;
  const auto draw = static_cast<std::uint32_t>(bench.in.state.size());
  std::uint32_t lane = 0;
  for (const std::uint32_t index : indices) {
    const auto found = tags.look_up(0, index);
    bench.in.references.push_back({Token::kData, !found.hit, static_cast<std::uint8_t>(found.way)});
    if (found.hit) continue;
    if (lane == 0) bench.in.vertices.resize(bench.in.vertices.size() + slots);
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      arch::QuadBeat& beat = bench.in.vertices[bench.in.vertices.size() - slots + slot];
      const std::array words{index, slot, draw, 1U};
      for (int c = 0; c < 4; ++c) beat.value[c][lane] = words[c];
      beat.lanes |= 1 << lane;
    }
    lane = index % 7 == 3 && !fills_quads ? 0 : (lane + 1) % 4;
  }
  const Token token = slots == 0 ? Token::kBarrier : Token::kEndOfDraw;
  bench.in.state.push_back(state);
  bench.in.references.push_back({.token = token});
  bench.in.vertices.push_back({.token = token});
}

using Words = std::array<std::array<std::uint32_t, 4>, 3>;

/// Each primitive as its vertices' indices, with a star after the provoking one.
std::vector<std::string> spell(const std::vector<arch::PrimitiveBeat>& beats) {
  std::vector<std::string> primitives;
  for (const arch::PrimitiveBeat& beat : beats) {
    if (beat.token != Token::kData) continue;
    const auto words = std::bit_cast<Words>(beat.value);
    std::string& text = primitives.emplace_back();
    for (int i = 0; i < 3 && words[i][3] == 1; ++i) {
      text += std::to_string(words[i][0]) + (beat.provoking == i ? "*" : "");
    }
  }
  return primitives;
}

std::vector<std::string> assembled(arch::Topology topology, bool provoking_first,
                                   const Indices& indices = {0, 1, 2, 3, 4}) {
  Bench bench;
  add_draw(bench, {topology, provoking_first, 1, 1}, indices);
  const auto result = bench.check();
  EXPECT_EQ(spell(result.out.positions), spell(result.out.varyings));
  return spell(result.out.positions);
}

// The expected values are those of the table of provoking vertices in the OpenGL specification.
TEST(PrimitiveAssembly, BuildsEachTopologyWithItsLastVertexProvoking) {
  EXPECT_THAT(assembled(kPoints, false), ElementsAre("0*", "1*", "2*", "3*", "4*"));
  EXPECT_THAT(assembled(kLines, false), ElementsAre("01*", "23*"));
  EXPECT_THAT(assembled(kLineStrip, false), ElementsAre("01*", "12*", "23*", "34*"));
  EXPECT_THAT(assembled(kLineLoop, false), ElementsAre("01*", "12*", "23*", "34*", "40*"));
  EXPECT_THAT(assembled(kTriangles, false), ElementsAre("012*"));
  EXPECT_THAT(assembled(kTriangleStrip, false), ElementsAre("012*", "213*", "234*"));
  EXPECT_THAT(assembled(kTriangleFan, false), ElementsAre("012*", "023*", "034*"));
}

TEST(PrimitiveAssembly, BuildsEachTopologyWithItsFirstVertexProvoking) {
  EXPECT_THAT(assembled(kLines, true), ElementsAre("0*1", "2*3"));
  EXPECT_THAT(assembled(kLineLoop, true), ElementsAre("0*1", "1*2", "2*3", "3*4", "4*0"));
  EXPECT_THAT(assembled(kTriangles, true), ElementsAre("0*12"));
  EXPECT_THAT(assembled(kTriangleStrip, true), ElementsAre("0*12", "21*3", "2*34"));
  EXPECT_THAT(assembled(kTriangleFan, true), ElementsAre("01*2", "02*3", "03*4"));
}

TEST(PrimitiveAssembly, ALoopNeedsTwoVertices) {
  EXPECT_THAT(assembled(kLineLoop, false, {5}), ElementsAre());
  EXPECT_THAT(assembled(kLineLoop, false, {5, 6}), ElementsAre("56*", "65*"));
}

TEST(PrimitiveAssembly, AStripAfterAnOddNumberOfTrianglesStartsEven) {
  Bench bench;
  add_draw(bench, {kTriangleStrip, false, 1, 0}, {0, 1, 2});
  add_draw(bench, {kTriangleStrip, false, 1, 0}, {3, 4, 5, 6});
  EXPECT_THAT(spell(bench.check().out.positions), ElementsAre("012*", "345*", "546*"));
}

TEST(PrimitiveAssembly, AnIndexedMeshTakesThreeCyclesATriangle) {
  Indices indices;
  for (std::uint32_t i = 0; i < 500; ++i) {
    indices.insert(indices.end(), {i, i + 1, i + 1000, i + 1, i + 1001, i + 1000});
  }
  Bench bench;
  add_draw(bench, {kTriangles, false, 1, 1}, indices, true);
  EXPECT_LT(bench.check().cycles, indices.size() + 30);
}

/// The indices of each primitive, straight from the definitions of the topologies.
std::vector<Indices> define(arch::Topology topology, const Indices& v) {
  std::vector<Indices> primitives;
  for (std::size_t i = 0; i < v.size(); ++i) {
    const bool is_chain = topology == kLineStrip || topology == kLineLoop;
    if (topology == kPoints) primitives.push_back({v[i]});
    if ((topology == kLines && i % 2 == 1) || (is_chain && i > 0)) {
      primitives.push_back({v[i - 1], v[i]});
    }
    if ((topology == kTriangles && i % 3 == 2) || (topology == kTriangleStrip && i > 1)) {
      const std::size_t odd = topology == kTriangleStrip ? i % 2 : 0;
      primitives.push_back({v[i - 2 + odd], v[i - 1 - odd], v[i]});
    }
    if (topology == kTriangleFan && i > 1) primitives.push_back({v[0], v[i - 1], v[i]});
  }
  if (topology == kLineLoop && v.size() > 1) primitives.push_back({v.back(), v[0]});
  return primitives;
}

std::vector<Words> data_of(const std::vector<arch::PrimitiveBeat>& beats) {
  std::vector<Words> data;
  for (const arch::PrimitiveBeat& beat : beats) {
    if (beat.token == Token::kData) data.push_back(std::bit_cast<Words>(beat.value));
  }
  return data;
}

void check_random_draws(std::uint32_t entries, arch::Replacement replacement) {
  std::mt19937 random(entries);
  const auto below = [&](std::uint32_t limit) -> std::uint8_t { return random() % limit; };
  Bench bench;
  bench.config.vertex_cache = {entries, replacement};
  std::vector<Words> positions;
  std::vector<Words> varyings;
  while (bench.in.state.size() < 200) {
    const auto draw = static_cast<std::uint32_t>(bench.in.state.size());
    arch::PrimitiveAssemblyState state{static_cast<arch::Topology>(below(7)), below(2) == 0, 1};
    if (below(2) == 0) state.varying_count = below(below(4) == 0 ? arch::kMaxVaryings + 1 : 3);
    if (below(4) == 0) state.position_slots += below(arch::kMaxPositionSlots);
    Indices indices(below(below(3) == 0 ? 5 : 200));
    const std::uint32_t range = below(2) == 0 ? 2 * entries : 100'000;
    for (std::uint32_t& index : indices) index = random() % range;
    add_draw(bench, state, indices);
    if (below(9) == 0) add_draw(bench, {}, {});
    for (const Indices& primitive : define(state.topology, indices)) {
      const std::uint32_t slots = state.position_slots + state.varying_count;
      for (std::uint32_t slot = 0; slot < slots; ++slot) {
        Words& words = (slot < state.position_slots ? positions : varyings).emplace_back();
        for (std::size_t i = 0; i < primitive.size(); ++i) words[i] = {primitive[i], slot, draw, 1};
      }
    }
  }
  for (const unsigned percent : {0, 3, 50}) {
    const auto result = bench.check({.percent = percent, .longest_cycles = percent < 9 ? 200U : 9});
    EXPECT_TRUE(data_of(result.out.positions) == positions);
    EXPECT_TRUE(data_of(result.out.varyings) == varyings);
  }
}

TEST(PrimitiveAssembly, EveryPrimitiveHasItsOwnVerticesUnderStalls) {
  check_random_draws(32, arch::Replacement::kFifo);
}

TEST(PrimitiveAssembly, VerticesOutliveTheOnlyEntry) {
  check_random_draws(1, arch::Replacement::kFifo);
}

TEST(FullPrimitiveAssembly, LevelsAgreeInOtherCaches) {
  check_random_draws(3, arch::Replacement::kLru);
  check_random_draws(64, arch::Replacement::kLru);
}

}  // namespace
}  // namespace rastrum::test
