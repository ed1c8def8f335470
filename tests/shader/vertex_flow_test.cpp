// The loop that could deadlock: a reference stays in its queue until its vertex is shaded, and the
// core may hold a warp back until it has seen what follows it.
#include <gtest/gtest.h>

#include <random>

#include "model/arch/bits.hpp"
#include "model/arch/contract/config.hpp"
#include "model/golden/index/vertex_cache.hpp"
#include "model/golden/shader/shader_core.hpp"
#include "model/golden/vertex_fetch/quad_gatherer.hpp"
#include "tests/shader/shader_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Token;
using golden::Fifo;
using Indices = std::vector<std::uint32_t>;

template <class Contract>
struct Wired {
  explicit Wired(const arch::Config& config) {
    Contract::for_each_stream(
        config, [](const arch::StreamInfo& info, auto& fifo) { fifo.configure(info.depth, true); },
        streams);
  }
  typename Contract::template Streams<Fifo> streams;
  typename Contract::Counters counters;
};

/// Whether a draw whose vertex shader fetches twice comes to its end.
bool finishes(const Indices& indices, std::uint8_t live_warp_limit) {
  using enum arch::Opcode;
  const arch::Config config;
  arch::Memory memory;
  memory.grow_to(2 * arch::kLineBytes);
  const arch::Instruction fetch = op(kSample, 0, {reg(0)}, arch::fetch_literal(0, 1));
  const Code code{fetch, op(kWait), fetch, op(kWait), op(kEnd)};
  for (std::size_t i = 0; i < code.size(); ++i) {
    memory.store(i * arch::kInstructionBytes, arch::pack(code[i]));
  }
  Wired<arch::VertexCacheUnit> cache(config);
  Wired<arch::ShaderCoreUnit> core(config);
  golden::VertexCache cache_unit(cache.streams.ports(config, memory, cache.counters));
  golden::ShaderCore core_unit(core.streams.ports(config, memory, core.counters));
  for (const std::uint32_t index : indices) cache.streams.indices.push({index});
  cache.streams.indices.push({.token = Token::kEndOfDraw});
  core.streams.state.push({.instruction_count = 5,
                           .input_count = 1,
                           .output_count = 1,
                           .live_warp_limit = live_warp_limit});

  golden::QuadGatherer gatherer;
  int shaded = 0;
  for (std::size_t turn = 0; turn < indices.size(); ++turn) {
    cache_unit.run();
    for (auto& requests = cache.streams.requests; !requests.empty(); requests.pop()) {
      if (!gatherer.add(requests.front())) continue;
      const golden::VertexQuad quad = gatherer.take();
      if (quad.count > 0) core.streams.inputs.push(quad_of({}, (1 << quad.count) - 1));
      if (quad.has_marker()) core.streams.inputs.push(quad.marker());
    }
    core_unit.run();
    for (auto& samples = core.streams.samples; !samples.empty(); samples.pop()) {
      core.streams.texels.push({.token = samples.front().token});
    }
    for (auto& outputs = core.streams.outputs; !outputs.empty(); outputs.pop()) {
      shaded += std::popcount(outputs.front().lanes);
    }
    for (auto& references = cache.streams.references; !references.empty(); references.pop()) {
      if (references.front().token != Token::kData) return true;
      if (references.front().miss && shaded == 0) break;
      if (references.front().miss) --shaded;
    }
  }
  return false;
}

/// Each of `vertices` is used `uses` times in a row.
Indices repeating(std::uint32_t vertices, std::uint32_t uses) {
  Indices indices(std::size_t{vertices} * uses);
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i / uses;
  return indices;
}

TEST(VertexFlow, TwoLiveWarpsFitTheReferenceQueueAndThreeDoNot) {
  EXPECT_TRUE(finishes(repeating(500, 10), 2));
  EXPECT_FALSE(finishes(repeating(500, 10), 3));
}

TEST(VertexFlow, AWarpEndsAlthoughOnlyHitsFollowIt) {
  for (const std::uint32_t vertices : {1, 63, 64, 65, 128}) {
    Indices indices = repeating(vertices, 1);
    indices.resize(5000, vertices - 1);
    EXPECT_TRUE(finishes(indices, 2)) << vertices;
  }
}

TEST(VertexFlow, RandomRunsOfMissesAndHitsFinish) {
  std::mt19937 random(4);
  Indices indices;
  for (std::uint32_t vertex = 0; vertex < 20'000; ++vertex) {
    indices.insert(indices.end(), random() % 50 == 0 ? random() % 1500 : 1 + random() % 6, vertex);
  }
  EXPECT_TRUE(finishes(indices, 2));
}

}  // namespace
}  // namespace rastrum::test
