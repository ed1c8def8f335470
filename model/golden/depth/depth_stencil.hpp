#pragma once

#include <optional>

#include "model/golden/common/unit.hpp"
#include "model/golden/depth/sample_tester.hpp"

namespace rastrum::golden {

/// It has no hierarchical Z, so the other levels are checked against the plain test.
class DepthStencil : public Unit<arch::DepthStencilUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  /// Each works up to the draw's token, and gives that if it has arrived, or else kData.
  arch::Token pass_quads();
  arch::Token test_early();
  arch::Token test_late();

  /// Takes the rasterizer's quads as far as it can, and says whether a draw ended.
  bool route();
  /// Likewise for the oldest late draw.
  bool finish_late();
  void open(const arch::DepthStencilState& state);
  void close(const arch::DepthStencilState& state, arch::Token token);

  /// A draw that has started to pass its quads, and has not yet sent its token on `verdicts`.
  struct Draw {
    arch::DepthStencilState state;
    arch::Token token;  ///< Of a draw without tests.
  };

  Fifo<Draw> waiting_;
  bool passing_late_ = false;
  std::size_t owed_tokens_ = 0;  ///< Those on `shaded` of draws that are over here.
  std::optional<SampleTester> tester_;
};

}  // namespace rastrum::golden
