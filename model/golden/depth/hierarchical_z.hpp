#pragma once

#include <vector>

#include "model/golden/depth/sample_tester.hpp"

namespace rastrum::golden {

/// Conservative bounds on the depths of one target, learnt from the samples on their way to the
/// test. Depths are compared as 24-bit keys that grow away from the viewer.
class HierarchicalZ {
 public:
  explicit HierarchicalZ(bool enabled) : enabled_(enabled) {}

  /// Starts a draw, and forgets the bounds if it could move a depth past them.
  void open(const arch::DepthStencilState& state, const SampleTester& tester);
  void forget() { ++epoch_; }

  /// Whether every pixel is sure to fail and leave no trace. If not, it learns from them.
  bool culls(const QuadSample& sample) {
    return culls_ && sample.pixels != 0 && sample.plane < arch::kMaxSamples && look_up(sample);
  }

 private:
  static constexpr std::uint32_t kFarthest = 0xffffff;

  /// 8×8 pixels. None is beyond `bound`, and none in `mask` is beyond `masked_bound`.
  struct Block {
    std::uint64_t mask = 0;
    std::uint32_t bound = kFarthest;
    std::uint32_t masked_bound = 0;
    std::uint32_t epoch = 0;
    std::uint32_t tag = 0;
  };

  Block& block_of(const QuadSample& sample);
  bool look_up(const QuadSample& sample);

  bool enabled_;
  bool culls_ = false;
  bool learns_ = false;
  arch::Target owner_{};
  bool reversed_ = false;  ///< Greater depths are nearer.
  int key_shift_ = 0;
  std::uint32_t epoch_ = 1;
  std::vector<Block> blocks_;  ///< It grows as they are used.
};

}  // namespace rastrum::golden
