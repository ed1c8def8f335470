// The golden float against hand calculations and the host's wider arithmetic.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

#include "model/golden/numeric/transcendental.hpp"
#include "tests/numeric/operands.hpp"

namespace rastrum::golden {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::bit_cast<float>(0x7fc00000U);
constexpr float kOtherNan = std::bit_cast<float>(0xff800001U);
constexpr float kDenormal = 0x1p-127F;

#define EXPECT_BITS(actual, expected) EXPECT_EQ(bits_of(actual), bits_of(expected))

float flushed(float x) { return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x; }

/// A double has over twice a float's digits, so rounding through it changes no sum or product.
std::uint32_t rounded(double x) {
  return bits_of(std::isnan(x) ? kNan : flushed(static_cast<float>(x)));
}

TEST(FloatArithmetic, AgreesWithDoublePrecision) {
  for (const auto& [a, b, c, bits] : test_operands(100'000)) {
    const double x = flushed(a);
    const double y = flushed(b);
    const double product = float_of(rounded(x * y));
    ASSERT_EQ(bits_of(fp::add(a, b)), rounded(x + y)) << a << " " << b;
    ASSERT_EQ(bits_of(fp::subtract(a, b)), rounded(x - y)) << a << " " << b;
    ASSERT_EQ(bits_of(fp::multiply(a, b)), rounded(x * y)) << a << " " << b;
    ASSERT_EQ(bits_of(fp::multiply_add(a, b, c)), rounded(product + flushed(c))) << a << " " << b;
    ASSERT_EQ(bits_of(fp::floor(a)), rounded(std::floor(x))) << a;
    ASSERT_EQ(bits_of(fp::truncate(a)), rounded(std::trunc(x))) << a;
    ASSERT_EQ(bits_of(fp::round(a)), rounded(std::nearbyint(x))) << a;
  }
}

TEST(FloatArithmetic, FlushesAfterRounding) {
  EXPECT_BITS(fp::multiply(0x1.fffffep-1F, 0x1p-126F), 0x1p-126F);
  EXPECT_BITS(fp::multiply(-0x1.fffffcp-1F, 0x1p-126F), -0.0F);
  EXPECT_BITS(fp::multiply(kDenormal, 0x1p100F), 0.0F);
}

TEST(FloatArithmetic, MultiplyAddRoundsTwice) {
  // The square is 1 + 2^-11 + 2^-24, a tie; a fused operation would leave the 2^-24.
  EXPECT_BITS(fp::multiply_add(0x1.001p0F, 0x1.001p0F, -0x1.002p0F), 0.0F);
}

TEST(FloatArithmetic, MinimumAndMaximumPreferNumbersAndOrderZeros) {
  const auto check = [](float a, float b, float least, float most) {
    EXPECT_BITS(fp::minimum(a, b), least);
    EXPECT_BITS(fp::minimum(b, a), least);
    EXPECT_BITS(fp::maximum(a, b), most);
    EXPECT_BITS(fp::maximum(b, a), most);
  };
  check(-2, -1, -2, -1);
  check(kOtherNan, 3, 3, 3);
  check(kOtherNan, kOtherNan, kNan, kNan);
  check(-0.0F, kDenormal, -0.0F, 0.0F);
}

TEST(FloatArithmetic, ComparisonsReadDenormalsAsZeroAndFailOnNan) {
  EXPECT_TRUE(fp::equal(kDenormal, -0.0F));
  EXPECT_FALSE(fp::less(-kDenormal, kDenormal));
  EXPECT_TRUE(fp::less_equal(kDenormal, 0));
  EXPECT_TRUE(fp::less(-2, -1));
  EXPECT_FALSE(fp::less_equal(kNan, kNan));
}

TEST(FloatArithmetic, SaturateGivesPositiveZeroForNanAndNegatives) {
  for (const float x : {kNan, kOtherNan, -0.0F, -1.0F, kDenormal}) EXPECT_BITS(fp::saturate(x), 0);
  EXPECT_BITS(fp::saturate(0.25F), 0.25F);
  EXPECT_BITS(fp::saturate(kInfinity), 1);
}

TEST(FloatConversion, IntegersSaturateAndNanGivesZero) {
  const auto clamped = [](double x) {
    return std::isnan(x) ? 0 : static_cast<std::int32_t>(std::clamp(x, -0x1p31, 0x1p31 - 1));
  };
  for (const auto& [a, b, c, bits] : test_operands(50'000)) {
    ASSERT_EQ(fp::to_int(a), clamped(a)) << a;
    ASSERT_EQ(fp::to_uint(a), a > 0 ? std::trunc(std::min<double>(a, 0x1p32 - 1)) : 0) << a;
    ASSERT_EQ(fp::to_fixed(a, bits), clamped(std::nearbyint(std::ldexp(double{a}, bits)))) << a;
  }
  EXPECT_BITS(fp::from_int(0xffffffffU), 0x1p32F);
  EXPECT_BITS(fp::from_int(-0x1000003), -0x1.000004p24F);
  EXPECT_BITS(fp::from_int64(0x1000001000000001), 0x1.000002p60F);
}

TEST(FloatConversion, ToUnormIsExact) {
  const auto exact = [](float x, int bits) {
    const double unit = x > 0 ? std::min(x, 1.0F) : 0;
    return static_cast<std::uint32_t>(std::lround(unit * ((1 << bits) - 1)));
  };
  for (const auto& [a, b, c, bits] : test_operands(50'000)) {
    ASSERT_EQ(fp::to_unorm(a, bits), exact(a, bits)) << a << " " << bits;
    const auto boundary = static_cast<float>((exact(a, bits) + 0.5) / ((1 << bits) - 1));
    ASSERT_EQ(fp::to_unorm(boundary, bits), exact(boundary, bits)) << boundary << " " << bits;
  }
  EXPECT_EQ(fp::to_unorm(1, 24), 0xffffffU);
  EXPECT_EQ(fp::to_unorm(0.5F, 8), 128U);
}

TEST(FloatConversion, EveryUnormSurvivesARoundTrip) {
  for (int bits = 1; bits <= 24; ++bits) {
    const std::uint32_t most = (1U << bits) - 1;
    EXPECT_BITS(fp::from_unorm(0, bits), 0);
    EXPECT_BITS(fp::from_unorm(most, bits), 1);
    for (std::uint32_t n = 0; n <= most; ++n) {
      ASSERT_EQ(fp::to_unorm(fp::from_unorm(n, bits), bits), n) << bits;
    }
  }
  EXPECT_BITS(fp::from_unorm(51, 8), 0.2F);
}

TEST(FloatConversion, EveryHalfIsExact) {
  for (std::uint32_t half = 0; half < 0x10000; ++half) {
    const int exponent = static_cast<int>(half >> 10 & 31);
    const double fraction = (half & 1023) / 1024.0;
    double size =
        exponent == 0 ? std::ldexp(fraction, -14) : std::ldexp(1 + fraction, exponent - 15);
    if (exponent == 31) size = fraction == 0 ? kInfinity : kNan;
    ASSERT_EQ(bits_of(fp::from_half(half)), rounded(half < 0x8000 ? size : -size)) << half;
  }
}

/// The largest error(x) over every `stride`th float from `first` up to `last`, of the same sign.
template <class Error>
double worst(float first, float last, std::uint32_t stride, Error error) {
  double most = 0;
  for (std::uint32_t bits = bits_of(first); bits <= bits_of(last); bits += stride) {
    const double found = std::abs(error(float_of(bits)));
    most = std::isnan(found) ? kInfinity : std::max(most, found);
  }
  return most;
}

double ulps(float actual, double exact) {
  return std::ldexp(actual - exact, 23 - std::ilogb(exact));
}

void check_error_bounds(std::uint32_t stride) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const std::uint32_t sparse = stride * 32 + 1;
  const auto reciprocal = [](float x) { return ulps(fp::reciprocal(x), 1.0 / x); };
  EXPECT_LT(worst(1, 2, stride, reciprocal), 1);
  EXPECT_LT(worst(-0x1p-126F, -0x1p126F, sparse, reciprocal), 1);
  const auto root = [](float x) { return ulps(fp::reciprocal_sqrt(x), 1 / std::sqrt(double{x})); };
  EXPECT_LT(worst(1, 4, stride, root), 1);
  EXPECT_LT(worst(0x1p-126F, 0x1.fffffep127F, sparse, root), 1);
  const auto power = [](float x) { return ulps(fp::exp2(x), std::exp2(double{x})); };
  EXPECT_LT(worst(0.25F, 2, stride, power), 2);
  EXPECT_LT(worst(0, 0x1.fffffep6F, sparse, power), 2);
  EXPECT_LT(worst(-0.0F, -126, sparse, power), 2);
  const auto logarithm = [](float x) {
    const double exact = std::log2(double{x});
    return (fp::log2(x) - exact) / std::max(std::abs(exact), 1.0);
  };
  EXPECT_LT(worst(0.5F, 2, stride, logarithm), 0x1p-23);
  EXPECT_LT(worst(0x1p-126F, 0x1.fffffep127F, sparse, logarithm), 0x1p-22);
  const auto waves = [](float x) {
    if (std::abs(fp::sine(x)) > 1 || std::abs(fp::cosine(x)) > 1) return 1.0;
    const double angle = kTurn * (x - std::trunc(x));
    return std::max(std::abs(fp::sine(x) - std::sin(angle)),
                    std::abs(fp::cosine(x) - std::cos(angle)));
  };
  EXPECT_LT(worst(0.125F, 1, stride, waves), 0x1p-21);
  EXPECT_LT(worst(-0.0F, -0x1.fffffep127F, sparse, waves), 0x1p-21);
}

TEST(FloatFunctions, ErrorsAreWithinTheirBounds) { check_error_bounds(101); }
TEST(FullFloatFunctions, ErrorsAreWithinTheirBoundsAtEveryTablePosition) { check_error_bounds(1); }

TEST(FloatFunctions, PowersOfTwoAreExact) {
  for (int n = -126; n <= 127; ++n) {
    const float power = std::ldexp(1.0F, n);
    EXPECT_BITS(fp::reciprocal(power), flushed(1 / power));
    EXPECT_BITS(fp::exp2(static_cast<float>(n)), power);
    EXPECT_BITS(fp::log2(power), static_cast<float>(n));
    if (n % 2 == 0) {
      EXPECT_BITS(fp::reciprocal_sqrt(power), std::ldexp(1.0F, -n / 2));
    }
  }
}

TEST(FloatFunctions, QuarterTurnsAreExact) {
  constexpr std::array<float, 4> kSines{0, 1, 0, -1};
  for (int quarters = 0; quarters < 12; ++quarters) {
    const float turns = static_cast<float>(quarters) / 4;
    EXPECT_BITS(fp::sine(turns), kSines[quarters % 4]);
    EXPECT_BITS(fp::sine(-turns), -kSines[quarters % 4]);
    EXPECT_BITS(fp::cosine(turns), kSines[(quarters + 1) % 4]);
    EXPECT_BITS(fp::cosine(-turns), kSines[(quarters + 1) % 4]);
  }
}

TEST(FloatFunctions, SpecialCasesFollowIeee) {
  const auto check = [](float x, std::array<float, 6> expected) {
    const std::array actual{fp::reciprocal(x), fp::reciprocal_sqrt(x), fp::exp2(x), fp::log2(x),
                            fp::sine(x),       fp::cosine(x)};
    for (int i = 0; i < 6; ++i) EXPECT_BITS(actual[i], expected[i]) << x << ", function " << i;
  };
  for (const float zero : {0.0F, kDenormal}) {
    check(zero, {kInfinity, kInfinity, 1, -kInfinity, 0, 1});
    check(-zero, {-kInfinity, -kInfinity, 1, -kInfinity, -0.0F, 1});
  }
  check(kInfinity, {0, 0, kInfinity, kInfinity, kNan, kNan});
  check(-kInfinity, {-0.0F, kNan, 0, kNan, kNan, kNan});
  check(kOtherNan, {kNan, kNan, kNan, kNan, kNan, kNan});
  check(-128, {-0x1p-7F, kNan, 0, kNan, -0.0F, 1});
  EXPECT_BITS(fp::exp2(128), kInfinity);
  EXPECT_BITS(fp::exp2(-126.01F), 0);
}

/// `operation` gives the same bits on vectors of `tag`, with different lanes, as on scalars.
template <class Tag, class Operation>
void check_lanes(Tag tag, const std::vector<Operands>& all, Operation operation) {
  constexpr std::size_t kCount = hn::MaxLanes(Tag{});
  for (std::size_t first = 0; first + kCount <= all.size(); first += kCount) {
    std::array<float, kCount> a, b, result;
    for (std::size_t i = 0; i < kCount; ++i) {
      a[i] = all[first + i].a;
      b[i] = all[first + i].b;
    }
    const auto vector = operation(hn::LoadU(tag, a.data()), hn::LoadU(tag, b.data()));
    hn::StoreU(as_floats(vector), tag, result.data());
    for (std::size_t i = 0; i < kCount; ++i) {
      ASSERT_EQ(bits_of(result[i]), std::bit_cast<std::uint32_t>(operation(a[i], b[i])))
          << a[i] << " " << b[i];
    }
  }
}

std::uint32_t word(float x) { return bits_of(x); }
template <Vector V>
auto word(V x) {
  return as_uints(x);
}

TEST(FloatVectors, ResultsDoNotDependOnTheWidth) {
  const std::vector<Operands> all = test_operands(20'000);
  const auto check = [&](auto operation) {
    check_lanes(FloatTag{}, all, operation);
    check_lanes(Float4Tag{}, all, operation);
  };
  check([](auto a, auto b) { return fp::multiply_add(a, b, fp::subtract(a, b)); });
  check([](auto a, auto b) { return fp::minimum(a, b); });
  check([](auto a, auto b) { return fp::maximum(a, b); });
  check([](auto, auto b) { return fp::floor(b); });
  check([](auto, auto b) { return fp::truncate(b); });
  check([](auto, auto b) { return fp::round(b); });
  check([](auto, auto b) { return fp::from_int(fp::to_int(b)); });
  check([](auto, auto b) { return fp::from_int(word(b)); });
  check([](auto, auto b) { return fp::from_half(word(b)); });
  check([](auto, auto b) { return fp::from_unorm(fp::to_unorm(b, 24), 24); });
  check([](auto, auto b) { return fp::reciprocal(b); });
  check([](auto, auto b) { return fp::reciprocal_sqrt(b); });
  check([](auto, auto b) { return fp::exp2(b); });
  check([](auto, auto b) { return fp::log2(b); });
  check([](auto, auto b) { return fp::sine(b); });
  check([](auto, auto b) { return fp::cosine(b); });
}

}  // namespace
}  // namespace rastrum::golden
