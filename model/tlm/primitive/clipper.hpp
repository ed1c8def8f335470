#pragma once

#include "model/arch/contract/clipper.hpp"
#include "model/golden/primitive/clip_kernel.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class Clipper : public Unit<arch::ClipperUnit> {
 public:
  Clipper(const Ports& ports, Scheduler& scheduler);

 private:
  Task clip();

  golden::ClipKernel kernel_;
};

}  // namespace rastrum::timed
