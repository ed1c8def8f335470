// Gradients, fetches, sizes, comparisons, and the numbers other than UNORM.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/texture/quads.hpp"

namespace rastrum::test {
namespace {

using arch::Compare;
using arch::Format;
using arch::MipFilter;
using arch::Number;
using testing::Each;
using testing::ElementsAre;
using enum arch::TextureTarget;
using enum arch::SampleOperation;

class TextureOperation : public testing::Test, public Scene {
 protected:
  /// Each texel says where it is: column, row, level and slice.
  arch::Sampler labelled(arch::TextureTarget target, std::array<std::uint16_t, 3> size,
                         unsigned levels) {
    const auto label = [](const Element& at) {
      return ElementBits{at.x | at.y << 8 | at.level << 16 | at.face << 24};
    };
    arch::Sampler sampler = paint_slices(target, Format::kR8g8b8a8, size, label, levels);
    sampler.number = Number::kUint;
    return sampler;
  }

  /// Red is the level of detail.
  arch::Sampler levels(arch::TextureTarget target, std::array<std::uint16_t, 3> size) {
    const auto level = [](const Element& at) { return float_bits(at.level); };
    return linear(paint_slices(target, Format::kR32, size, level, 7), MipFilter::kLinear);
  }

  /// Two texels side by side.
  arch::Sampler pair(Format format, std::uint64_t left, std::uint64_t right) {
    return linear(
        paint(format, 2, 1, [=](const Element& at) { return ElementBits{at.x ? right : left}; }));
  }

  Words words(const arch::Sampler& sampler, const arch::SampleQuad& quad) {
    return std::bit_cast<Words>(sample(sampler, quad));
  }
};

TEST_F(TextureOperation, EachLaneHasItsOwnGradients) {
  arch::SampleQuad along_x = quad_of(kGradientX, {});
  along_x.coordinate[0] = {2.0F / 64, -8.0F / 64, 0, 0};
  along_x.coordinate[2] = {0, 0, 0, 4.0F / 8};
  draw(levels(kVolume, {64, 16, 8}),
       {along_x, quad_of(kGradientY, {0, 1.0F / 16}), quad_of(kGradients, {})});
  const Sampled sampled = check();
  EXPECT_THAT(sampled.color(0), Each(0));
  EXPECT_THAT(sampled.color(1), Each(0));
  EXPECT_THAT(std::bit_cast<Color>(sampled.quads[2].value[0]), ElementsAre(1, 3, 0, 2));
  EXPECT_EQ(sampled.counters.requests, 1U);
}

TEST_F(TextureOperation, ACubesGradientFollowsTheQuotientRule) {
  // s = x / z falls by x dz / z² = 1 / 8, which is four texels. Along the direction nothing moves.
  draw(levels(kCube, {64, 64}), {quad_of(kGradientX, {0, 0, 1}), quad_of(kGradientY, {2, 0, 4}),
                                 quad_of(kGradients, {2, 0, 4})});
  EXPECT_EQ(check().color(2)[0], 2);
}

TEST_F(TextureOperation, AFaceOnePixelWideTakesItsLastLevel) {
  // The helper lanes fall on three other faces.
  arch::SampleQuad quad = quad_at(0, 0, 2, -2);
  quad.coordinate[2].fill(1);
  EXPECT_EQ(sample(levels(kCube, {64, 64}), quad)[0], 6);
}

TEST_F(TextureOperation, MissingOperandsAreZeroAndSurplusOnesAreDropped) {
  const arch::Sampler sampler = levels(kFlat, {64, 64, 1});
  std::vector<arch::SampleQuad> quads(16, quad_of(kGradientX, {4.0F / 64}));
  quads.resize(20, quad_of(kGradientX, {1}));
  quads.resize(37, quad_of(kGradients, {}));
  quads.push_back(quad_of(kGradientY, {1}));
  draw(sampler, quads);
  draw(sampler, {quad_of(kGradients, {})});
  const Sampled sampled = check();
  for (int i = 20; i < 36; ++i) EXPECT_EQ(sampled.color(i)[0], 2);
  EXPECT_EQ(sampled.color(36)[0], 0);
  EXPECT_EQ(sampled.color(38)[0], 0);
}

TEST_F(TextureOperation, AFetchIgnoresTheFilterAndTheWraps) {
  const arch::Sampler array = linear(labelled(kArray, {8, 6, 5}, 3));
  const arch::Sampler volume = labelled(kVolume, {8, 6, 5}, 3);
  EXPECT_THAT(words(array, integer_quad(kFetch, {3, 2, 4, 1})), ElementsAre(3, 2, 1, 4));
  arch::SampleQuad moved = integer_quad(kFetch, {-4, 3, 0, 1});
  moved.offset = {7, 0xf, 1};
  EXPECT_THAT(words(volume, moved), ElementsAre(3, 2, 1, 1));
  for (const std::array<std::int32_t, 4>& outside : {std::array{4, 1, 1, 1},
                                                     {1, -1, 1, 1},
                                                     {1, 1, 2, 1},
                                                     {1, 0, 0, 3},
                                                     {1, 1, 1, -1},
                                                     {1 << 24, 1, 1, 0}}) {
    EXPECT_THAT(words(volume, integer_quad(kFetch, outside)), Each(0));
  }
}

TEST_F(TextureOperation, ABufferIsOneRowOfAnyLength) {
  arch::Sampler buffer = paint(Format::kR32, 1, 1, [](const Element&) { return ElementBits{}; });
  memory.grow_to(1 << 19);
  memory.view(4 * 70'003, 1)[0] = 77;
  memory.view(4 * 70'004, 1)[0] = 78;
  buffer.target = kBuffer;
  buffer.number = Number::kUint;
  buffer.level_address[0] = 12;
  buffer.elements = 70'001;
  EXPECT_THAT(words(buffer, integer_quad(kFetch, {70'000})), ElementsAre(77, 0, 0, 1));
  EXPECT_THAT(words(buffer, integer_quad(kFetch, {70'001})), Each(0));
  EXPECT_THAT(words(buffer, integer_quad(kFetch, {-1})), Each(0));
  EXPECT_THAT(words(buffer, integer_quad(kSize, {})), ElementsAre(70'001, 1, 1, 1));
}

TEST_F(TextureOperation, ALoadKeepsEveryBitOfAVectorOfItsUniformBlock) {
  constexpr Words kOddFloats{0x7f800001, 1, 0x80000000, 0xffffffff};
  memory.grow_to(1024);
  memory.store(48 + 16 * 5, kOddFloats);
  memory.store(48 + 16 * 6, kOddFloats);
  arch::TextureState state;
  state.blocks[3] = {.address = 48, .vectors = 6};
  arch::SampleQuad quad = integer_quad(kLoad, {});
  quad.coordinate[0] = std::bit_cast<Color>(Words{5, 6, 0xffffffff, 5});
  quad.sampler = 3;
  draw(state, {quad});
  const Sampled sampled = check();
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_THAT(sampled.quads[0].value[i], ElementsAre(kOddFloats[i], 0, 0, kOddFloats[i]));
  }
  EXPECT_EQ(sampled.counters.texture_cache_read_bytes, 64U);
  EXPECT_THAT(sampled.usage.at(0).read_bytes, Each(0)) << "no texture was read";
}

TEST_F(TextureOperation, OnlyAVolumesDepthHalves) {
  arch::SampleQuad quad = integer_quad(kSize, {});
  quad.coordinate[0] = std::bit_cast<Color>(Words{0, 1, 3, 4});
  draw(labelled(kVolume, {9, 4, 6}, 4), {quad});
  draw(labelled(kArray, {9, 4, 6}, 4), {quad});
  const Sampled sampled = check();
  EXPECT_THAT(sampled.quads[0].value, ElementsAre(Words{9, 4, 1, 0}, Words{4, 2, 1, 0},
                                                  Words{6, 3, 1, 0}, Words{4, 4, 4, 4}));
  EXPECT_THAT(sampled.quads[1].value[2], ElementsAre(6, 6, 6, 0));
}

TEST_F(TextureOperation, ComparisonComesBeforeFiltering) {
  // A quarter of a texel of depth 0.25, and the rest of one of 0.5.
  for (arch::Sampler sampler :
       {pair(Format::kZ16, 0x4000, 0x8000), pair(Format::kZ24s8, 0x11400000, 0x22800000),
        pair(Format::kR32, 0x3e800000, 0x3f000000)}) {
    sampler.compares = true;
    std::vector<float> lit;
    for (int compare = 0; compare < 8; ++compare) {
      sampler.compare = static_cast<Compare>(compare);
      lit.push_back(sample(sampler, quad_of(kDerivatives, {0.625F, 0, 0.25F}))[0]);
    }
    EXPECT_THAT(lit,
                testing::Pointwise(testing::FloatNear(0x1p-24F),
                                   std::array{0.0F, 0.75F, 0.25F, 1.0F, 0.0F, 0.75F, 0.25F, 1.0F}));
  }
}

TEST_F(TextureOperation, OnlyAFixedPointReferenceIsClamped) {
  for (arch::Sampler sampler : {pair(Format::kZ16, 0xffff, 0xffff), pair(Format::kR32, 0, 0)}) {
    sampler.compares = true;
    sampler.compare = Compare::kEqual;
    const bool fixed = sampler.format == Format::kZ16;
    EXPECT_EQ(sample(sampler, quad_of(kDerivatives, {0, 0, fixed ? 2.0F : -2.0F}))[0], fixed);
  }
}

TEST_F(TextureOperation, AnArraysReferenceIsDOrAnOperand) {
  const auto depth = [](const Element& at) { return float_bits(at.face); };
  arch::Sampler sampler = paint_slices(kArray, Format::kR32, {1, 1, 4}, depth);
  sampler.compares = true;
  sampler.compare = Compare::kEqual;
  draw(sampler,
       {quad_of(kDerivatives, {0, 0, 3, 3}), quad_of(kReference, {2}), quad_of(kReference, {2}),
        quad_of(kBias, {0, 0, 2, 1}), quad_of(kGiven, {0, 0, 1, 1})});
  const Sampled sampled = check();
  EXPECT_EQ(sampled.color(0)[0], 1);
  EXPECT_EQ(sampled.color(3)[0], 1);
  EXPECT_EQ(sampled.color(4)[0], 0);
}

TEST_F(TextureOperation, EqualTexelsGiveThemselvesUnderEveryFilter) {
  const auto expect_itself = [&](Format format, std::uint32_t bits, std::uint32_t result) {
    const auto solid = [=](const Element&) { return ElementBits{bits}; };
    arch::Sampler sampler = linear(paint(format, 32, 32, solid, 6), MipFilter::kLinear);
    sampler.max_anisotropy = 16;
    EXPECT_EQ(words(sampler, quad_at(0.31F, 0.77F, 0.6F, 0.047F))[0], result);
    sampler.min_filter = arch::Filter::kCubic;
    EXPECT_EQ(words(sampler, quad_at(0.31F, 0.77F, 0.1F, 0.047F))[0], result);
  };
  // The largest float, a denormal, -0, an infinity and a NaN among them.
  for (const std::uint32_t bits : {0x3dcccccdU, 0x7f7fffffU, 1U, 1U << 31, 0xff800000U, ~0U}) {
    expect_itself(Format::kR32, bits, bits);
  }
  expect_itself(Format::kZ24s8, 0xabcdef, std::bit_cast<std::uint32_t>(0xabcdef / 16777215.0F));
}

TEST_F(TextureOperation, ATexelWithoutWeightLetsNoNanOrInfinityIn) {
  for (const float odd : {NAN, INFINITY}) {
    const auto texel = [=](const Element& at) {
      return float_bits(at.x + at.level + at.face > 0 ? odd : 2.0F + at.y);
    };
    const arch::Sampler sampler =
        linear(paint_slices(kVolume, Format::kR32, {2, 2, 2}, texel, 2), MipFilter::kLinear);
    // Lane 1 makes the quad read both levels, slices and columns.
    arch::SampleQuad quad = quad_of(kGiven, {0.25F, 0.5F, 0.25F, 0});
    for (auto& component : quad.coordinate) component[1] = 0.5F;
    draw(sampler, {quad});
  }
  const Sampled sampled = check();
  EXPECT_EQ(sampled.color(0)[0], 2.5F);
  EXPECT_EQ(sampled.color(1)[0], 2.5F);
  EXPECT_TRUE(std::isnan(sampled.color(0, 1)[0]));
  EXPECT_EQ(sampled.color(1, 1)[0], INFINITY);
}

TEST_F(TextureOperation, SignedNumbersBlendThroughZero) {
  arch::Sampler half = pair(Format::kR16, 0xc400, 0x4800);  // -4 and 8.
  half.number = Number::kFloat;
  EXPECT_THAT(sample(half, quad_at(0.375F, 0)), ElementsAre(-1, 0, 0, 1));
  arch::Sampler snorm = pair(Format::kR8, 0x80, 0x7f);
  snorm.number = Number::kSnorm;
  EXPECT_EQ(sample(snorm, quad_at(0.375F, 0))[0], -0.5F);
}

TEST_F(TextureOperation, IntegersAreNeverFiltered) {
  arch::Sampler sampler = pair(Format::kR32, 0xfffffffb, 7);
  sampler.number = Number::kSint;
  sampler.swizzle[1] = arch::Swizzle::kOne;
  EXPECT_THAT(words(sampler, quad_at(0.49F, 0)), ElementsAre(0xfffffffb, 1, 0, 1));
  EXPECT_THAT(words(linear(labelled(kFlat, {8, 8, 1}, 4), MipFilter::kLinear),
                    quad_of(kGiven, {0.49F, 0.51F, 0, 0.75F})),
              ElementsAre(1, 2, 1, 0));
}

TEST_F(TextureOperation, TheBorderIsClampedToItsFormat) {
  const auto border = [&](Format format, Number number, const auto& color) {
    arch::Sampler sampler = pair(format, 0, 0);
    sampler.number = number;
    sampler.wrap_s = arch::Wrap::kClampToBorder;
    sampler.border = std::bit_cast<Color>(color);
    return std::bit_cast<std::decay_t<decltype(color)>>(sample(sampler, quad_at(-3, 0)));
  };
  const Color wide{-1e6F, 1e6F, 1e6F, -0.5F};
  EXPECT_THAT(border(Format::kR32g32b32a32, Number::kFloat, wide), wide);
  EXPECT_THAT(border(Format::kR16g16b16a16, Number::kFloat, wide),
              ElementsAre(-65504, 65504, 65504, -0.5F));
  EXPECT_THAT(border(Format::kR11g11b10, Number::kFloat, Color{-1, 1e6F, 1e6F, 1}),
              ElementsAre(0, 65024, 64512, 1));
  EXPECT_EQ(border(Format::kR9g9b9e5, Number::kFloat, wide)[1], 65408);
  EXPECT_THAT(border(Format::kR8g8b8a8, Number::kSnorm, wide), ElementsAre(-1, 1, 1, -0.5F));
  EXPECT_THAT(border(Format::kR10g10b10a2, Number::kUint, Words{5, 1024, ~0U, 9}),
              ElementsAre(5, 1023, 1023, 3));
  EXPECT_THAT(border(Format::kR8g8b8a8, Number::kSint, std::array{-5, -129, 128, 9}),
              ElementsAre(-5, -128, 127, 9));
}

}  // namespace
}  // namespace rastrum::test
