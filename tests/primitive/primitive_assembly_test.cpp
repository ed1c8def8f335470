#include <gmock/gmock.h>

#include "tests/primitive/assembly_draws.hpp"

namespace rastrum::test {
namespace {

using arch::Shape;
using enum arch::Topology;
using testing::ElementsAre;

/// Each primitive as its vertices' indices, with a star after the provoking one, a tilde after one
/// that starts an inner edge, and a plus before a line that continues.
std::vector<std::string> spell(const std::vector<arch::PrimitiveBeat>& beats) {
  std::vector<std::string> primitives;
  for (const arch::PrimitiveBeat& beat : beats) {
    const auto words = std::bit_cast<Words>(beat.value);
    if (beat.token != Token::kData || words[0][1] != 0) continue;
    std::string& text = primitives.emplace_back(beat.continues ? "+" : "");
    for (int i = 0; i < 3 && words[i][2] != 0; ++i) {
      text += "0123456789abcdef"[words[i][0]];
      if (beat.provoking == i) text += '*';
      if ((beat.inner_edges >> i & 1) != 0) text += '~';
    }
  }
  return primitives;
}

Indices first(std::uint32_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<std::string> assembled(arch::Topology topology, bool provoking_first,
                                   const Indices& indices = first(5)) {
  Bench bench;
  add_draw(bench, {topology, provoking_first, 1, 1}, indices);
  return spell(bench.check().out.positions);
}

/// What each thread of a geometry shader receives, as "id:indices".
std::vector<std::string> fed(arch::Topology topology, const Indices& indices,
                             bool provoking_first = false) {
  Bench bench;
  add_draw(bench, {topology, provoking_first, 2, 0, Shape::kPoint, 1}, indices);
  std::vector<std::string> threads;
  for (const Thread& thread : threads_of(bench.check().out.geometry_inputs)) {
    std::string& text = threads.emplace_back();
    for (const Slot& slot : thread) {
      text += "0123456789abcdef"[slot[0]];
      if (text.size() == 1) text += ':';
    }
  }
  return threads;
}

std::vector<std::string> emitted(Shape shape, bool provoking_first,
                                 const std::vector<Indices>& threads) {
  Bench bench;
  add_draw(bench, {kPoints, provoking_first, 2, 0, shape, 1}, first(threads.size()), threads);
  const auto result = bench.check();
  EXPECT_EQ(result.out.generated.at(0).count, spell(result.out.positions).size());
  return spell(result.out.positions);
}

// The expected values are those of the table of provoking vertices in the OpenGL specification.
TEST(PrimitiveAssembly, BuildsEachTopologyWithItsLastVertexProvoking) {
  EXPECT_THAT(assembled(kPoints, false), ElementsAre("0*", "1*", "2*", "3*", "4*"));
  EXPECT_THAT(assembled(kLines, false), ElementsAre("01*", "23*"));
  EXPECT_THAT(assembled(kLineStrip, false), ElementsAre("01*", "+12*", "+23*", "+34*"));
  EXPECT_THAT(assembled(kLineLoop, false), ElementsAre("01*", "+12*", "+23*", "+34*", "+40*"));
  EXPECT_THAT(assembled(kTriangles, false), ElementsAre("012*"));
  EXPECT_THAT(assembled(kTriangleStrip, false), ElementsAre("012*", "213*", "234*"));
  EXPECT_THAT(assembled(kTriangleFan, false), ElementsAre("012*", "023*", "034*"));
}

TEST(PrimitiveAssembly, BuildsEachTopologyWithItsFirstVertexProvoking) {
  EXPECT_THAT(assembled(kLines, true), ElementsAre("0*1", "2*3"));
  EXPECT_THAT(assembled(kLineLoop, true), ElementsAre("0*1", "+1*2", "+2*3", "+3*4", "+4*0"));
  EXPECT_THAT(assembled(kTriangles, true), ElementsAre("0*12"));
  EXPECT_THAT(assembled(kTriangleStrip, true), ElementsAre("0*12", "21*3", "2*34"));
  EXPECT_THAT(assembled(kTriangleFan, true), ElementsAre("01*2", "02*3", "03*4"));
}

TEST(PrimitiveAssembly, ALoopNeedsTwoVertices) {
  EXPECT_THAT(assembled(kLineLoop, false, {5}), ElementsAre());
  EXPECT_THAT(assembled(kLineLoop, false, {5, 6}), ElementsAre("56*", "+65*"));
}

TEST(PrimitiveAssembly, AStripAfterAnOddNumberOfTrianglesStartsEven) {
  Bench bench;
  add_draw(bench, {kTriangleStrip, false, 1, 0}, {0, 1, 2});
  add_draw(bench, {kTriangleStrip, false, 1, 0}, {3, 4, 5, 6});
  EXPECT_THAT(spell(bench.check().out.positions), ElementsAre("012*", "345*", "546*"));
  EXPECT_THAT(assembled(kTriangleStrip, false, {0, 1, 2, kCut, 3, 4, 5, 6}),
              ElementsAre("012*", "345*", "546*"));
}

TEST(PrimitiveAssembly, AnIndexedMeshTakesThreeCyclesATriangle) {
  Indices indices;
  for (std::uint32_t i = 0; i < 500; ++i) {
    indices.insert(indices.end(), {i, i + 1, i + 1000, i + 1, i + 1001, i + 1000});
  }
  Bench bench;
  add_draw(bench, {kTriangles, false, 1, 1}, indices, {}, true);
  EXPECT_LT(bench.check().cycles, indices.size() + 30);
}

TEST(PrimitiveAssembly, ACutClosesALoopAndDropsAnUnfinishedPrimitive) {
  EXPECT_THAT(assembled(kLineLoop, false, {kCut, 0, 1, kCut, kCut, 2, kCut, 3, 4}),
              ElementsAre("01*", "+10*", "34*", "+43*"));
  EXPECT_THAT(assembled(kTriangles, false, {0, 1, kCut, 2, 3, 4}), ElementsAre("234*"));
}

TEST(PrimitiveAssembly, APolygonMarksItsDiagonalsAndItsFirstVertexProvokes) {
  EXPECT_THAT(assembled(kPolygon, false), ElementsAre("0*12~", "0*~23~", "0*~34"));
  EXPECT_THAT(assembled(kPolygon, true, first(3)), ElementsAre("0*12"));
}

TEST(PrimitiveAssembly, AQuadMarksItsDiagonalAndBothHalvesHaveItsProvokingVertex) {
  EXPECT_THAT(assembled(kQuads, true), ElementsAre("0*12~", "0*~23"));
  EXPECT_THAT(assembled(kQuadStrip, true), ElementsAre("20*~3", "0*13~"));
  EXPECT_THAT(assembled(kQuads, false, first(11)), ElementsAre("01~3*", "123*~", "45~7*", "567*~"));
  EXPECT_THAT(assembled(kQuadStrip, false, first(6)),
              ElementsAre("20~3*", "013*~", "42~5*", "235*~"));
}

TEST(PrimitiveAssembly, WithoutAGeometryShaderTheNeighboursAreDropped) {
  EXPECT_THAT(assembled(kLinesAdjacency, false, first(9)), ElementsAre("12*", "56*"));
  EXPECT_THAT(assembled(kLineStripAdjacency, true), ElementsAre("1*2", "+2*3"));
  EXPECT_THAT(assembled(kTrianglesAdjacency, false, first(13)), ElementsAre("024*", "68a*"));
  EXPECT_THAT(assembled(kTriangleStripAdjacency, true, first(11)),
              ElementsAre("0*24", "42*6", "4*68"));
}

// The specification's table of triangle strips with adjacency, counted from 0.
TEST(PrimitiveAssembly, AGeometryShaderSeesTheNeighbours) {
  EXPECT_THAT(fed(kLineStripAdjacency, first(5)), ElementsAre("0:0123", "1:1234"));
  EXPECT_THAT(fed(kTrianglesAdjacency, first(6)), ElementsAre("0:012345"));
  EXPECT_THAT(fed(kTriangleStripAdjacency, first(7)), ElementsAre("0:012543"));
  EXPECT_THAT(fed(kTriangleStripAdjacency, first(8)), ElementsAre("0:012643", "1:402567"));
  EXPECT_THAT(fed(kTriangleStripAdjacency, first(10)),
              ElementsAre("0:012643", "1:402568", "2:426987"));
}

TEST(PrimitiveAssembly, AGeometryShaderSeesTheProvokingVertexWhereAListHasIt) {
  EXPECT_THAT(fed(kTriangleStrip, first(4)), ElementsAre("0:012", "1:213"));
  EXPECT_THAT(fed(kTriangleStrip, first(4), true), ElementsAre("0:012", "1:132"));
  EXPECT_THAT(fed(kTriangleFan, first(4), true), ElementsAre("0:120", "1:230"));
}

TEST(PrimitiveAssembly, IdsRunThroughARestartAndStartAgainWithAnInstance) {
  EXPECT_THAT(fed(kLineLoop, {0, 1, kCut, 2, 3, kNextInstance, 4, 5}),
              ElementsAre("0:01", "1:10", "2:23", "3:32", "0:45", "1:54"));
}

TEST(PrimitiveAssembly, EmittedStripsEndAtACutAndWithTheirThread) {
  const std::vector<Indices> threads{{0, 1, 2, 3, kCut, 4, 5, 6}, {7, 8}, {}, {9}, {10, 11, 12}};
  EXPECT_THAT(emitted(Shape::kTriangle, false, threads),
              ElementsAre("012*", "213*", "456*", "abc*"));
  EXPECT_THAT(emitted(Shape::kTriangle, true, threads),
              ElementsAre("0*12", "21*3", "4*56", "a*bc"));
  EXPECT_THAT(emitted(Shape::kLine, false, threads),
              ElementsAre("01*", "+12*", "+23*", "45*", "+56*", "78*", "ab*", "+bc*"));
  EXPECT_THAT(emitted(Shape::kPoint, false, {{1, 2}, {}, {3}}), ElementsAre("1*", "2*", "3*"));
}

TEST(PrimitiveAssembly, DiscardedPrimitivesAreStillCountedAndCaptured) {
  Bench bench;
  add_draw(bench,
           {.topology = kTriangleFan,
            .position_slots = 1,
            .varying_count = 2,
            .discards = true,
            .captures = true},
           first(5));
  const auto result = bench.check();
  EXPECT_EQ(result.out.positions.size(), 1U);
  EXPECT_EQ(result.out.varyings.size(), 1U);
  EXPECT_EQ(result.out.captures.size(), 3 * 2 + 1U);
  EXPECT_EQ(result.out.generated.at(0).count, 3U);
}

TEST(PrimitiveAssembly, TheLargestPrimitivesGoThroughAGeometryShader) {
  Bench bench;
  const arch::PrimitiveAssemblyState state{kTrianglesAdjacency, false, 2, 0, Shape::kTriangle,
                                           arch::kMaxVaryings};
  const std::vector<Indices> threads{first(3), first(1023), {}, first(300), first(1023)};
  add_draw(bench, state, first(30), threads);
  Expected expected;
  expected.add_draw(state, first(30), threads);
  expected.check(bench.check());
}

void check_random_draws(std::uint32_t entries, arch::Replacement replacement) {
  std::mt19937 random(entries);
  const auto below = [&](std::uint32_t limit) -> std::uint8_t { return random() % limit; };
  const auto random_indices = [&](std::uint32_t count, std::uint32_t cut_period) {
    Indices indices(count);
    const std::uint32_t range = below(2) == 0 ? 2 * entries : 100'000;
    for (std::uint32_t& index : indices) {
      index = below(cut_period) != 0 ? random() % range : below(4) == 0 ? kNextInstance : kCut;
    }
    return indices;
  };
  Bench bench;
  bench.config.vertex_cache = {entries, replacement};
  Expected expected;
  while (bench.in.state.size() < 200) {
    arch::PrimitiveAssemblyState state{static_cast<arch::Topology>(below(14)), below(2) == 0, 1};
    if (below(2) == 0) state.varying_count = below(below(4) == 0 ? arch::kMaxVaryings + 1 : 3);
    if (below(4) == 0) state.position_slots += below(arch::kMaxPositionSlots);
    state.discards = below(6) == 0;
    state.captures = state.varying_count > 0 && below(3) == 0;
    const bool has_shader = below(4) == 0;
    const Indices indices = random_indices(below(below(3) == 0 ? 9
                                                 : has_shader  ? 60
                                                               : 200),
                                           3 << below(7));
    std::vector<Indices> threads;
    if (has_shader) {
      state.emitted_shape = static_cast<Shape>(1 + below(3));
      state.geometry_input_slots = 1 + below(4);
      state.position_slots = 2 + below(3);
      threads.resize(define(state, indices).size());
      for (Indices& thread : threads) thread = random_indices(below(8), 6);
    } else if (state.varying_count > 0 && below(3) == 0) {
      state.has_primitive_id = true;
      state.primitive_id_varying = below(state.varying_count);
    }
    add_draw(bench, state, indices, threads);
    expected.add_draw(state, indices, threads);
    if (below(9) != 0) continue;
    add_draw(bench, {}, {});
    expected.add_draw({}, {}, {});
  }
  for (const unsigned percent : {0, 3, 50}) {
    expected.check(bench.check({.percent = percent, .longest_cycles = percent < 9 ? 200U : 9}));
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
