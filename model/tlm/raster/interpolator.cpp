#include "model/tlm/raster/interpolator.hpp"

namespace rastrum::timed {

Interpolator::Interpolator(const Ports& ports, Scheduler& scheduler) : Unit(ports) {
  scheduler.spawn(run());
}

Task Interpolator::run() {
  std::size_t loaded = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    now = co_await ports_.planes.valid(now);
    const arch::InterpolatorState& state = ports_.state.front();
    const arch::WeightPlanes& weights = ports_.planes.front();
    if (weights.token != arch::Token::kData) {
      now = co_await ports_.quads.valid(now);
      now = co_await ports_.varyings.valid(now);
      now = co_await ports_.inputs.room(now);
      now = co_await ports_.fragments.room(now);
      ports_.inputs.push(now + arch::kInterpolatorLatencyCycles, {.token = weights.token});
      ports_.fragments.push(now + arch::kFragmentLatencyCycles, {.token = weights.token});
      ports_.quads.pop(now);
      ports_.varyings.pop(now);
      ports_.state.pop(now);
      ports_.planes.pop(now++);
      continue;
    }

    for (; loaded < state.varying_count; ++loaded) {
      now = co_await ports_.varyings.valid(now);
      varyings_[loaded] = ports_.varyings.front();
      ports_.varyings.pop(now++);
    }
    if (!weights.visible) ++now;
    std::span<const arch::QuadBeat> beats;
    for (bool more = weights.visible; more;) {
      now = co_await ports_.quads.valid(now);
      const arch::RasterQuad& quad = ports_.quads.front();
      if (quad.coverage == 0) {
        ++now;
      } else {
        now = co_await ports_.fragments.room(now);
        for (std::size_t slot = 0; slot < state.input_count; ++slot, ++now) {
          now = co_await ports_.inputs.room(now);
          if (slot == 0) {
            if (beats.empty()) beats = interpolate_known_quads();
            ports_.fragments.push(now + arch::kFragmentLatencyCycles, golden::fragment_of(quad));
          }
          ports_.inputs.push(now + arch::kInterpolatorLatencyCycles, beats[slot]);
        }
        beats = beats.subspan(state.input_count);
        ports_.counters.vectors += state.input_count;
      }
      more = !quad.last;
      ports_.quads.pop(now - 1);
    }
    if (weights.last) loaded = 0;
    ports_.planes.pop(now - 1);
  }
}

/// The beats of the next quad, and of those behind it that the kernel can take in the same batch.
std::span<const arch::QuadBeat> Interpolator::interpolate_known_quads() {
  const std::size_t most = std::min(ports_.quads.arrivals().known(), quads_.size());
  std::size_t count = 0;
  while (count < most) {
    const arch::RasterQuad& quad = ports_.quads.peek(count);
    if (quad.coverage == 0) break;
    quads_[count++] = quad;
    if (quad.last) break;
  }
  const arch::InterpolatorState& state = ports_.state.front();
  const auto beats = std::span(beats_).first(count * state.input_count);
  golden::interpolate(state, ports_.planes.front(), varyings_, std::span(quads_).first(count),
                      beats);
  return beats;
}

}  // namespace rastrum::timed
