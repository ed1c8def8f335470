#include "model/golden/index/vertex_cache.hpp"

namespace rastrum::golden {

VertexTags::Outcome VertexTags::look_up(const arch::VertexIndex& index,
                                        arch::VertexCacheUnit::Counters& counters) {
  if (index.token != arch::Token::kData) {
    tags_.invalidate();
    warp_vertices_ = warp_references_ = 0;
    return {{.token = index.token}, {.token = index.token}};
  }
  const CacheTags::Lookup found = tags_.look_up(0, index.index);
  ++(found.hit ? counters.hits : counters.misses);
  warp_vertices_ += found.hit ? 0 : 1;
  // Otherwise references could fill their queue before this warp starts, or, if it is empty, while
  // the shader core waits for it before it resumes an earlier one.
  const bool closes = ++warp_references_ == arch::kWarpReferenceLimit;
  if (closes || warp_vertices_ == 4 * arch::kWarpQuads) warp_vertices_ = warp_references_ = 0;
  return {{.miss = !found.hit, .entry = static_cast<std::uint8_t>(found.way)},
          {.index = found.hit ? 0 : index.index, .has_vertex = !found.hit, .closes_warp = closes}};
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
