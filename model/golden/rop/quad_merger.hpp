#pragma once

#include "model/golden/common/fifo.hpp"
#include "model/golden/rop/blender.hpp"
#include "model/golden/rop/depth_test.hpp"
#include "model/golden/rop/tiled_target.hpp"

namespace rastrum::golden {

/// Everything that the ROP does to the quads of one draw, on memory directly.
class QuadMerger {
 public:
  /// Where the writes to each target are listed; null if nobody wants to know.
  struct Logs {
    Fifo<arch::PixelQuad>* depth = nullptr;
    Fifo<arch::PixelQuad>* color = nullptr;
  };

  struct Outcome {
    std::uint8_t tested = 0;  ///< The pixels that reached the stencil test.
    std::uint8_t passed = 0;
    bool wrote_depth = false;
  };

  QuadMerger(const arch::RopState& state, arch::Memory& memory, Logs logs);

  /// Of `colors`, for each quad.
  std::size_t beats() const { return beats_; }
  const TiledTarget& depth_target() const { return depth_target_; }
  const TiledTarget& color_target() const { return color_target_; }
  const DepthTest& depth_test(bool front) const { return depth_tests_[front]; }
  const Blender& blender() const { return blender_; }

  Outcome merge(const arch::FragmentQuad& quad, const arch::QuadBeat& first_beat,
                const arch::QuadBeat& last_beat) const;

 private:
  Blender blender_;
  arch::Memory& memory_;
  Logs logs_;
  std::size_t beats_;
  TiledTarget depth_target_;
  TiledTarget color_target_;
  std::array<DepthTest, 2> depth_tests_;
  float alpha_reference_;
  arch::Compare alpha_compare_;
  bool shader_depth_;
};

}  // namespace rastrum::golden
