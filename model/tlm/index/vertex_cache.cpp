#include "model/tlm/index/vertex_cache.hpp"

namespace rastrum::timed {

VertexCache::VertexCache(const Ports& ports, Scheduler& scheduler)
    : Unit(ports), tags_(ports.config), outcomes_(scheduler, arch::kVertexOutcomeDepth) {
  scheduler.spawn(look_up());
  scheduler.spawn(send());
}

Task VertexCache::look_up() {
  constexpr Cycle kLatencyCycles = 2;  // The tags, then the queue.
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.indices.valid(now);
    now = co_await outcomes_.room(now);
    outcomes_.push(now + kLatencyCycles, tags_.look_up(ports_.indices.front(), ports_.counters));
    ports_.indices.pop(now);
  }
}

Task VertexCache::send() {
  for (Cycle now = 0;; ++now) {
    now = co_await outcomes_.valid(now);
    now = co_await ports_.references.room(now);
    const golden::VertexTags::Outcome& outcome = outcomes_.front();
    if (outcome.sends_request()) {
      now = co_await ports_.requests.room(now);
      ports_.requests.push(now + 1, outcome.request);
    }
    ports_.references.push(now + 1, outcome.reference);
    outcomes_.pop(now);
  }
}

}  // namespace rastrum::timed
