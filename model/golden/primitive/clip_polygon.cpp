#include "model/golden/primitive/clip_polygon.hpp"

#include <bit>

#include "model/golden/primitive/clip_intersector.hpp"
#include "model/golden/primitive/outcode.hpp"

namespace rastrum::golden {

static_assert(arch::kClipVertices >= 3 + 2 * kClipPlanes);

ClipPolygon::Work ClipPolygon::cut(const arch::ClipperState& state,
                                   std::span<const ClipVertex> corners,
                                   std::span<const Outcode> outcodes) {
  outline_ = {};
  for (vertex_count_ = 0; vertex_count_ < corners.size(); ++vertex_count_) {
    vertices_[vertex_count_] = corners[vertex_count_];
    outcodes_[vertex_count_] = outcodes[vertex_count_];
    append(outline_, vertex_count_);
  }
  Work work;
  for (Outcode remaining = kCutPlanes; (outline_.outside & remaining) != 0;) {
    const int plane = std::countr_zero(outline_.outside & remaining);
    remaining &= ~1U << plane;
    Outline kept;
    for (std::uint32_t i = 0; i < outline_.size; ++i) {
      const bool closes = i + 1 == outline_.size;
      const std::uint8_t from = outline_.vertices[i];
      const std::uint8_t to = outline_.vertices[closes ? 0 : i + 1];
      const bool keeps = (outcodes_[from] >> plane & 1) == 0;
      const bool crosses = ((outcodes_[from] ^ outcodes_[to]) >> plane & 1) != 0;
      if (keeps) append(kept, from);
      // Only an outline that rounding has made concave several times can use up the vertices.
      if (!crosses || (closes && corners.size() == 2) || vertex_count_ == arch::kClipVertices) {
        continue;
      }
      append(kept, add_intersection(state, plane, keeps ? from : to, keeps ? to : from));
    }
    ++work.planes;
    work.edges += outline_.size;
    outline_ = kept;
  }
  work.intersections = vertex_count_ - corners.size();
  return work;
}

void ClipPolygon::append(Outline& outline, std::uint8_t vertex) const {
  outline.vertices[outline.size++] = vertex;
  outline.outside |= outcodes_[vertex];
}

std::uint8_t ClipPolygon::add_intersection(const arch::ClipperState& state, int plane,
                                           std::uint8_t inside, std::uint8_t outside) {
  ClipVertex& vertex = vertices_[vertex_count_];
  vertex = intersect(state, plane, vertices_[inside], vertices_[outside]);
  Outcode code = position_outcode(state, vertex.position);
  for (std::uint32_t i = 0; i < state.distance_count; ++i) {
    code |= distance_outcode(i, vertex.distances[i]);
  }
  outcodes_[vertex_count_] = code;
  // A line's first new vertex takes the third corner's place.
  if (vertex_count_ > 2) edges_[vertex_count_] = edges_[inside] & edges_[outside];
  return vertex_count_++;
}

}  // namespace rastrum::golden
