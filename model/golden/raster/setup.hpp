#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/raster/set_up.hpp"

namespace rastrum::golden {

/// Projects and culls primitives, and makes their edge functions and planes.
class Setup : public Unit<arch::SetupUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  SetupKernel kernel_;
};

}  // namespace rastrum::golden
