// What the tests pass and store, against the OpenGL specification.
#include <cmath>

#include "tests/depth/depth_bench.hpp"

namespace rastrum::test {
namespace {

using arch::Compare;
using arch::Format;
using arch::StencilOp;
using Coverages = std::vector<std::uint32_t>;
using DepthValues = DepthBench;

TEST_F(DepthValues, EachCompareKeepsItsSideInBothTests) {
  // The three quads of each draw are less than, equal to and greater than what they meet.
  state.late = true;
  const arch::DepthStencilState off = state;
  Coverages expected;
  for (unsigned test = 0; test < 16; ++test) {
    state = off;
    state.stencil_front.value = 0xf2;
    state.stencil_front.read_mask = 0x0f;
    (test < 8 ? state.depth_compare : state.stencil_front.compare) = static_cast<Compare>(test % 8);
    for (unsigned side = 0; side < 3; ++side) {
      preset(2 * side, 2 * test, (0x33 - side) << 24 | 0x800000);
      add_flat({.x = 2 * side, .y = 2 * test, .depth = 0.25F * static_cast<float>(side + 1)});
      expected.push_back((test >> side & 1) * 0xf);
    }
    end_draw();
  }
  const auto result = finish();
  EXPECT_EQ(coverages(result.out.verdicts), expected);
  EXPECT_EQ(coverages(result.out.survivors), Coverages(48, 0xf));
  EXPECT_EQ(result.counters.late_quads, 48U);
}

TEST_F(DepthValues, StencilOperationsSaturateOrWrapInBothFormats) {
  const std::array<std::uint64_t, 3> before{0, 0x51, 0xff};
  const std::array<std::uint64_t, 24> after{0,    0x51, 0xff, 0,    0,    0,    7,    7,
                                            7,    1,    0x52, 0xff, 0,    0x50, 0xfe, 1,
                                            0x52, 0,    0xff, 0x50, 0xfe, 0xff, 0xae, 0};
  const std::array targets{state.target, target_in(1, Format::kR32g32)};
  for (unsigned i = 0; i < 48; ++i) {
    state.target = targets[i / 24];
    state.stencil_front = {.value = 7,
                           .write_mask = 0xff,
                           .compare = Compare::kAlways,
                           .on_pass = static_cast<StencilOp>(i / 3 % 8)};
    preset(i % 24 * 2, 0, before[i % 3] << (i < 24 ? 24 : 32) | 0x123456);
    add_flat({.x = i % 24 * 2});
    end_draw();
  }
  const auto result = finish();
  for (unsigned i = 0; i < 24; ++i) {
    EXPECT_EQ(element(result, targets[0], 2 * i, 0), after[i] << 24 | 0x123456) << i;
    EXPECT_EQ(element(result, targets[1], 2 * i + 1, 1), after[i] << 32 | 0x123456) << i;
  }
}

TEST_F(DepthValues, EachFacingAndOutcomeHasItsOwnStencilOperation) {
  state.depth_compare = Compare::kLess;
  state.depth_write = true;
  state.stencil_front = {.value = 5,
                         .read_mask = 0xff,
                         .write_mask = 0xff,
                         .compare = Compare::kEqual,
                         .on_fail = StencilOp::kInvert,
                         .on_depth_fail = StencilOp::kDecrement,
                         .on_pass = StencilOp::kIncrement};
  state.stencil_back = {0xaa, 0, 0x0f, Compare::kAlways, {}, {}, StencilOp::kReplace};
  const std::array<std::uint32_t, 4> before{0x04ffffff, 0x05000001, 0x05ffffff, 0x55ffffff};
  const std::array<std::uint32_t, 4> after{0xfbffffff, 0x04000001, 0x06800000, 0x5a800000};
  for (unsigned i = 0; i < 4; ++i) {
    preset(2 * i, 0, before[i]);
    add_flat({.x = 2 * i, .front = i < 3});
  }
  const auto result = finish();
  for (unsigned i = 0; i < 4; ++i)
    EXPECT_EQ(element(result, state.target, 2 * i, 0), after[i]) << i;
}

TEST_F(DepthValues, EachFormatClampsAndDoesNotOverflow) {
  state.depth_write = true;
  const std::array targets{state.target, target_in(1, Format::kZ16), target_in(2, Format::kR32),
                           target_in(3, Format::kR32g32)};
  const std::array<float, 4> depths{7, -3, NAN, 0.25F};
  for (const arch::Target& target : targets) {
    state.target = target;
    for (unsigned i = 0; i < 4; ++i) {
      preset(2 * i, 0, 0x55'42001234);
      add_flat({.x = 2 * i, .depth = depths[i]});
    }
    end_draw();
  }
  const auto result = finish();
  const std::array<std::array<std::uint64_t, 4>, 4> expected{
      {{0x42ffffff, 0x42000000, 0x42000000, 0x42400000},
       {0xffff, 0, 0, 0x4000},
       {0x3f800000, 0, 0, 0x3e800000},
       {0x55'3f800000, 0x55'00000000, 0x55'00000000, 0x55'3e800000}}};
  for (unsigned i = 0; i < 16; ++i) {
    EXPECT_EQ(element(result, targets[i / 4], i % 4 * 2, 1), expected[i / 4][i % 4]) << i;
  }
}

TEST_F(DepthValues, FloatsCompareToTheLastBitAndMinusZeroIsZero) {
  state.target = target_in(0, Format::kR32);
  state.depth_compare = Compare::kEqual;
  state.late = true;
  preset(0, 0, std::bit_cast<std::uint32_t>(1e-20F));
  preset(2, 0, 0x80000000);
  add_flat({.depth = 1e-20F});
  add_flat({.depth = std::nextafter(1e-20F, 1.0F)});
  add_flat({.x = 2, .depth = 0});
  EXPECT_EQ(coverages(finish().out.verdicts), (Coverages{0xf, 0, 0xf}));
}

TEST_F(DepthValues, EachSampleHasItsOwnClampedDepthInItsLayersPlane) {
  state.target = target_in(0, Format::kR32);
  state.samples = {.x = {6, 14, 2, 10}, .y = {2, 6, 10, 14}, .count_log2 = 2};
  state.depth_compare = Compare::kGreater;
  state.depth_write = true;
  state.depth_min = 0.375F;
  preset(4, 2, std::bit_cast<std::uint32_t>(0.75F), 9);
  arch::RasterQuad quad = raster_quad({.x = 4, .y = 2, .coverage = 0x1ff3, .layer = 2});
  quad.depth_per_x = 0.5F;
  quad.depth_per_y = 0.25F;
  add(quad);
  const auto result = finish();
  // 1/2 + (x - 8)/32 + (y - 8)/64 is 11/32, 21/32, 11/32 and 21/32; the second fails against 3/4.
  const std::array expected{0.375F, 0.75F, 0.375F, 0.65625F};
  for (unsigned sample = 0; sample < 4; ++sample) {
    EXPECT_EQ(element(result, state.target, 4, 2, 8 + sample),
              std::bit_cast<std::uint32_t>(expected[sample]));
  }
  EXPECT_EQ(element(result, state.target, 5, 2, 11), 0U);
  EXPECT_EQ(coverages(result.out.survivors), Coverages{0x1f03});
}

TEST_F(DepthValues, AnEarlyQuadThatFailsIsDroppedUnlessItEndsItsPrimitive) {
  state.depth_compare = Compare::kLess;
  state.depth_write = true;
  preset_all(0xffffff);
  add_flat({.coverage = 0x3});
  add_flat({.depth = 0.75F});
  add_flat({.depth = 0.875F});
  add_flat({.depth = 0.875F, .last = true});
  add({.last = true});
  const auto result = finish();
  EXPECT_EQ(coverages(result.out.survivors), (Coverages{0x3, 0xc, 0, 0}));
  EXPECT_TRUE(arch::same_bits(result.out.survivors[2], arch::RasterQuad{.last = true}));
  EXPECT_EQ(result.counters.early_quads, 4U);
  EXPECT_EQ(result.counters.early_culled, 2U);
}

TEST_F(DepthValues, AnEarlyDrawSeesWhatASlowLateDrawWrote) {
  state.depth_compare = Compare::kLess;
  state.depth_write = state.late = true;
  preset_all(0xffffff);
  add_square(8, {.depth = 0.25F});
  end_draw();
  state.late = false;
  add_square(8, {.depth = 0.5F});
  EXPECT_EQ(finish({.percent = 50, .longest_cycles = 200}).counters.early_culled, 16U);
}

}  // namespace
}  // namespace rastrum::test
