// Wraps, filters, levels of detail and cubes, against the OpenGL specification.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Filter;
using arch::Format;
using arch::MipFilter;
using arch::SampleOperation;
using arch::Wrap;
using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

/// Each texel says where it is: column, row, level and face.
class Sampling : public testing::Test, public Scene {
 protected:
  arch::Sampler labelled(int width, int height, unsigned levels = 1, bool cube = false) {
    const auto label = [](const Element& at) {
      return ElementBits{at.x % 256 | at.y % 256 << 8 | at.level << 16 | at.face << 24};
    };
    return paint(Format::kR8g8b8a8, width, height, label, levels, cube);
  }

  Color label(const arch::Sampler& sampler, const arch::SampleQuad& quad) {
    Color color = sample(sampler, quad);
    for (float& channel : color) channel = std::round(channel * 255 * 256) / 256;
    return color;
  }

  std::vector<float> columns(arch::Sampler sampler, Wrap wrap, const std::vector<float>& places) {
    sampler.wrap_s = wrap;
    sampler.border = {100 / 255.0F};
    std::vector<float> found;
    found.reserve(places.size());
    for (const float s : places) found.push_back(label(sampler, quad_at(s, 0.5F))[0]);
    return found;
  }

  /// Of a texture 64 texels wide, with `texels` between pixels.
  float level(const arch::Sampler& sampler, float texels, SampleOperation source = {},
              float lod = 0) {
    arch::SampleQuad quad = quad_at(0.3F, 0.3F, texels / 64);
    quad.operation = source;
    quad.coordinate[3].fill(lod);
    return label(sampler, quad)[2];
  }
};

TEST_F(Sampling, NearestWrapsInEveryMode) {
  const arch::Sampler sampler = labelled(5, 1);
  const std::vector<float> places = {-0.3F, 0.5F, 1.1F, 1002.7F};
  EXPECT_THAT(columns(sampler, Wrap::kRepeat, places), ElementsAre(3, 2, 0, 3));
  EXPECT_THAT(columns(sampler, Wrap::kMirroredRepeat, places), ElementsAre(1, 2, 4, 3));
  EXPECT_THAT(columns(sampler, Wrap::kClampToEdge, places), ElementsAre(0, 2, 4, 4));
  EXPECT_THAT(columns(sampler, Wrap::kClamp, places), ElementsAre(0, 2, 4, 4));
  EXPECT_THAT(columns(sampler, Wrap::kClampToBorder, places), ElementsAre(100, 2, 100, 100));
}

TEST_F(Sampling, LinearWrapsInEveryMode) {
  const arch::Sampler sampler = linear(labelled(4, 1));
  const std::vector<float> places = {-0.25F, 0, 0.4375F, 1, 1.0625F};
  EXPECT_THAT(columns(sampler, Wrap::kRepeat, places), ElementsAre(2.5, 1.5, 1.25, 1.5, 0.75));
  EXPECT_THAT(columns(sampler, Wrap::kMirroredRepeat, places), ElementsAre(0.5, 0, 1.25, 3, 3));
  EXPECT_THAT(columns(sampler, Wrap::kClampToEdge, places), ElementsAre(0, 0, 1.25, 3, 3));
  EXPECT_THAT(columns(sampler, Wrap::kClamp, places), ElementsAre(50, 50, 1.25, 51.5, 51.5));
  EXPECT_THAT(columns(sampler, Wrap::kClampToBorder, places),
              ElementsAre(100, 50, 1.25, 51.5, 75.75));
}

TEST_F(Sampling, NanInfiniteAndHugeCoordinatesAreDefined) {
  const arch::Sampler sampler = labelled(5, 1);
  const std::vector<float> places = {NAN, INFINITY, -INFINITY, 1e30F};
  EXPECT_THAT(columns(sampler, Wrap::kRepeat, places), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(columns(sampler, Wrap::kClampToEdge, places), ElementsAre(0, 4, 0, 4));
  EXPECT_THAT(columns(sampler, Wrap::kClampToBorder, places), ElementsAre(0, 100, 100, 100));
}

TEST_F(Sampling, NearestFindsTheTexelThatStartsAtACoordinate) {
  std::vector<arch::SampleQuad> quads(8191);
  for (int x = 0; x < 8191; ++x) quads[x] = quad_at(x / 8191.0F, 0);
  draw(labelled(8191, 1), quads);
  const Sampled sampled = check();
  for (int x = 0; x < 8191; ++x) ASSERT_EQ(sampled.color(x)[0], x % 256 / 255.0F) << x;
}

TEST_F(Sampling, UnnormalizedCoordinatesCountTexels) {
  arch::Sampler sampler = labelled(8192, 3);
  sampler.unnormalized = true;
  EXPECT_THAT(label(sampler, quad_at(8191.5F, 1.9F)), ElementsAre(255, 1, 0, 0));
  EXPECT_THAT(label(linear(sampler), quad_at(7.75F, 9)), ElementsAre(7.25, 2, 0, 0));
}

TEST_F(Sampling, MagnificationTakesTheBaseLevelAndItsOwnFilter) {
  arch::Sampler sampler = labelled(64, 64, 7);
  sampler.mip_filter = MipFilter::kLinear;
  sampler.mag_filter = Filter::kLinear;
  EXPECT_THAT(label(sampler, quad_at(0.5F, 0.25F, 0.1F / 64)), ElementsAre(31.5, 15.5, 0, 0));
  EXPECT_THAT(label(sampler, quad_at(0.5F, 0.25F, 1.0F / 64)), ElementsAre(31.5, 15.5, 0, 0));
  EXPECT_THAT(label(sampler, quad_at(0.5F, 0.25F, 2.0F / 64)), ElementsAre(16, 8, 1, 0));
  sampler.mip_filter = MipFilter::kNone;
  EXPECT_THAT(label(sampler, quad_at(0.5F, 0.25F, 2.0F / 64)), ElementsAre(32, 16, 0, 0));
}

TEST_F(Sampling, TheLevelIsTheLogarithmOfTheLargestStep) {
  const arch::Sampler sampler = linear(labelled(64, 16, 7), MipFilter::kLinear);
  for (int eighths = 8; eighths < 512; eighths += 1 + eighths / 8) {
    EXPECT_NEAR(level(sampler, eighths / 8.0F), std::log2(eighths / 8.0F), 1.0 / 256);
  }
  EXPECT_EQ(level(sampler, 1e6F), 6);
  EXPECT_EQ(label(sampler, quad_at(0, 0, 2.0F / 64, -0.5F))[2], 3);
}

TEST_F(Sampling, BiasesGivenLevelsAndClampsApply) {
  arch::Sampler sampler = linear(labelled(64, 64, 7), MipFilter::kLinear);
  sampler.lod_bias = 64;
  EXPECT_EQ(level(sampler, 4), 2.25);
  EXPECT_EQ(level(sampler, 4, SampleOperation::kBias, -1.5F), 0.75);
  EXPECT_EQ(level(sampler, 4, SampleOperation::kGiven, 4), 4.25);
  sampler.min_lod = 384;
  sampler.max_lod = 640;
  EXPECT_EQ(level(sampler, 0), 1.5);
  EXPECT_EQ(level(sampler, 32), 2.5);
  sampler.mip_filter = MipFilter::kNearest;
  EXPECT_EQ(level(sampler, 4), 2);
  EXPECT_EQ(level(sampler, 32), 3);
}

TEST_F(Sampling, EachLaneHasItsOwnGivenLevel) {
  arch::SampleQuad quad = quad_at(0, 0);
  quad.operation = SampleOperation::kGiven;
  quad.coordinate[3] = {0, 5, 2.5F, 1};
  draw(linear(labelled(64, 64, 7), MipFilter::kLinear), {quad});
  const Sampled sampled = check();
  for (int i = 0; i < 4; ++i) EXPECT_EQ(sampled.color(0, i)[2], quad.coordinate[3][i] / 255);
}

TEST_F(Sampling, APartialQuadHasTheLevelOfAFullOne) {
  arch::SampleQuad quad = quad_at(0, 0, 8.0F / 64);
  quad.lanes = 0b0010;
  draw(linear(labelled(64, 64, 7), MipFilter::kLinear), {quad});
  const Sampled sampled = check();
  EXPECT_EQ(sampled.color(0, 1)[2], 3 / 255.0F);
  EXPECT_THAT(sampled.color(0, 0), ElementsAre(0, 0, 0, 0));
}

arch::SampleQuad quad_toward(float x, float y, float z) {
  return {.coordinate = {{{x, x, x, x}, {y, y, y, y}, {z, z, z, z}}}, .lanes = 0xf};
}

TEST_F(Sampling, CubeFacesFollowTheSpecificationsTable) {
  // On a face of 8 texels, ±1 / 8 falls in texels 4 and 3, and ±5 / 8 in 6 and 1.
  const arch::Sampler sampler = labelled(8, 8, 1, true);
  EXPECT_THAT(label(sampler, quad_toward(8, 1, 5)), ElementsAre(1, 3, 0, 0));
  EXPECT_THAT(label(sampler, quad_toward(-8, 1, 5)), ElementsAre(6, 3, 0, 1));
  EXPECT_THAT(label(sampler, quad_toward(1, 8, 5)), ElementsAre(4, 6, 0, 2));
  EXPECT_THAT(label(sampler, quad_toward(1, -8, 5)), ElementsAre(4, 1, 0, 3));
  EXPECT_THAT(label(sampler, quad_toward(1, 5, 8)), ElementsAre(4, 1, 0, 4));
  EXPECT_THAT(label(sampler, quad_toward(1, 5, -8)), ElementsAre(3, 1, 0, 5));
  EXPECT_THAT(label(sampler, quad_toward(3, -3, -3)), ElementsAre(7, 7, 0, 0));
}

TEST_F(Sampling, ACubesLevelHoldsAcrossFacesAndIgnoresLength) {
  const arch::Sampler sampler = linear(labelled(64, 64, 7, true), MipFilter::kLinear);
  arch::SampleQuad inside = quad_toward(100, 0, 0);
  inside.coordinate[2] = {0, 12.5F, 0, 12.5F};  // Four texels.
  EXPECT_NEAR(label(sampler, inside)[2], 2, 0.01);
  arch::SampleQuad across = quad_toward(1, 0, 1);  // Four texels from the edge on either side.
  across.coordinate[0] = {1, 0.875F, 1, 0.875F};
  across.coordinate[2] = {0.875F, 1, 0.875F, 1};
  // The quotient rule at lane 0 gives (1 + 0.875) / 8 of a half face.
  EXPECT_NEAR(label(sampler, across)[2], std::log2(7.5), 1.0 / 256);
}

TEST_F(Sampling, TheSwizzleComesAfterTheBorder) {
  using arch::Swizzle;
  arch::Sampler sampler = labelled(1, 1);
  sampler.wrap_t = Wrap::kClampToBorder;
  sampler.border = {0.2F, 0, 0, 7};
  sampler.swizzle = {Swizzle::kAlpha, Swizzle::kZero, Swizzle::kOne, Swizzle::kRed};
  EXPECT_THAT(sample(sampler, quad_at(0, 2)), Pointwise(FloatNear(1e-6F), Color{1, 0, 1, 0.2F}));
}

}  // namespace
}  // namespace rastrum::test
