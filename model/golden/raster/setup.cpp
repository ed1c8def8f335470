#include "model/golden/raster/setup.hpp"

#include "model/golden/raster/set_up.hpp"

namespace rastrum::golden {

void Setup::run() {
  while (!ports_.state.empty() && !ports_.primitives.empty() && ports_.rasters.has_room() &&
         ports_.planes.has_room()) {
    const arch::ClippedPrimitive& primitive = ports_.primitives.front();
    ports_.counters.culled += set_up(ports_.state.front(), primitive, ports_.rasters.extend(1)[0],
                                     ports_.planes.extend(1)[0]);
    if (primitive.token != arch::Token::kData) ports_.state.pop();
    ports_.primitives.pop();
  }
}

}  // namespace rastrum::golden
