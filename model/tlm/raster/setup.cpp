#include "model/tlm/raster/setup.hpp"

namespace rastrum::timed {
namespace {

/// The vertices are read one a cycle, and the primitive leaves its queue with the last.
constexpr Cycle kLastVertexCycle = 2;
/// A token passes only the output register and the queue.
constexpr Cycle kTokenLatencyCycles = 2;

/// Whether a pass may draw a rectangle. A triangle's facing is not known yet when it starts.
bool measures(const arch::SetupState& state, arch::Shape shape, unsigned pass) {
  using enum arch::PolygonMode;
  return state.sampled_lines && (pass == 0 ? shape == arch::Shape::kLine
                                           : state.front.mode == kLine || state.back.mode == kLine);
}

}  // namespace

Setup::Setup(const Ports& ports, Scheduler& scheduler) : Unit(ports) { scheduler.spawn(run()); }

Task Setup::run() {
  Cycle drained = 0;
  unsigned pass = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await ports_.primitives.valid(now);
    now = co_await ports_.rasters.room(now);
    now = co_await ports_.planes.room(now);
    const arch::ClippedPrimitive& primitive = ports_.primitives.front();
    const arch::SetupState& state = ports_.state.front();
    ports_.counters.culled +=
        kernel_.set_up(state, primitive, pass, ports_.rasters.back(), ports_.planes.back());
    if (primitive.token == arch::Token::kData) {
      if (measures(state, primitive.shape, pass)) now += arch::kSetupMeasureCycles;
      drained = now + arch::kSetupLatencyCycles;
      if (++pass == golden::SetupKernel::passes(state, primitive)) {
        ports_.primitives.pop(now + kLastVertexCycle);
        pass = 0;
      }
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
