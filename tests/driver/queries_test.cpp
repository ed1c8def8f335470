#include "firmware/driver/queries.hpp"

#include <gmock/gmock.h>

#include "firmware/driver/vertex_state.hpp"
#include "model/arch/contract/config.hpp"
#include "model/arch/error.hpp"
#include "model/golden/command/command_processor.hpp"

namespace rastrum::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// A command processor alone. A draw passes one sample for each index, and makes one primitive.
struct CountingDevice : arch::Device {
  void execute(arch::Memory& memory, const arch::Submission& submission) override {
    const arch::Config config;
    arch::CommandProcessorUnit::Counters counters;
    arch::CommandProcessorUnit::Streams<golden::Fifo> streams;
    golden::CommandProcessor processor(streams.ports(config, memory, counters));
    streams.streams.push({submission.address, submission.size_words});
    while (streams.completions.empty()) {
      processor.run();
      for (; !streams.index_fetch.empty(); streams.index_fetch.pop(), streams.rop.pop()) {
        const arch::IndexFetchState& state = streams.index_fetch.front();
        if (!state.barrier) counts.push_back(state.count);
        streams.retirements.push({state.count});
        streams.generated.push({1});
        streams.captured.push({0});
      }
    }
    barriers += counters.barriers;
  }

  std::vector<std::uint32_t> counts;
  std::uint64_t barriers = 0;
};

struct QueriesTest : testing::Test {
  QueriesTest() {
    for (const std::uint32_t id : {1, 2, 3}) {
      resources.create({.id = id, .target = api::Target::Buffer, .width = 8});
    }
  }

  void set(const api::Command& command) {
    state.apply(command);
    queries.update();
  }
  void count(api::Query query, std::uint32_t buffer) {
    set(api::SetQuery{.query = query, .buffer = buffer});
  }
  void draw(std::uint32_t count, DrawKind kind = DrawKind::kUser, std::vector<Use> uses = {}) {
    batch.draw({.index_fetch = {.count = count}}, uses, {}, kind);
  }
  void draw(const api::Draw& command) {
    compiler::VertexProgram vertex;
    vertex.inputs = {{compiler::VertexInput::kIds, 3}};
    arch::Registers registers{};
    std::vector<Use> uses;
    set_vertex_state(state, command, vertex, resources, batch, registers, uses);
    batch.draw(registers, uses, {}, DrawKind::kUser);
  }
  std::uint64_t result(std::uint32_t id) {
    if (resources.buffer(id).pending().written) batch.submit();
    return heap.memory().load<std::uint64_t>(resources.buffer(id).address());
  }

  CountingDevice device;
  api::State state;
  Heap heap;
  Batch batch{device, heap, {}};
  Resources resources{heap, batch};
  Queries queries{state, resources, batch};
};

TEST_F(QueriesTest, CountOnlyTheUsersDrawsAcrossSubmissionsWithNoBarrierOfTheirOwn) {
  draw(1);
  count(api::Query::Samples, 1);
  count(api::Query::PrimitivesGenerated, 3);
  draw(10);
  draw(100, DrawKind::kConditionalPaint);
  EXPECT_EQ(result(1), 10U);
  draw(1000);
  count(api::Query::Samples, 2);
  draw(7);
  count(api::Query::Samples, 0);
  draw(1);
  EXPECT_EQ(result(1), 1010U);
  EXPECT_EQ(result(2), 7U);
  EXPECT_EQ(result(3), 4U);
  EXPECT_EQ(device.barriers, 2U);
}

TEST_F(QueriesTest, ADrawThatReadsAResultComesAfterABarrier) {
  count(api::Query::Samples, 1);
  draw(10);
  draw(3, DrawKind::kPaint, {fetch_all(resources.buffer(1))});
  EXPECT_EQ(result(1), 10U);
  EXPECT_EQ(device.barriers, 2U);
}

TEST_F(QueriesTest, TheConditionFollowsItsBufferAndSparesPlainPaints) {
  set(api::SetRenderCondition{.buffer = 1});
  draw(1);
  draw(2, DrawKind::kConditionalPaint);
  draw(3, DrawKind::kPaint);
  set(api::SetRenderCondition{.buffer = 1, .inverted = true});
  count(api::Query::Samples, 1);
  draw(4);
  draw(5);
  batch.submit();
  EXPECT_THAT(device.counts, ElementsAre(0, 0, 3, 4, 0));
}

TEST_F(QueriesTest, TimeGoesOnFromOneSubmissionToTheNext) {
  queries.timestamp({.buffer = 3});
  count(api::Query::Time, 1);
  for (int i = 0; i < 50; ++i) draw(0);
  queries.timestamp({.buffer = 2});
  const std::uint64_t earlier = result(2);
  const std::uint64_t elapsed = result(1);
  EXPECT_GE(elapsed, 100U);  // Each draw is a word, which stands for a cycle of 2 ns.
  EXPECT_GE(earlier, result(3) + 100);
  queries.timestamp({.buffer = 2});
  EXPECT_GT(result(2), earlier);
  EXPECT_GT(result(1), elapsed);
}

TEST_F(QueriesTest, AMissingBufferIsAnErrorOnlyWhenADrawNeedsIt) {
  count(api::Query::Samples, 9);
  draw(1, DrawKind::kPaint);
  EXPECT_THAT([&] { draw(1); }, ThrowsMessage<InputError>(HasSubstr("a query: resource 9")));
}

TEST_F(QueriesTest, ACountOfVerticesThatIsStillToBeWrittenIsReadByTheGpu) {
  Storage& progress = resources.buffer(1);
  draw(1, DrawKind::kUser, {{&progress, {0, 8}, Client::kStreamOut, true}});
  draw(api::Draw{.count_from = 1});
  heap.memory().store<std::uint32_t>(progress.address() + 4, 6);
  batch.submit();
  EXPECT_THAT(device.counts, ElementsAre(1, 6));
  EXPECT_EQ(device.barriers, 2U);
}

TEST_F(QueriesTest, TooManyInstancesAreRefused) {
  const api::Draw command{.count = 1 << 16, .instance_count = 1 << 16};
  EXPECT_THAT([&] { draw(command); }, ThrowsMessage<InputError>(HasSubstr("more than the limit")));
}

}  // namespace
}  // namespace rastrum::driver
