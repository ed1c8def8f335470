#pragma once

#include "model/arch/contract/raster.hpp"
#include "model/golden/raster/interpolate.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

/// In each cycle it loads a varying, starts a beat, drops an empty item or passes a token.
class Interpolator : public Unit<arch::InterpolatorUnit> {
 public:
  Interpolator(const Ports& ports, Scheduler& scheduler);

 private:
  Task run();
  std::span<const arch::QuadBeat> interpolate_known_quads();

  golden::Varyings varyings_{};
  std::array<arch::RasterQuad, golden::kInterpolationBatch> quads_{};
  std::array<arch::QuadBeat, golden::kInterpolationBatch * arch::kMaxFragmentInputs> beats_{};
};

}  // namespace rastrum::timed
