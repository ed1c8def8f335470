#include "model/golden/index/vertex_cache.hpp"

#include <utility>

namespace rastrum::golden {

VertexTags::Outcome VertexTags::look_up(const arch::VertexIndex& index,
                                        arch::VertexCacheUnit::Counters& counters) {
  if (index.token != arch::Token::kData) {
    tags_.invalidate();
    warp_vertices_ = warp_references_ = 0;
    starts_instance_ = false;
    return {{.token = index.token}, {.token = index.token}};
  }
  Outcome outcome{{.cut = index.cut, .next_instance = index.next_instance}, {}};
  if (!index.cut) {
    const CacheTags::Lookup found = tags_.look_up(0, index.index);
    outcome.reference.entry = found.way;
    if (found.hit) {
      ++counters.hits;
    } else {
      ++counters.misses;
      ++warp_vertices_;
      outcome.reference.miss = true;
      outcome.request = {.index = index.index,
                         .has_vertex = true,
                         .next_instance = std::exchange(starts_instance_, false)};
    }
  } else if (index.next_instance) {
    tags_.invalidate();
    starts_instance_ = true;
  }
  // Otherwise references could fill their queue before this warp starts, or, if it is empty, while
  // the shader core waits for it before it resumes an earlier one.
  const bool closes = ++warp_references_ == arch::kWarpReferenceLimit;
  if (closes || warp_vertices_ == 4 * arch::kWarpQuads) warp_vertices_ = warp_references_ = 0;
  outcome.request.closes_warp = closes;
  return outcome;
}

void VertexCache::run() {
  while (!ports_.indices.empty() && ports_.references.has_room() && ports_.requests.has_room()) {
    const VertexTags::Outcome outcome = tags_.look_up(ports_.indices.front(), ports_.counters);
    ports_.indices.pop();
    ports_.references.push(outcome.reference);
    if (outcome.sends_request()) ports_.requests.push(outcome.request);
  }
}

}  // namespace rastrum::golden
