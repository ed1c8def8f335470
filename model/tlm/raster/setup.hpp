#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/raster/set_up.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

/// One pipeline that never stalls. A token waits until it is empty.
class Setup : public Unit<arch::SetupUnit> {
 public:
  Setup(const Ports& ports, Scheduler& scheduler);

 private:
  Task run();

  golden::SetupKernel kernel_;
};

}  // namespace rastrum::timed
