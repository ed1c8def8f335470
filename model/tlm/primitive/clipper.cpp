#include "model/tlm/primitive/clipper.hpp"

namespace rastrum::timed {
namespace {

Cycle cutting_cycles(const golden::ClipPolygon::Work& work, std::uint32_t distance_count) {
  return arch::kClipOverheadCycles + work.planes + work.edges +
         work.intersections * (arch::kClipIntersectionCycles + distance_count);
}

}  // namespace

Clipper::Clipper(const Ports& ports, Scheduler& scheduler) : Unit(ports), kernel_(ports.counters) {
  scheduler.spawn(clip());
}

Task Clipper::clip() {
  for (Cycle now = 0;;) {
    now = co_await ports_.positions.valid(now);
    now = co_await ports_.state.valid(now);
    const bool is_complete = kernel_.take(ports_.state.front(), ports_.positions.front());
    if (ports_.positions.front().token != arch::Token::kData) ports_.state.pop(now);
    ports_.positions.pop(now++);
    if (!is_complete) continue;

    Cycle latency = arch::kClipLatencyCycles;
    if (kernel_.was_cut()) {
      now += cutting_cycles(kernel_.work(), ports_.state.front().distance_count);
      ++latency;
    }
    for (std::uint32_t piece = 0; piece < kernel_.pieces(); ++piece, ++now) {
      now = co_await ports_.primitives.room(now);
      kernel_.write(piece, ports_.primitives.back());
      ports_.primitives.push(now + latency);
    }
  }
}

}  // namespace rastrum::timed
