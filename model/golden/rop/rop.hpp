#pragma once

#include <optional>

#include "model/golden/common/unit.hpp"
#include "model/golden/rop/quad_merger.hpp"

namespace rastrum::golden {

class Rop : public Unit<arch::RopUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  /// Merges the quads whose beats have arrived, up to the draw's token.
  void merge_quads();
  void retire(arch::Token token);

  std::optional<QuadMerger> merger_;
};

}  // namespace rastrum::golden
