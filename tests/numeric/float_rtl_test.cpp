// The SystemVerilog float against the golden one, bit for bit.
#include <Vfloat_bench.h>
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <optional>

#include "model/golden/numeric/transcendental.hpp"
#include "tests/numeric/operands.hpp"

namespace rastrum::golden {
namespace {

/// In the order of transcendental_e.
constexpr std::array<float (*)(float), 6> kFunctions{
    fp::reciprocal, fp::reciprocal_sqrt, fp::exp2, fp::log2, fp::sine, fp::cosine};

struct Bench : Vfloat_bench {
  Bench() {
    rst_ni = 0;
    clock({});
    rst_ni = 1;
  }

  void clock(const Operands& operands) {
    a_i = bits_of(operands.a);
    b_i = bits_of(operands.b);
    c_i = bits_of(operands.c);
    bits_i = operands.bits;
    clk_i = 0;
    eval();
    clk_i = 1;
    eval();
  }
};

void check_operations(const std::vector<Operands>& all) {
  Bench rtl;
  for (const Operands& operands : all) {
    rtl.clock(operands);
    const auto check = [&](const char* name, std::uint32_t actual, std::uint32_t expected) {
      ASSERT_EQ(actual, expected) << name << " of " << std::hex << rtl.a_i << " " << rtl.b_i << " "
                                  << rtl.c_i << " " << rtl.bits_i;
    };
    const auto [a, b, c, bits] = operands;
    const std::uint32_t word = bits_of(a);
    const auto wide = static_cast<std::int64_t>(std::uint64_t{word} << 32 | bits_of(b));
    check("add", rtl.add_o, bits_of(fp::add(a, b)));
    check("subtract", rtl.subtract_o, bits_of(fp::subtract(a, b)));
    check("multiply", rtl.multiply_o, bits_of(fp::multiply(a, b)));
    check("multiply_add", rtl.multiply_add_o, bits_of(fp::multiply_add(a, b, c)));
    check("minimum", rtl.minimum_o, bits_of(fp::minimum(a, b)));
    check("maximum", rtl.maximum_o, bits_of(fp::maximum(a, b)));
    check("less", rtl.less_o, fp::less(a, b));
    check("less_equal", rtl.less_equal_o, fp::less_equal(a, b));
    check("equal", rtl.equal_o, fp::equal(a, b));
    check("floor", rtl.floor_o, bits_of(fp::floor(a)));
    check("truncate", rtl.truncate_o, bits_of(fp::truncate(a)));
    check("round", rtl.round_o, bits_of(fp::round(a)));
    check("saturate", rtl.saturate_o, bits_of(fp::saturate(a)));
    check("from_int", rtl.from_int_o, bits_of(fp::from_int(static_cast<std::int32_t>(word))));
    check("from_uint", rtl.from_uint_o, bits_of(fp::from_int(word)));
    check("from_int64", rtl.from_int64_o, bits_of(fp::from_int64(wide)));
    check("from_unorm", rtl.from_unorm_o, bits_of(fp::from_unorm(word % (1U << bits), bits)));
    check("from_half", rtl.from_half_o, bits_of(fp::from_half(word)));
    check("to_int", rtl.to_int_o, fp::to_int(a));
    check("to_fixed", rtl.to_fixed_o, fp::to_fixed(a, bits));
    check("to_unorm", rtl.to_unorm_o, fp::to_unorm(a, bits));
    if (testing::Test::HasFailure()) return;
  }
}

/// What a pipeline of two lanes must deliver, and when.
class Expected {
 public:
  explicit Expected(int latency_cycles) : in_flight_(latency_cycles - 1) {}

  /// Takes the operands of this clock edge, and gives the result that is due after it.
  std::optional<std::uint64_t> clock(bool valid, float (*function)(float), const Operands& in) {
    const auto lanes = std::uint64_t{bits_of(function(in.b))} << 32 | bits_of(function(in.a));
    in_flight_.push_back(valid ? std::optional(lanes) : std::nullopt);
    const auto due = in_flight_.front();
    in_flight_.pop_front();
    return due;
  }

 private:
  std::deque<std::optional<std::uint64_t>> in_flight_;
};

void check_pipelines(const std::vector<Operands>& all) {
  const auto delivered = [](bool valid, std::uint64_t lanes) {
    return valid ? std::optional(lanes) : std::nullopt;
  };
  Bench rtl;
  Expected reciprocal(fp::kReciprocalLatencyCycles);
  Expected transcendental(fp::kTranscendentalLatencyCycles);
  std::mt19937 random(2);
  for (const Operands& operands : all) {
    rtl.valid_i = random() % 8 != 0;
    rtl.operation_i = random() % kFunctions.size();
    rtl.clock(operands);
    ASSERT_EQ(delivered(rtl.reciprocal_valid_o, rtl.reciprocal_o),
              reciprocal.clock(rtl.valid_i, fp::reciprocal, operands));
    ASSERT_EQ(delivered(rtl.transcendental_valid_o, rtl.transcendental_o),
              transcendental.clock(rtl.valid_i, kFunctions[rtl.operation_i], operands));
  }
}

TEST(FloatRtl, OperationsEqualGolden) { check_operations(test_operands(500'000)); }

TEST(FloatRtl, PipelinesEqualGoldenAfterTheirLatency) { check_pipelines(test_operands(500'000)); }

TEST(FullFloatRtl, EqualsGoldenOnManySeeds) {
  for (std::uint32_t seed = 2; seed < 22 && !HasFailure(); ++seed) {
    const std::vector<Operands> all = test_operands(1'000'000, seed);
    check_operations(all);
    check_pipelines(all);
  }
}

}  // namespace
}  // namespace rastrum::golden
