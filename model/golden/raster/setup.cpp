#include "model/golden/raster/setup.hpp"

namespace rastrum::golden {

void Setup::run() {
  while (!ports_.state.empty() && !ports_.primitives.empty() && ports_.rasters.has_room() &&
         ports_.planes.has_room()) {
    const arch::ClippedPrimitive& primitive = ports_.primitives.front();
    const arch::SetupState& state = ports_.state.front();
    const unsigned passes = SetupKernel::passes(state, primitive);
    for (unsigned pass = 0; pass < passes; ++pass) {
      ports_.counters.culled += kernel_.set_up(state, primitive, pass, ports_.rasters.extend(1)[0],
                                               ports_.planes.extend(1)[0]);
    }
    if (primitive.token != arch::Token::kData) ports_.state.pop();
    ports_.primitives.pop();
  }
}

}  // namespace rastrum::golden
