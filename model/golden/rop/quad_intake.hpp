#pragma once

#include "model/arch/contract/rop.hpp"

namespace rastrum::golden {

/// What one draw decides about a shaded quad before any target is touched.
class QuadIntake {
 public:
  explicit QuadIntake(const arch::RopState& state);

  /// Of `colors`, for each quad.
  std::size_t beats() const { return beats_; }
  bool is_late() const { return late_; }
  /// Bit n: target n is written.
  unsigned targets() const { return targets_; }
  /// Bit n: a target needs beat n.
  unsigned needed_beats() const { return needed_beats_; }
  bool has_second_color() const { return dual_source_; }
  bool broadcasts() const { return broadcast_; }

  /// The samples that outlive discard, alpha-to-coverage and the alpha test.
  std::uint32_t coverage(const arch::FragmentQuad& quad, const arch::QuadBeat& first_beat) const {
    const std::uint32_t kept = quad.coverage & first_beat.lanes * samples_;
    return uses_alpha_ ? kept & allowed_by_alpha(first_beat) : kept;
  }

  /// The quad for the late tests.
  arch::FragmentQuad shaded(arch::FragmentQuad quad, std::uint32_t coverage,
                            const arch::QuadBeat& last_beat) const;

 private:
  std::uint32_t allowed_by_alpha(const arch::QuadBeat& first_beat) const;

  std::size_t beats_;
  std::uint32_t samples_;  ///< The first pixel's bits of a coverage.
  unsigned targets_ = 0;
  unsigned needed_beats_;
  float alpha_reference_;
  arch::Compare alpha_compare_;
  std::uint8_t samples_log2_;
  bool alpha_to_coverage_;
  bool alpha_to_one_;
  bool unclamped_alpha_;
  bool uses_alpha_;
  bool shader_depth_;
  bool late_;
  bool dual_source_;
  bool broadcast_;
};

}  // namespace rastrum::golden
