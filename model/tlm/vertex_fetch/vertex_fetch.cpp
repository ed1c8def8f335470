#include "model/tlm/vertex_fetch/vertex_fetch.hpp"

#include "model/golden/vertex_fetch/attribute.hpp"

namespace rastrum::timed {

VertexFetch::VertexFetch(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      cache_(ports.config, ports.counters),
      quads_(scheduler, arch::kVertexQuadsDepth),
      steps_(scheduler, arch::kVertexStepsDepth),
      misses_(scheduler, arch::kVertexStepsDepth) {
  scheduler.spawn(gather());
  scheduler.spawn(look_up());
  scheduler.spawn(request_lines());
  scheduler.spawn(convert());
}

Task VertexFetch::gather() {
  golden::QuadGatherer gatherer;
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.requests.valid(now);
    now = co_await quads_.room(now);
    if (gatherer.add(ports_.requests.front())) {
      quads_.push(now + arch::kVertexGatherCycles, gatherer.take());
    }
    ports_.requests.pop(now);
  }
}

Task VertexFetch::look_up() {
  for (Cycle now = 0;;) {
    now = co_await quads_.valid(now);
    now = co_await ports_.state.valid(now);
    const golden::VertexQuad& quad = quads_.front();
    const arch::VertexFetchState& state = ports_.state.front();
    for (std::uint32_t slot = 0; quad.count > 0 && slot < state.attribute_count; ++slot) {
      const golden::QuadElements elements = golden::locate(state.attributes[slot], quad);
      golden::read_attribute(ports_.memory, state.attributes[slot], elements, quad,
                             beats_.extend(1)[0]);
      for (std::uint32_t lane = 0, part = 0; lane < quad.count; ++now) {
        now = co_await steps_.room(now);
        const golden::Element& element = elements[lane];
        const std::uint32_t line = element.line(part > 0);
        const bool miss = element.is_read && cache_.look_up(line);
        part = element.straddles && part == 0 ? 1 : 0;
        if (part == 0) ++lane;
        if (miss) misses_.push(now + arch::kVertexLookUpCycles, {line * arch::kLineBytes});
        steps_.push(now + arch::kVertexLookUpCycles, {miss, lane == quad.count});
      }
    }
    ports_.counters.vertices += quad.count;
    if (quad.has_marker()) {
      now = co_await steps_.room(now);
      beats_.push(quad.marker());
      steps_.push(now + arch::kVertexLookUpCycles, {.ends_beat = true});
      if (quad.token == arch::Token::kBarrier) cache_.invalidate();
      if (quad.token != arch::Token::kData) ports_.state.pop(now);
      ++now;
    }
    quads_.pop(now - 1);
  }
}

Task VertexFetch::request_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await misses_.valid(now);
    now = co_await ports_.vertex_read.room(now);
    ports_.vertex_read.push(now + 1, misses_.front());
    misses_.pop(now);
  }
}

Task VertexFetch::convert() {
  for (Cycle now = 0;; ++now) {
    now = co_await steps_.valid(now);
    const Step step = steps_.front();
    if (step.miss) now = co_await ports_.vertex_data.valid(now);
    if (step.ends_beat) {
      now = co_await ports_.attributes.room(now);
      ports_.attributes.push(now + arch::kVertexConvertCycles, beats_.front());
      beats_.pop();
    }
    if (step.miss) ports_.vertex_data.pop(now);
    steps_.pop(now);
  }
}

}  // namespace rastrum::timed
