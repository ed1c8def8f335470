#pragma once

#include <vector>

#include "model/golden/rop/color_writer.hpp"

namespace rastrum::golden {

/// The targets that a draw writes, in rising order.
class QuadMerger {
 public:
  struct Target {
    ColorWriter writer;
    std::size_t index;
  };

  static constexpr arch::QuadBeat kNoSecondColor{};

  /// `log` lists the writes, if it is `wanted`.
  QuadMerger(arch::Memory& memory, Fifo<arch::PixelQuad>& log) : memory_(memory), log_(log) {}

  /// Bit n of `targets`: target n is written.
  void open_draw(const arch::RopState& state, unsigned targets) {
    samples_log2_ = state.samples_log2;
    targets_.clear();
    for (; targets != 0; targets &= targets - 1) {
      const std::size_t index = std::countr_zero(targets);
      targets_.push_back({{state, index, memory_, log_.wanted() ? &log_ : nullptr}, index});
    }
  }

  const std::vector<Target>& targets() const { return targets_; }

  /// Takes the lowest sample out of `coverage`, which is not empty, and says where it lies.
  QuadPlace take_sample(const auto& quad, std::uint32_t& coverage) const {
    const unsigned sample = std::countr_zero(coverage) / 4;
    const auto pixels = static_cast<std::uint8_t>(coverage >> 4 * sample & 0xf);
    coverage &= ~(0xfU << 4 * sample);
    const auto plane = static_cast<std::uint16_t>(quad.layer << samples_log2_ | sample);
    return {quad.primitive_id, quad.x, quad.y, plane, pixels};
  }

 private:
  arch::Memory& memory_;
  Fifo<arch::PixelQuad>& log_;
  std::vector<Target> targets_;
  unsigned samples_log2_ = 0;
};

}  // namespace rastrum::golden
