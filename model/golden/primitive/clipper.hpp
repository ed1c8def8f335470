#pragma once

#include "model/arch/contract/clipper.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/primitive/clip_kernel.hpp"

namespace rastrum::golden {

/// Drops what is outside the view volume, and cuts what setup could not draw.
class Clipper : public Unit<arch::ClipperUnit> {
 public:
  explicit Clipper(const Ports& ports) : Unit(ports), kernel_(ports.counters) {}

  void run();

 private:
  ClipKernel kernel_;
};

}  // namespace rastrum::golden
