#include "model/golden/rop/quad_intake.hpp"

#include "model/golden/numeric/convert.hpp"
#include "model/golden/rop/color_layout.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {
namespace {

using arch::Compare;

constexpr std::uint32_t first_samples(unsigned count) {
  return static_cast<std::uint32_t>(0x11111111 & ((1ULL << 4 * count) - 1));
}

/// A NaN is both less and greater, and passes only if both do.
unsigned passing_floats(Compare compare, Float4 left, Float4 right) {
  const auto bits = static_cast<unsigned>(compare);
  const unsigned less = pixels_of(fp::less(left, right));
  const unsigned equal = pixels_of(fp::equal(left, right));
  const unsigned greater = pixels_of(fp::less(right, left));
  const unsigned unordered = 0xf & ~(less | equal | greater);
  return less * (bits & 1) | equal * (bits >> 1 & 1) | greater * (bits >> 2) |
         unordered * (bits & bits >> 2 & 1);
}

}  // namespace

QuadIntake::QuadIntake(const arch::RopState& state)
    : beats_(std::max<std::size_t>(state.output_count, 1)),
      samples_(first_samples(1U << state.samples_log2)),
      alpha_reference_(state.unclamped_alpha ? state.alpha_reference
                                             : fp::saturate(state.alpha_reference)),
      alpha_compare_(state.alpha_compare),
      samples_log2_(state.samples_log2),
      alpha_to_coverage_(state.alpha_to_coverage),
      alpha_to_one_(state.alpha_to_one),
      unclamped_alpha_(state.unclamped_alpha),
      uses_alpha_(alpha_to_coverage_ || alpha_compare_ != Compare::kAlways),
      shader_depth_(state.shader_depth),
      late_(state.late_tests),
      dual_source_(state.dual_source && beats_ > 1),
      broadcast_(state.broadcast && !dual_source_) {
  const std::size_t fed = dual_source_ ? 1 : broadcast_ ? state.targets.size() : beats_;
  for (std::size_t i = 0; i < std::min(fed, state.targets.size()); ++i) {
    const arch::Format format = state.targets[i].format;
    if (format == arch::Format::kNone) continue;
    if (ColorLayout(format, state.rules[i]).written != 0) targets_ |= 1U << i;
  }
  needed_beats_ = targets_;
  if (targets_ != 0 && (dual_source_ || broadcast_)) needed_beats_ = dual_source_ ? 0b11 : 0b1;
}

std::uint32_t QuadIntake::allowed_by_alpha(const arch::QuadBeat& first_beat) const {
  Float4 alpha = as_floats(hn::LoadU(Uint4Tag{}, first_beat.value[kAlphaChannel].data()));
  std::uint32_t allowed = ~0U;
  if (alpha_to_coverage_) {
    // In quarters of a sample, which the quad's pixels round up in this order.
    constexpr std::array<int, 4> kRanks{0, 2, 3, 1};
    std::array<std::int32_t, 4> quarters;
    hn::StoreU(fp::to_fixed(fp::saturate(alpha), samples_log2_ + 2), Int4Tag{}, quarters.data());
    allowed = 0;
    for (std::size_t i = 0; i < 4; ++i)
      allowed |= first_samples((quarters[i] + kRanks[i]) / 4) << i;
  }
  if (alpha_to_one_) alpha = hn::Set(Float4Tag{}, 1);
  if (!unclamped_alpha_) alpha = fp::saturate(alpha);
  return allowed &
         passing_floats(alpha_compare_, alpha, hn::Set(Float4Tag{}, alpha_reference_)) * samples_;
}

arch::FragmentQuad QuadIntake::shaded(arch::FragmentQuad quad, std::uint32_t coverage,
                                      const arch::QuadBeat& last_beat) const {
  quad.coverage = coverage;
  if (shader_depth_) {
    quad.depth = std::bit_cast<std::array<float, 4>>(last_beat.value[0]);
    quad.depth_per_x = quad.depth_per_y = 0;
  }
  return quad;
}

}  // namespace rastrum::golden
