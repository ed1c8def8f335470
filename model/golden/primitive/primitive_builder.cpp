#include "model/golden/primitive/primitive_builder.hpp"

namespace rastrum::golden {
namespace {

using enum arch::Topology;

/// Only a geometry shader sees the neighbours.
AssembledPrimitive as_seen(const arch::PrimitiveAssemblyState& state, AssembledPrimitive whole) {
  if (has_geometry_shader(state)) return whole;
  auto& v = whole.vertices;
  v = whole.vertex_count == 4 ? decltype(whole.vertices){v[1], v[2]}
                              : decltype(whole.vertices){v[0], v[2], v[4]};
  whole.vertex_count /= 2;
  return whole;
}

}  // namespace

AssembledPrimitive PrimitiveBuilder::finish(const arch::PrimitiveAssemblyState& state) {
  AssembledPrimitive last;
  if (state.topology == kLineLoop && held_ >= 2) {
    last = numbered(line(back(0), anchor_, state.provoking_first, true));
  } else if (state.topology == kQuads || state.topology == kQuadStrip) {
    last = second_half(state, 0);
  } else if (state.topology == kPolygon && held_ >= 3) {
    last = numbered(polygon_piece(true));
  } else if (state.topology == kTriangleStripAdjacency && held_ >= 6) {
    last = adjacent_strip_piece(state, true);
  }
  held_ = 0;
  return last;
}

// The diagonal meets the provoking vertex, so that both halves have it.
AssembledPrimitive PrimitiveBuilder::first_half(const arch::PrimitiveAssemblyState& state) const {
  const bool first = state.provoking_first;
  if (state.topology == kQuadStrip) {
    return {
        {back(1), back(3), back(0)}, 3, static_cast<std::uint8_t>(first ? 1 : 2), next_id_, 0b010};
  }
  if (first) return {{back(3), back(2), back(1)}, 3, 0, next_id_, 0b100};
  return {{back(3), back(2), back(0)}, 3, 2, next_id_, 0b010};
}

// A reference gives at most one primitive, so this half leaves with the one after its quad.
AssembledPrimitive PrimitiveBuilder::second_half(const arch::PrimitiveAssemblyState& state,
                                                 std::uint32_t age) {
  if (!ends_quad(state, age)) return kNothing;
  const bool first = state.provoking_first;
  const bool is_strip = state.topology == kQuadStrip;
  AssembledPrimitive half = triangle(back(age + (is_strip || first ? 3 : 2)),
                                     back(age + (is_strip ? 2 : 1)), back(age), first ? 0 : 2);
  half.inner_edges = first && !is_strip ? 0b001 : 0b100;
  return numbered(half);
}

// A piece waits for the next vertex, which shows that its closing edge is a diagonal.
AssembledPrimitive PrimitiveBuilder::polygon_piece(bool is_last) {
  const std::uint32_t newest = is_last ? 0 : 1;
  AssembledPrimitive piece = triangle(anchor_, back(newest + 1), back(newest), 0);
  piece.inner_edges = (held_ - newest > 3 ? 0b001 : 0) | (is_last ? 0 : 0b100);
  piece.id = next_id_;
  return piece;
}

AssembledPrimitive PrimitiveBuilder::add_adjacent(const arch::PrimitiveAssemblyState& state) {
  if (state.topology == kTriangleStripAdjacency) {
    return held_ < 8 || held_ % 2 == 1 ? kNothing : adjacent_strip_piece(state, false);
  }
  const std::uint8_t count = state.topology == kTrianglesAdjacency ? 6 : 4;
  if (held_ < count) return kNothing;
  AssembledPrimitive primitive{.vertex_count = count, .continues = held_ > count};
  for (std::uint32_t i = 0; i < count; ++i) primitive.vertices[i] = back(count - 1 - i);
  primitive.provoking = state.provoking_first ? 0 : count / 2 - 1;
  primitive = as_seen(state, primitive);
  return state.topology == kLineStripAdjacency ? numbered(primitive) : whole(primitive);
}

// The last triangle has another neighbour ahead, so each waits until the next one is complete.
AssembledPrimitive PrimitiveBuilder::adjacent_strip_piece(const arch::PrimitiveAssemblyState& state,
                                                          bool is_last) {
  const std::uint32_t start = is_last ? (held_ - 6) & ~1U : held_ - 8;
  const auto at = [&](int offset) { return recent_[(start + offset) % recent_.size()]; };
  const VertexHandle behind = at(start == 0 ? 1 : -2);
  const VertexHandle ahead = at(is_last ? 5 : 6);
  const bool is_odd = start % 4 == 2;
  AssembledPrimitive piece{{at(0), behind, at(2), ahead, at(4), at(3)}, 6};
  if (is_odd) piece.vertices = {at(2), behind, at(0), at(3), at(4), ahead};
  piece.provoking = state.provoking_first ? is_odd : 2;
  return numbered(as_seen(state, piece));
}

}  // namespace rastrum::golden
