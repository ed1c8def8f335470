#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/raster/interpolate.hpp"

namespace rastrum::golden {

/// Makes the fragment shader's inputs for each quad.
class Interpolator : public Unit<arch::InterpolatorUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  bool pass_token();
  bool load_varyings();
  bool shade_quads();

  Varyings varyings_{};
  std::size_t loaded_ = 0;
};

}  // namespace rastrum::golden
