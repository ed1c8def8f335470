// Fast clears and expansions, from the driver down.
#include <gmock/gmock.h>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "model/golden/gpu.hpp"
#include "model/tlm/gpu.hpp"
#include "tests/gpu/scene/scene.hpp"

namespace rastrum::test {
namespace {

arch::Config painted_clears() {
  arch::Config config;
  config.depth_cache.fast_clear = config.color_cache.fast_clear = 0;
  return config;
}

template <class Gpu>
struct Rig : Scene {
  explicit Rig(const arch::Config& config = {}) : Scene(config), gpu(config) {
    meter.device = &gpu;
  }

  std::size_t expansions() const {
    return std::ranges::count_if(
        meter.origins, [](const auto& origin) { return origin.starts_with("expansion"); });
  }

  Gpu gpu;
};

constexpr api::Clear kClearAll{.color_targets = 1,
                               .depth = true,
                               .stencil = true,
                               .color_value = {0.3F, -0.6F, 1.7F, 0.5F},
                               .depth_value = 0.7,
                               .stencil_value = 0x5a};

TEST(FastClear, StoresThePaintedBitsInEveryFormat) {
  Rig<golden::Gpu> fast;
  Rig<golden::Gpu> slow(painted_clears());
  for (const Format format : api::wire::EnumValuesFormat()) {
    if (format == Format::Default) continue;
    const bool is_depth = api::info(format).depth;
    if (!is_depth && !driver::hardware_format(format).is_drawable()) continue;
    SCOPED_TRACE(api::wire::EnumNameFormat(format));
    api::Clear clear = kClearAll;
    // The last is cleared fast in any format, and the others where their codes are plain.
    for (const Vec4& color : {clear.color_value, Vec4{1, 0, 1, 1}, Vec4{0, 1, 0, 0.5F},
                              std::bit_cast<Vec4>(std::array{1, 100, 2, 1}), Vec4{}}) {
      clear.color_value = color;
      for (Scene* scene : {&fast, &slow}) {
        scene->resize(9, 5, is_depth ? Format::Rgba8 : format, is_depth ? format : Format::Z24S8);
        scene->run(clear);
      }
      EXPECT_EQ(fast.bytes(fast.color), slow.bytes(slow.color));
      EXPECT_EQ(fast.bytes(fast.depth), slow.bytes(slow.depth));
    }
    EXPECT_EQ(fast.expansions(), 2U);
    EXPECT_EQ(slow.expansions(), 0U);
  }
}

TEST(FastClear, OfDepthAloneKeepsTheStencil) {
  Rig<golden::Gpu> rig;
  rig.resize(2, 1);
  rig.run(kClearAll);
  rig.words(rig.depth);
  rig.run(api::Clear{.depth = true});
  EXPECT_EQ(rig.words(rig.depth), (Words{0x5affffff, 0x5affffff}));
  EXPECT_EQ(rig.expansions(), 1U);

  rig.run(api::Clear{.stencil = true, .stencil_value = 3});
  rig.run(api::Clear{.depth = true, .depth_value = 0});
  EXPECT_EQ(rig.words(rig.depth), (Words{0x03000000, 0x03000000}));

  rig.run(kClearAll);
  rig.words(rig.depth);
  rig.upload(rig.depth, Words{0x01000000, 0x02000000});
  rig.run(api::Clear{.depth = true});
  EXPECT_EQ(rig.words(rig.depth), (Words{0x01ffffff, 0x02ffffff}));
}

TEST(FastClear, ASurfaceIsExpandedBeforeItIsSampled) {
  Rig<golden::Gpu> rig;
  rig.run(api::Clear{.color_targets = 1, .color_value = kGreen});
  const std::uint32_t cleared = rig.color;
  rig.resize(2, 1);
  rig.sample({.resource = cleared});
  rig.gradient();
  EXPECT_EQ(rig.picture(), "GG");
  EXPECT_THAT(rig.meter.origins, testing::ElementsAre("clear 0", "expansion 0", "draw 0"));
}

TEST(FastClear, ANinthSurfaceEndsTheRegionsOfTheFirstEight) {
  Rig<golden::Gpu> rig;
  for (int i = 0; i < 9; ++i) {
    rig.resize(2, 1);
    rig.run(api::Clear{.color_targets = 1, .color_value = kBlue});
  }
  EXPECT_EQ(rig.picture(), "BB");
  EXPECT_EQ(rig.expansions(), 9U);
  EXPECT_EQ(rig.meter.origins.at(16), "clear 8");
}

TEST(FastClear, OnlyAFramesLastDepthExpansionIsReadout) {
  constexpr std::uint64_t kSurfaceBytes = 64ULL * 64 * 4;
  Rig<timed::Gpu> rig;
  rig.resize(64, 64);
  rig.run(kClearAll);
  rig.run(api::EndFrame{.resource = rig.color});
  EXPECT_EQ(rig.gpu.statistics.at("dram.write_bytes"), kSurfaceBytes);
  EXPECT_EQ(rig.gpu.statistics.at("readout.write_bytes"), kSurfaceBytes);
  EXPECT_GT(rig.gpu.statistics.at("readout.cycles"), 2 * kSurfaceBytes / 64);

  rig.gpu.statistics.clear();
  rig.run(kClearAll);
  rig.picture();
  EXPECT_EQ(rig.gpu.statistics.at("dram.write_bytes"), 2 * kSurfaceBytes);
  EXPECT_EQ(rig.gpu.statistics.at("readout.cycles"), 0U);
}

}  // namespace
}  // namespace rastrum::test
