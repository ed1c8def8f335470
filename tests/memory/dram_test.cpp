#include "model/tlm/memory/dram.hpp"

#include <gtest/gtest.h>

namespace rastrum::timed {
namespace {

constexpr std::uint32_t kRowBytes = 2048;
/// Row 17 is 1 exclusive-or 1: bank 0, like row 0.
constexpr std::uint32_t kOtherRowOfBank0 = 17 * kRowBytes;

/// In cycles: 100 fixed, 10 to activate, 20 to precharge, 5 to access, and 4 for a line.
arch::Config round_config() {
  arch::Config config;
  config.gpu.clock_mhz = 500;
  config.dram.latency_cycles = 100;
  config.dram.activate_ns = 20;
  config.dram.precharge_ns = 40;
  config.dram.access_ns = 10;
  config.dram.bandwidth_mb_per_s = 8000;
  config.dram.write_queue_lines = 0;
  return config;
}

TEST(Dram, AClosedRowIsActivatedAndThenStaysOpen) {
  Dram dram(round_config());
  EXPECT_EQ(dram.access(0, 0, false), 10U + 5 + 4 + 100);
  EXPECT_EQ(dram.access(1000, kRowBytes - 64, true), 1000U + 5 + 4 + 100);
  EXPECT_EQ(dram.statistics(),
            (arch::Statistics{
                {"dram.activations", 1}, {"dram.read_bytes", 64}, {"dram.write_bytes", 64}}));
}

TEST(Dram, AConflictPrechargesFirst) {
  Dram dram(round_config());
  dram.access(0, 0, false);
  EXPECT_EQ(dram.access(1000, kOtherRowOfBank0, false), 1000U + 20 + 10 + 5 + 4 + 100);
}

TEST(Dram, AConflictWaitsForTheOpenRowsLastBurst) {
  Dram dram(round_config());
  dram.access(0, 0, false);
  // The read is issued in cycle 10, and the precharge one burst later.
  EXPECT_EQ(dram.access(1, kOtherRowOfBank0, false), 14U + 20 + 10 + 5 + 4 + 100);
}

TEST(Dram, BanksOpenTheirRowsAtTheSameTime) {
  Dram dram(round_config());
  for (std::uint32_t bank = 0; bank < 16; ++bank) {
    EXPECT_EQ(dram.access(bank, bank * kRowBytes, false), 119 + 4 * bank);
  }
}

TEST(Dram, AStreamRunsAtTheBandwidthToAFractionOfACycle) {
  arch::Config config = round_config();
  config.dram.bandwidth_mb_per_s = 25600;  // A line in 2.5 ns, or 1.25 cycles.
  Dram dram(config);
  Cycle ready = 0;
  for (std::uint32_t line = 0; line < 400; ++line) ready = dram.access(line, 64 * line, false);
  EXPECT_EQ(ready, 10U + 5 + 500 + 100);
}

Dram with_a_queue_of_four() {
  arch::Config config = round_config();
  config.dram.write_queue_lines = 4;
  return Dram(config);
}

TEST(Dram, AQueuedWriteIsAcknowledgedAtOnceAndDelaysNoRead) {
  Dram dram = with_a_queue_of_four();
  EXPECT_EQ(dram.access(0, kOtherRowOfBank0, true), 101U);
  EXPECT_EQ(dram.access(1, 0, false), 1U + 10 + 5 + 4 + 100);
  EXPECT_EQ(dram.statistics().at("dram.activations"), 2U);
}

TEST(Dram, AFullQueueDrainsRowByRowAndHoldsBackWhatFollows) {
  Dram dram = with_a_queue_of_four();
  for (Cycle now = 0; now < 4; ++now) {
    EXPECT_EQ(dram.access(now, now % 2 * kOtherRowOfBank0, true), now + 101);
  }
  EXPECT_EQ(dram.statistics().at("dram.activations"), 2U);
  // From cycle 3, row 0's lines are out at 3 + 10 + 5 + 4 = 22, and 26. The precharge starts at 21,
  // so the other row's are out at 21 + 20 + 10 + 5 + 4 = 60, and 64.
  for (const Cycle place : {22, 26, 60}) EXPECT_EQ(dram.access(4, 0, true), place + 101);
  EXPECT_EQ(dram.access(5, kRowBytes, false), 64U + 4 + 100);
}

TEST(Dram, AFasterClockCountsMoreCyclesForTheSameDevice) {
  arch::Config config = round_config();
  config.gpu.clock_mhz = 1000;
  EXPECT_EQ(Dram(config).access(0, 0, false), 2U * (10 + 5 + 4) + 100);
}

TEST(Dram, TheIdealOneHasOnlyTheFixedLatency) {
  arch::Config config = round_config();
  config.dram.model = arch::DramModel::kIdeal;
  Dram dram(config);
  EXPECT_EQ(dram.access(7, 0, false), 108U);
  EXPECT_EQ(dram.access(7, kOtherRowOfBank0, true), 108U);
}

}  // namespace
}  // namespace rastrum::timed
