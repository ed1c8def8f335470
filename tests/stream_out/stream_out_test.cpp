#include "model/golden/stream_out/stream_out.hpp"

#include <gmock/gmock.h>

#include "model/tlm/stream_out/stream_out.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Shape;
using arch::Token;
using testing::ElementsAre;
using Bench = UnitBench<golden::StreamOut, timed::StreamOut>;
using Words = std::vector<std::uint32_t>;

constexpr std::uint32_t kBufferBytes = 0x10000;
constexpr std::uint32_t kUntouched = 0xeeeeeeee;

constexpr std::uint32_t progress_of(std::uint32_t buffer) { return 64 * buffer; }
constexpr std::uint32_t start_of(std::uint32_t buffer) { return kBufferBytes * (buffer + 1); }

Bench make_bench() {
  Bench bench;
  bench.memory.grow_to(start_of(arch::kCaptureBuffers));
  std::ranges::fill(bench.memory.view(start_of(0), bench.memory.size()), 0xee);
  return bench;
}

Words words_at(const arch::Memory& memory, std::uint32_t address, std::uint32_t count) {
  Words words(count);
  for (std::uint32_t i = 0; i < count; ++i) words[i] = memory.load<std::uint32_t>(address + 4 * i);
  return words;
}

/// In hexadecimal, a word is its primitive, corner, two digits of varying, and component.
constexpr std::uint32_t word_of(std::uint32_t primitive, std::uint32_t corner,
                                std::uint32_t varying, std::uint32_t component) {
  return primitive << 16 | corner << 12 | varying << 4 | component;
}

/// One primitive for each of `provoking`, numbered from 1.
void add_draw(Bench& bench, const arch::StreamOutState& state, const Words& provoking) {
  for (std::uint32_t number = 0; number < provoking.size(); ++number) {
    for (std::uint32_t varying = 0; varying < state.varying_count; ++varying) {
      arch::PrimitiveBeat beat{.provoking = static_cast<std::uint8_t>(provoking[number])};
      for (std::uint32_t i = 0; i < 4 * static_cast<std::uint32_t>(state.shape); ++i) {
        beat.value[i / 4][i % 4] = std::bit_cast<float>(word_of(number + 1, i / 4, varying, i % 4));
      }
      bench.in.captures.push_back(beat);
    }
  }
  bench.in.state.push_back(state);
  bench.in.captures.push_back(
      {.token = state.shape == Shape::kNone ? Token::kBarrier : Token::kEndOfDraw});
}

/// Stores x of the one varying.
arch::StreamOutState one_word(Shape shape, std::uint32_t size_bytes = kBufferBytes) {
  return {.buffers = {{{start_of(0), size_bytes, progress_of(0), 1}}},
          .capture_count = 1,
          .varying_count = 1,
          .shape = shape};
}

TEST(StreamOut, InterleavesComponentsAcrossALineAndLeavesTheGaps) {
  Bench bench = make_bench();
  add_draw(bench,
           {.captures = {{{0, 1, 1, 3, 0}, {4, 0, 2, 2, 0}}},
            .buffers = {{{start_of(0) + 56, 100, progress_of(0), 5}}},
            .capture_count = 2,
            .varying_count = 2,
            .shape = Shape::kLine},
           {1});
  const auto result = bench.check();
  EXPECT_THAT(words_at(result.memory, start_of(0) + 52, 12),
              ElementsAre(kUntouched, 0x10011, 0x10012, 0x10013, kUntouched, 0x10002, 0x11011,
                          0x11012, 0x11013, kUntouched, 0x11002, kUntouched));
  EXPECT_THAT(words_at(result.memory, progress_of(0), 2), ElementsAre(40, 2));
}

TEST(StreamOut, ATriangleKeepsItsWindingAndItsProvokingVertex) {
  Bench bench = make_bench();
  arch::StreamOutState state = one_word(Shape::kTriangle);
  add_draw(bench, state, {2, 0});
  state.provoking_first = true;
  add_draw(bench, state, {0, 1});
  EXPECT_THAT(words_at(bench.check().memory, start_of(0), 12),
              ElementsAre(0x10000, 0x11000, 0x12000, 0x21000, 0x22000, 0x20000, 0x10000, 0x11000,
                          0x12000, 0x21000, 0x22000, 0x20000));
}

TEST(StreamOut, APrimitiveThatOverflowsOneBufferIsInNone) {
  Bench bench = make_bench();
  arch::StreamOutState state = one_word(Shape::kTriangle);
  state.buffers[3] = {start_of(3), 8 * 4, progress_of(3), 1};
  state.captures[state.capture_count++].buffer = 3;
  add_draw(bench, state, {2, 2, 2});
  const auto result = bench.check();
  EXPECT_EQ(result.out.retirements.at(0).count, 2U);
  EXPECT_EQ(result.counters.overflows, 1U);
  for (const std::uint32_t buffer : {0, 3}) {
    EXPECT_THAT(words_at(result.memory, start_of(buffer) + 20, 2),
                ElementsAre(0x22000, kUntouched));
    EXPECT_THAT(words_at(result.memory, progress_of(buffer), 2), ElementsAre(24, 6));
  }
}

TEST(StreamOut, CarriesOnFromTheProgressInMemory) {
  Bench bench = make_bench();
  bench.memory.store(progress_of(0), std::array{8U, 7U});
  add_draw(bench, one_word(Shape::kPoint, 16), {0, 0, 0});
  const auto result = bench.check();
  EXPECT_THAT(words_at(result.memory, start_of(0) + 4, 4),
              ElementsAre(kUntouched, 0x10000, 0x20000, kUntouched));
  EXPECT_THAT(words_at(result.memory, progress_of(0), 2), ElementsAre(16, 9));
}

TEST(StreamOut, ProgressNearTheEndOfItsRangeDoesNotWrap) {
  Bench bench = make_bench();
  bench.memory.store(progress_of(0), 0xfffffffcU);
  add_draw(bench, one_word(Shape::kPoint), {0});
  EXPECT_TRUE(bench.check().memory == bench.memory);
}

/// Stores word by word, as the specification describes it.
void capture_plainly(arch::Memory& memory, const arch::StreamOutState& state,
                     const Words& provoking) {
  const auto corners = static_cast<std::uint32_t>(state.shape);
  const auto bytes_in = [&](const arch::CaptureBuffer& buffer) {
    return memory.load<std::uint32_t>(buffer.progress_address);
  };
  const auto overflows = [&](const arch::CaptureBuffer& buffer) {
    return buffer.stride_words != 0 &&
           bytes_in(buffer) + 4 * corners * buffer.stride_words > buffer.size_bytes;
  };
  for (std::uint32_t vertex = 0; vertex < corners * provoking.size(); ++vertex) {
    if (vertex % corners == 0 && std::ranges::any_of(state.buffers, overflows)) return;
    const std::uint32_t turn = corners < 3 ? 0 : provoking[vertex / 3] + !state.provoking_first;
    for (const arch::Capture& capture : std::span(state.captures).first(state.capture_count)) {
      const arch::CaptureBuffer& buffer = state.buffers[capture.buffer];
      std::uint32_t address = buffer.address + bytes_in(buffer) + 4 * capture.offset_words;
      for (int c = capture.first_component; c <= capture.last_component; ++c, address += 4) {
        memory.store(address,
                     word_of(vertex / corners + 1, (vertex + turn) % corners, capture.varying, c));
      }
    }
    for (const arch::CaptureBuffer& buffer : state.buffers) {
      if (buffer.stride_words == 0) continue;
      const Words before = words_at(memory, buffer.progress_address, 2);
      memory.store(buffer.progress_address,
                   std::array{before[0] + 4 * buffer.stride_words, before[1] + 1});
    }
  }
}

TEST(StreamOut, RandomTablesStoreEveryWordUnderStalls) {
  std::mt19937 random(1);
  const auto below = [&](std::uint32_t limit) -> std::uint32_t { return random() % limit; };
  Bench bench = make_bench();
  arch::Memory expected = bench.memory;
  for (int draw = 0; draw < 80; ++draw) {
    arch::StreamOutState state{.shape = static_cast<Shape>(1 + below(3)),
                               .provoking_first = below(2) == 0};
    state.varying_count = 1 + below(draw % 5 == 0 ? arch::kMaxVaryings : 3);
    state.capture_count = draw % 20 == 1 ? arch::kMaxCaptures : 1 + below(6);
    const std::span captures = std::span(state.captures).first(state.capture_count);
    for (arch::Capture& capture : captures) {
      capture.varying = below(state.varying_count);
      capture.last_component = below(4);
      capture.first_component = below(capture.last_component + 1);
      capture.buffer = draw % 2 == 0 ? draw / 2 % 4 : below(4);
      arch::CaptureBuffer& buffer = state.buffers[capture.buffer];
      capture.offset_words = buffer.stride_words + (below(6) == 0 ? below(20) : 0);
      buffer.stride_words =
          capture.offset_words + capture.last_component - capture.first_component + 1;
      buffer.address = start_of(capture.buffer) + 12;
      buffer.progress_address = progress_of(capture.buffer);
      buffer.size_bytes = expected.load<std::uint32_t>(buffer.progress_address) + below(3000);
    }
    if (below(2) == 0) std::ranges::reverse(captures);
    Words provoking(below(below(4) == 0 ? 2 : 30));
    for (std::uint32_t& corner : provoking) corner = below(static_cast<std::uint32_t>(state.shape));
    add_draw(bench, state, provoking);
    capture_plainly(expected, state, provoking);
    if (below(9) == 0) add_draw(bench, {}, {});
  }
  for (const unsigned percent : {0, 3, 50}) {
    const auto result = bench.check({.percent = percent, .longest_cycles = percent < 9 ? 200U : 9});
    EXPECT_TRUE(result.memory == expected);
    EXPECT_GT(result.counters.primitives, 300U);
    EXPECT_GT(result.counters.overflows, 30U);
  }
}

}  // namespace
}  // namespace rastrum::test
