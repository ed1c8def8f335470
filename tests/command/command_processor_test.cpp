#include "model/tlm/command/command_processor.hpp"

#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

using arch::PacketOpcode;
using Bench = UnitBench<golden::CommandProcessor, timed::CommandProcessor>;

std::uint32_t header(PacketOpcode opcode, std::uint32_t first_word = 0, std::uint32_t count = 0) {
  return static_cast<std::uint32_t>(opcode) | first_word << 2 | count << 17;
}

Bench bench_for(const std::vector<std::uint32_t>& words) {
  Bench bench;
  bench.memory.grow_to(4 * words.size() + 128);
  for (std::size_t i = 0; i < words.size(); ++i) bench.memory.store(64 + 4 * i, words[i]);
  bench.in.streams = {{64, static_cast<std::uint32_t>(words.size())}};
  bench.serve<arch::IndexFetchState, arch::Retirement>(
      "index_fetch", "retirements", [](const arch::IndexFetchState& state) {
        return arch::Retirement{state.barrier ? arch::Token::kBarrier : arch::Token::kEndOfDraw};
      });
  return bench;
}

TEST(CommandProcessor, EachDrawSeesTheRegistersAsTheyStoodAndABarrierSeesZero) {
  const auto result =
      bench_for({header(PacketOpcode::kDraw), header(PacketOpcode::kSetRegisters, 1, 2), 0xaa, 0xbb,
                 header(PacketOpcode::kDraw), header(PacketOpcode::kBarrier),
                 header(PacketOpcode::kDraw)})
          .check();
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
  const arch::Packed<arch::Registers> packed = arch::pack(registers);
  std::vector<std::uint32_t> words{header(PacketOpcode::kSetRegisters, 0, packed.size())};
  words.insert(words.end(), packed.begin(), packed.end());
  words.push_back(header(PacketOpcode::kDraw));
  const auto result = bench_for(words).check();
  EXPECT_EQ(result.out.vertex_texture.at(0).samplers[1].level_address[0], 0xccU);
  EXPECT_EQ(result.out.texture.at(0).samplers[1].level_address[0], 0U);
}

TEST(CommandProcessor, NothingPassesABarrierUntilItRetires) {
  const auto result = bench_for({header(PacketOpcode::kBarrier), header(PacketOpcode::kDraw)})
                          .check({.latency_cycles = 500});
  EXPECT_GT(result.out.rop.cycles[1], result.out.rop.cycles[0] + 500);
}

TEST(CommandProcessor, LevelsAgreeOnRandomPacketsUnderStalls) {
  constexpr std::uint32_t kWords = arch::kWords<arch::Registers>;
  std::mt19937 random(3);
  std::vector<std::uint32_t> words;
  for (int packet = 0; packet < 600; ++packet) {
    const std::uint32_t count = random() % 20;
    words.push_back(header(PacketOpcode::kSetRegisters, random() % kWords, count));
    // The index fetch's own barrier bit must stay clear, or a draw would retire as a barrier.
    const std::uint32_t first = words.back() >> 2 & 0x7fff;
    const auto barrier_bit = arch::pack(arch::Registers{.index_fetch = {.barrier = true}});
    for (std::uint32_t i = first; i < first + count; ++i) {
      words.push_back(random() & ~(i < kWords ? barrier_bit[i] : 0));
    }
    for (int draws = random() % 3; draws > 0; --draws) words.push_back(header(PacketOpcode::kDraw));
    if (random() % 40 == 0) words.push_back(header(PacketOpcode::kBarrier));
  }
  for (const unsigned percent : {0, 60}) bench_for(words).check({.percent = percent});
}

}  // namespace
}  // namespace rastrum::test
