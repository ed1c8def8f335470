// Topologies: from a sequence of vertices to points, lines and triangles.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/primitive.hpp"

namespace rastrum::golden {

/// The place of a vertex in the vertex store.
using VertexHandle = std::uint8_t;

struct AssembledPrimitive {
  /// In winding order. With adjacency, the neighbours are where a geometry shader expects them.
  std::array<VertexHandle, 6> vertices{};
  std::uint8_t vertex_count = 0;  ///< 0 if there is no primitive.
  std::uint8_t provoking = 0;
  std::uint32_t id = 0;
  std::uint8_t inner_edges = 0;
  bool continues = false;

  /// Fills all of a beat but its values.
  void describe(arch::PrimitiveBeat& beat) const {
    beat.token = arch::Token::kData;
    beat.provoking = provoking;
    beat.inner_edges = inner_edges;
    beat.continues = continues;
  }
};

inline bool has_geometry_shader(const arch::PrimitiveAssemblyState& state) {
  return state.emitted_shape != arch::Shape::kNone;
}

class PrimitiveBuilder {
 public:
  /// The primitive that `vertex` completes, if any.
  [[gnu::always_inline]] AssembledPrimitive add(const arch::PrimitiveAssemblyState& state,
                                                VertexHandle vertex) {
    using enum arch::Topology;
    if (held_ == 0) anchor_ = vertex;
    recent_[held_++ % recent_.size()] = vertex;
    const bool first = state.provoking_first;
    switch (state.topology) {
      case kPoints: return whole({{vertex}, 1});
      case kLines: return held_ < 2 ? kNothing : whole(line(back(1), vertex, first, false));
      case kLineLoop:
      case kLineStrip:
        return held_ < 2 ? kNothing : numbered(line(back(1), vertex, first, held_ > 2));
      case kTriangles:
        return held_ < 3 ? kNothing : whole(triangle(back(2), back(1), vertex, first ? 0 : 2));
      case kTriangleStrip:
        if (held_ < 3) return kNothing;
        return numbered(held_ % 2 == 0 ? triangle(back(1), back(2), vertex, first ? 1 : 2)
                                       : triangle(back(2), back(1), vertex, first ? 0 : 2));
      case kTriangleFan:
        return held_ < 3 ? kNothing : numbered(triangle(anchor_, back(1), vertex, first ? 1 : 2));
      case kQuads:
      case kQuadStrip: return ends_quad(state, 0) ? first_half(state) : second_half(state, 1);
      case kPolygon: return held_ < 4 ? kNothing : polygon_piece(false);
      default: return add_adjacent(state);
    }
  }

  /// Forgets the vertices, and gives the last primitive of a topology that must see its end: a
  /// loop, quads, a polygon, or a triangle strip with adjacency.
  AssembledPrimitive finish(const arch::PrimitiveAssemblyState& state);
  void count_from_zero() { next_id_ = 0; }

  /// The first vertex: a fan, a polygon or a loop needs it to the end.
  VertexHandle anchor() const { return anchor_; }

 private:
  static const AssembledPrimitive kNothing;

  static AssembledPrimitive line(VertexHandle from, VertexHandle to, bool provoking_first,
                                 bool continues) {
    return {{from, to}, 2, !provoking_first, 0, 0, continues};
  }
  static AssembledPrimitive triangle(VertexHandle a, VertexHandle b, VertexHandle c,
                                     std::uint8_t provoking) {
    return {{a, b, c}, 3, provoking};
  }
  VertexHandle back(std::uint32_t steps) const {
    return recent_[(held_ - 1 - steps) % recent_.size()];
  }
  AssembledPrimitive numbered(AssembledPrimitive primitive) {
    primitive.id = next_id_++;
    return primitive;
  }
  /// For a primitive of a list, which shares no vertex with the next.
  AssembledPrimitive whole(const AssembledPrimitive& primitive) {
    held_ = 0;
    return numbered(primitive);
  }

  /// Whether the vertex `age` steps back is a quad's last.
  bool ends_quad(const arch::PrimitiveAssemblyState& state, std::uint32_t age) const {
    return held_ >= 4 + age &&
           (held_ - age) % (state.topology == arch::Topology::kQuads ? 4 : 2) == 0;
  }
  AssembledPrimitive first_half(const arch::PrimitiveAssemblyState& state) const;
  AssembledPrimitive second_half(const arch::PrimitiveAssemblyState& state, std::uint32_t age);
  AssembledPrimitive polygon_piece(bool is_last);
  AssembledPrimitive add_adjacent(const arch::PrimitiveAssemblyState& state);
  AssembledPrimitive adjacent_strip_piece(const arch::PrimitiveAssemblyState& state, bool is_last);

  std::array<VertexHandle, 16> recent_{};
  std::uint32_t held_ = 0;  // Vertices of this strip so far.
  std::uint32_t next_id_ = 0;
  VertexHandle anchor_ = 0;
};

inline constexpr AssembledPrimitive PrimitiveBuilder::kNothing{};

}  // namespace rastrum::golden
