#include "model/tlm/raster/setup.hpp"

#include "model/golden/raster/set_up.hpp"

namespace rastrum::timed {
namespace {

/// The vertices are read one a cycle, and the primitive leaves its queue with the last.
constexpr Cycle kLastVertexCycle = 2;
/// A token passes only the output register and the queue.
constexpr Cycle kTokenLatencyCycles = 2;

}  // namespace

Setup::Setup(const Ports& ports, Scheduler& scheduler) : Unit(ports) { scheduler.spawn(run()); }

Task Setup::run() {
  Cycle drained = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await ports_.primitives.valid(now);
    now = co_await ports_.rasters.room(now);
    now = co_await ports_.planes.room(now);
    const arch::ClippedPrimitive& primitive = ports_.primitives.front();
    ports_.counters.culled += golden::set_up(ports_.state.front(), primitive, ports_.rasters.back(),
                                             ports_.planes.back());
    if (primitive.token == arch::Token::kData) {
      drained = now + arch::kSetupLatencyCycles;
      ports_.primitives.pop(now + kLastVertexCycle);
      ports_.rasters.push(drained);
      ports_.planes.push(drained);
      now += arch::kSetupIntervalCycles;
    } else {
      now = std::max(now, drained);
      ports_.primitives.pop(now);
      ports_.state.pop(now);
      ports_.rasters.push(now + kTokenLatencyCycles);
      ports_.planes.push(now + kTokenLatencyCycles);
      ++now;
    }
  }
}

}  // namespace rastrum::timed
