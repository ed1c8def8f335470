#pragma once

#include <bit>

#include "model/arch/memory.hpp"
#include "model/arch/surface.hpp"
#include "model/golden/common/fifo.hpp"
#include "model/golden/depth/depth_test.hpp"
#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden {

/// Whether a draw's quads are tested between the rasterizer and the interpolator.
inline bool tests_early(const arch::DepthStencilState& state) {
  return !state.late && state.target.format != arch::Format::kNone;
}

/// One sample of each pixel of a quad: what one access to the depth cache tests.
struct QuadSample {
  Uint4 depths;  ///< In the target's encoding.
  std::uint32_t primitive_id;
  std::uint16_t x;
  std::uint16_t y;
  std::uint16_t plane;
  std::uint8_t pixels;
  bool front;
};

/// The first sample that has a pixel in `coverage`, or else sample 0.
inline unsigned first_sample(std::uint32_t coverage) { return std::countr_zero(coverage) / 4 % 8; }

/// What an early test leaves of `quad`. It is written in place, which spares a copy.
inline void write_survivor(const arch::RasterQuad& quad, std::uint32_t passed,
                           arch::RasterQuad& survivor) {
  if (passed == 0) {
    survivor = {.primitive_id = quad.primitive_id, .last = quad.last};
  } else {
    survivor = quad;
    survivor.coverage = passed;
  }
}

/// Tests the samples of one draw, on memory directly.
class SampleTester {
 public:
  struct Outcome {
    unsigned passed;
    bool wrote;
  };

  /// The writes are listed in `log`, unless that is null.
  SampleTester(const arch::DepthStencilState& state, arch::Memory& memory,
               Fifo<arch::PixelQuad>* log);

  const DepthTest& test_of(bool front) const { return tests_[front]; }

  HWY_INLINE QuadSample sample_of(const auto& quad, unsigned sample) const {
    Float4 depths = hn::LoadU(Float4Tag{}, quad.depth.data());
    if (pattern_.count_log2 != 0) {
      const float offset = offset_of(quad.depth_per_x, quad.depth_per_y, sample);
      depths = fp::add(depths, hn::Set(Float4Tag{}, offset));
    }
    depths = hn::Min(hn::Max(fp::saturate(depths), hn::Set(Float4Tag{}, depth_min_)),
                     hn::Set(Float4Tag{}, depth_max_));
    return {.depths = unorm_bits_ == 0 ? as_uints(depths) : fp::to_unorm(depths, unorm_bits_),
            .primitive_id = quad.primitive_id,
            .x = quad.x,
            .y = quad.y,
            .plane = static_cast<std::uint16_t>((quad.layer << pattern_.count_log2) + sample),
            .pixels = static_cast<std::uint8_t>(quad.coverage >> 4 * sample & 0xf),
            .front = quad.front};
  }

  Outcome test(const QuadSample& sample) const;

  /// Tests every covered sample of a raster or fragment quad, and gives those that pass.
  HWY_INLINE std::uint32_t test_quad(const auto& quad) const {
    std::uint32_t passed = 0;
    for (std::uint32_t left = quad.coverage; left != 0;) {
      const unsigned sample = first_sample(left);
      passed |= test(sample_of(quad, sample)).passed << 4 * sample;
      left &= ~(0xfU << 4 * sample);
    }
    return passed;
  }

 private:
  /// From the depth at a pixel's centre to that at `sample`.
  float offset_of(float per_x, float per_y, unsigned sample) const;
  template <arch::Format kFormat>
  Outcome test_as(const QuadSample& sample) const;

  arch::Memory& memory_;
  Fifo<arch::PixelQuad>* log_;
  arch::Target target_;
  arch::SamplePattern pattern_;
  std::array<DepthTest, 2> tests_;
  float depth_min_;
  float depth_max_;
  int unorm_bits_;  ///< Zero for floats.
};

}  // namespace rastrum::golden
