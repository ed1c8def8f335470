#include "model/golden/vertex_fetch/vertex_fetch.hpp"

#include "model/golden/vertex_fetch/attribute.hpp"

namespace rastrum::golden {

void VertexFetch::run() {
  while (!ports_.state.empty() && !ports_.requests.empty() && ports_.attributes.has_room()) {
    const bool ends_quad = gatherer_.add(ports_.requests.front());
    ports_.requests.pop();
    if (!ends_quad) continue;
    const VertexQuad quad = gatherer_.take();
    if (quad.count > 0) fetch(quad);
    if (quad.has_marker()) ports_.attributes.push(quad.marker());
    if (quad.token == arch::Token::kBarrier) cache_.invalidate();
    if (quad.token != arch::Token::kData) ports_.state.pop();
  }
}

void VertexFetch::fetch(const VertexQuad& quad) {
  const arch::VertexFetchState& state = ports_.state.front();
  const std::span beats = ports_.attributes.extend(state.attribute_count);
  for (std::size_t slot = 0; slot < beats.size(); ++slot) {
    const QuadElements elements = locate(state.attributes[slot], quad);
    for (const Element& element : elements) {
      if (!element.is_read) continue;
      cache_.look_up(element.line(false));
      if (element.straddles) cache_.look_up(element.line(true));
    }
    read_attribute(ports_.memory, state.attributes[slot], elements, quad, beats[slot]);
  }
  ports_.counters.vertices += quad.count;
}

}  // namespace rastrum::golden
