// Blocks and elements worked out from the Khronos Data Format Specification, in golden and RTL.
#include "tests/format/decoders.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "model/arch/surface.hpp"

namespace rastrum::test {
namespace {

using arch::Format;
using arch::Number;
using enum arch::Format;
using enum arch::Number;
using Row = std::array<std::uint32_t, 4>;
using Color = std::array<float, 4>;

Words halves(std::uint64_t low, std::uint64_t high = 0) {
  return std::bit_cast<Words>(std::array{low, high});
}

Texels decompressed(Encoding encoding, const Words& block) {
  const Job job = whole_block(encoding, block);
  EXPECT_EQ(rtl_decompress({&job, 1})[0], golden_decompress(job));
  return golden_decompress(job);
}

/// The first word of the first four texels.
Row first_row(Encoding encoding, const Words& block) {
  const Texels texels = decompressed(encoding, block);
  return {texels[0][0], texels[1][0], texels[2][0], texels[3][0]};
}

constexpr std::uint64_t kBlackWhiteAndEachCode = 0xe4'ffff'0000;

TEST(Bc, Bc1WithRisingEndsHasAMidpointAndBlack) {
  const Words block = halves(kBlackWhiteAndEachCode);
  EXPECT_EQ(first_row({kBc1Rgba}, block), (Row{0xff000000, 0xffffffff, 0xff7f7f7f, 0}));
  EXPECT_EQ(first_row({kBc1Rgb}, block), (Row{0xff000000, 0xffffffff, 0xff7f7f7f, 0xff000000}));
  EXPECT_EQ(first_row({kBc1Rgba}, halves(0xe4'ffff'ffff))[3], 0);
}

TEST(Bc, Bc2AndBc3AlwaysHaveFourColors) {
  for (const Format format : {kBc2, kBc3}) {
    EXPECT_EQ(first_row({format}, halves(0, kBlackWhiteAndEachCode)),
              (Row{0, 0xffffff, 0x555555, 0xaaaaaa}));
  }
}

constexpr std::uint64_t kRampCodes = 07621 << 16;

TEST(Bc, Bc3AlphaHasTwoRamps) {
  EXPECT_EQ(first_row({kBc3}, halves(kRampCodes | 70 << 8 | 140)),
            (Row{70U << 24, 130U << 24, 90U << 24, 80U << 24}));
  EXPECT_EQ(first_row({kBc3}, halves(kRampCodes | 140 << 8 | 70)),
            (Row{140U << 24, 84U << 24, 0, 255U << 24}));
}

TEST(Bc, Bc4IsItsExactValueRoundedTo16Bits) {
  // 6/7, 2/7 and 1/7 of 65535, and 3/5 of -32767, since -128 counts as -127.
  EXPECT_EQ(first_row({kBc4}, halves(kRampCodes | 255)), (Row{0, 56173, 18724, 9362}));
  EXPECT_EQ(first_row({kBc4, kSnorm}, halves(kRampCodes | 0x7f80)),
            (Row{32767, 0x10000 - 19660, 0x10000 - 32767, 32767}));
}

TEST(Bc, ReservedModesAreBlack) {
  const Words ones{0xffffff13, ~0U, ~0U, ~0U};
  for (const Number number : {kFloat, kUnsignedFloat}) {
    EXPECT_EQ(decompressed({kBc6h, number}, ones)[5], (Words{0, 0x3c000000, 0, 0}));
  }
  EXPECT_EQ(first_row({kBc7}, {0xffffff00, ~0U, ~0U, ~0U}), Row{});
}

TEST(Bc, Bc6hReachesTheLargestHalves) {
  // Mode 3, with a first end of (0x3ff, 0x1ff, 0x200).
  const Words block = halves(3 | 0x3ff << 5 | 0x1ff << 15 | 0x200ULL << 25);
  EXPECT_EQ(decompressed({kBc6h, kUnsignedFloat}, block)[0], (Words{0x3df07bff, 0x3c003e0f}));
  EXPECT_EQ(decompressed({kBc6h, kFloat}, block)[0], (Words{0x7bff805d, 0x3c00fbff}));
}

/// ETC2 is written as one big-endian number. The first row takes the indices 0 to 3.
Words etc(std::uint32_t colors) { return {__builtin_bswap32(colors), 0x10100011, 0, 0}; }

TEST(Etc, IndividualModeAddsItsModifiersAndSaturates) {
  // Reds of 0x88 and 0xff, with tables 0 and 7.
  EXPECT_EQ(first_row({kEtc1}, etc(0x8f00001c)),
            (Row{0xff02028a, 0xff080890, 0xff0000d0, 0xff000048}));
}

// In each byte, 0xfb is 31 + 3 and 0x04 is 0 - 4: both overflow.
constexpr std::uint32_t kAllOverflow = 0xfb0404'12;
constexpr std::uint32_t kGreenAndBlueOverflow = 0x800404'12;
constexpr std::uint32_t kBlueOverflows = 0x000004'7f;
constexpr std::uint32_t kOpaque = 2;

TEST(Etc, OverflowOfRedGreenOrBlueChoosesTThenHThenPlanar) {
  // Colours f04 and 041, 3 apart.
  EXPECT_EQ(first_row({kEtc1}, etc(kAllOverflow)),
            (Row{0xff4400ff, 0xff144703, 0xff114400, 0xff0e4100}));
  // Colours 000 and 082, 3 apart.
  EXPECT_EQ(first_row({kEtc1}, etc(kGreenAndBlueOverflow)),
            (Row{0xff030303, 0xff000000, 0xff258b03, 0xff1f8500}));
  // From black towards (255, 16, 130).
  EXPECT_EQ(first_row({kEtc1}, etc(kBlueOverflows)),
            (Row{0xff000000, 0xff210440, 0xff410880, 0xff620cbf}));
}

TEST(Etc, PunchThroughMakesIndex2TransparentBlackExceptInPlanarBlocks) {
  // A grey of 0x84; the small modifiers become zero.
  EXPECT_EQ(first_row({kEtc2Rgba1}, etc(0x808080'00)),
            (Row{0xff848484, 0xff8c8c8c, 0, 0xff7c7c7c}));
  for (const std::uint32_t colors : {kAllOverflow, kGreenAndBlueOverflow, kBlueOverflows}) {
    Row expected = first_row({kEtc1}, etc(colors));
    EXPECT_EQ(first_row({kEtc2Rgba1}, etc(colors)), expected);
    if (colors != kBlueOverflows) expected[2] = 0;
    EXPECT_EQ(first_row({kEtc2Rgba1}, etc(colors & ~kOpaque)), expected);
  }
}

TEST(Etc, EacWithAMultiplierOfZeroStillMovesElevenBitChannels) {
  // A base of 0x80, and index 0 of table 0: -3.
  EXPECT_EQ(first_row({kEacR11}, {0x0080})[0], 1025 << 5 | 1025 >> 6);
  EXPECT_EQ(first_row({kEacR11, kSnorm}, {0x0080})[0], 0x10000 - (1019 << 5 | 1019 >> 5));
  EXPECT_EQ(first_row({kEtc2Rgba}, {0x0080})[0] >> 24, 0x80);
  EXPECT_EQ(first_row({kEtc2Rgba}, {0x2080})[0] >> 24, 0x80 - 6);
}

Words unpacked(Encoding encoding, const Words& element) {
  const Job job = whole_block(encoding, element);
  EXPECT_EQ(rtl_unpack({&job, 1})[0], golden_unpack(job));
  return golden_unpack(job)[0];
}

Color color_of(Encoding encoding, const Words& element) {
  return as_color(encoding, unpacked(encoding, element));
}

TEST(Unpack, MissingChannelsAreZeroAndAlphaIsOne) {
  EXPECT_EQ(color_of({kNone}, {1}), (Color{0, 0, 0, 1}));
  EXPECT_EQ(color_of({kZ24s8}, {0x55ffffff}), (Color{1, 0, 0, 1}));
  EXPECT_EQ(color_of({kR8, kSnorm}, {0x1280}), (Color{-1, 0, 0, 1}));
  EXPECT_EQ(unpacked({kR16, kSint}, {0x1234fffe}), (Words{0xfffffffe, 0, 0, 1}));
  EXPECT_EQ(unpacked({kR32g32, kUint}, {~0U, 2, 3, 4}), (Words{~0U, 2, 0, 1}));
  for (const Format format : {kBc4, kEacR11}) {
    const Words element = decompressed({format, kSnorm}, {0x00007f7f, 0, 0x7f7f, 0})[0];
    EXPECT_THAT(color_of({format, kSnorm}, element),
                testing::ElementsAre(testing::Gt(0.5), 0, 0, 1));
  }
}

TEST(Unpack, SmallFloatsKeepTheirDenormalsAndInfinities) {
  EXPECT_EQ(color_of({kR16g16b16a16, kFloat}, {0x83ff0001, 0x7bfffc00}),
            (Color{0x1p-24F, -0x3ffp-24F, -INFINITY, 65504}));
  EXPECT_EQ(color_of({kR11g11b10, kFloat}, {1U | 0x7c0 << 11 | 0x3dfU << 22}),
            (Color{0x1p-20F, INFINITY, 64512, 1}));
  EXPECT_EQ(color_of({kR9g9b9e5, kFloat}, {511U | 1 << 9 | 31U << 27}), (Color{65408, 128, 0, 1}));
  EXPECT_EQ(unpacked({kR16, kFloat}, {0xfc01})[0], 0x7fc00000);
}

TEST(Unpack, SrgbSparesAlpha) {
  const Color color = color_of({kB8g8r8a8, kUnorm, true}, {0x80'0a'80'ff});
  EXPECT_NEAR(color[0], 0.0030353, 1e-5);
  EXPECT_NEAR(color[1], 0.2158605, 1e-5);
  EXPECT_EQ(color[2], 1);
  EXPECT_EQ(color[3], 128 / 255.0F);
}

void expect_equal(std::span<const Job> jobs, const auto& golden, const auto& rtl) {
  const std::vector<Texels> results = rtl(jobs);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto [format, number, srgb] = jobs[i].encoding;
    ASSERT_EQ(results[i], golden(jobs[i])) << arch::kNames<Format>[static_cast<int>(format)] << ' '
                                           << arch::kNames<Number>[static_cast<int>(number)] << ' '
                                           << testing::PrintToString(jobs[i].words);
  }
}

/// All sixteen texels of each block.
void compare_random_blocks(int thousands) {
  std::mt19937_64 random(1);
  std::vector<Job> jobs(1000);
  for (const Encoding encoding : compressed_encodings()) {
    for (int i = 0; i < thousands && !testing::Test::HasFailure(); ++i) {
      for (Job& job : jobs) job = whole_block(encoding, random_block(encoding.format, random));
      expect_equal(jobs, golden_decompress, rtl_decompress);
    }
  }
}

TEST(Decoders, RtlEqualsGoldenOnRandomBlocks) { compare_random_blocks(8); }
TEST(FullDecoders, RtlEqualsGoldenOnAMillionBlocksOfEachFormat) { compare_random_blocks(1000); }

TEST(Decoders, RtlEqualsGoldenWhenEveryCycleHasItsOwnFormatAndEveryTexelItsOwnBlock) {
  std::mt19937_64 random(2);
  std::vector<Job> jobs(30000);
  for (Job& job : jobs) {
    job.encoding = {static_cast<Format>(random() % arch::kNames<Format>.size()),
                    static_cast<Number>(random() % arch::kNames<Number>.size()), random() % 2 == 0};
    for (Words& words : job.words) words = random_block(job.encoding.format, random);
  }
  expect_equal(jobs, golden_decompress, rtl_decompress);
  expect_equal(jobs, golden_unpack, rtl_unpack);
}

}  // namespace
}  // namespace rastrum::test
