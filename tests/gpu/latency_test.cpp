// Latency tolerance of the whole GPU, on a scene that only the texture unit limits.
#include <gtest/gtest.h>

#include "sim/cosim/levels.hpp"
#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {
namespace {

using sim::LevelKind;

/// Draws a 1024×1024 texture at √2 texels a pixel, halfway between its first two levels.
double trilinear_cycles(LevelKind kind, arch::Config config, std::uint32_t latency_cycles) {
  config.dram.model = arch::DramModel::kIdeal;
  config.dram.latency_cycles = latency_cycles;
  const auto level = sim::make_level({kind}, config);
  Scene scene;
  scene.meter.device = level.get();
  scene.resize(724, 724);
  scene.sample({.resource = scene.texture(Format::Rgba8, 1024, 1024, 2),
                .min_filter = api::Filter::Linear,
                .mip_filter = api::MipFilter::Linear});
  scene.gradient();
  scene.run(api::EndFrame{.resource = scene.color});
  EXPECT_GE(level->statistics["texture_cache.read_bytes"],
            16 * (config.texture_cache.size_bytes + config.l2_cache.size_bytes));
  return static_cast<double>(level->statistics["cycles"]);
}

double rate_kept(LevelKind kind, const arch::Config& config) {
  const double kept = trilinear_cycles(kind, config, 0) / trilinear_cycles(kind, config, 100);
  testing::Test::RecordProperty("rate_kept", std::to_string(kept));
  return kept;
}

// The figure is that of Igehy, Eldridge and Proudfoot (1998).
TEST(Latency, TheRtlKeeps97PercentOfItsRateAt100Cycles) {
  EXPECT_GE(rate_kept(LevelKind::kRtl, {}), 0.97);
}

TEST(Latency, AFifoOneDeepLosesMostOfTheRate) {
  arch::Config config;
  config.texture_cache.fifo_depth = 1;
  EXPECT_LT(rate_kept(LevelKind::kTlm, config), 0.5);
}

}  // namespace
}  // namespace rastrum::test
