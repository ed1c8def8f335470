// Topologies: from a sequence of vertices to points, lines and triangles.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/contract/primitive.hpp"

namespace rastrum::golden {

/// The place of a vertex in the vertex store.
using VertexHandle = std::uint8_t;

struct AssembledPrimitive {
  std::array<VertexHandle, 3> vertices{};  ///< In winding order.
  std::uint8_t vertex_count = 0;           ///< 0 if there is no primitive.
  std::uint8_t provoking = 0;
};

class PrimitiveBuilder {
 public:
  /// The primitive that `vertex` completes, if any.
  AssembledPrimitive add(const arch::PrimitiveAssemblyState& state, VertexHandle vertex) {
    using enum arch::Topology;
    AssembledPrimitive primitive;
    const bool first = state.provoking_first;
    switch (state.topology) {
      case kPoints: primitive = {{vertex}, 1, 0}; break;
      case kLines:
      case kLineLoop:
      case kLineStrip:
        if (held_ > 0) primitive = line(previous_, vertex, first);
        break;
      case kTriangles:
      case kTriangleStrip:
        if (held_ < 2) break;
        primitive = odd_ ? triangle(previous_, oldest_, vertex, first ? 1 : 2)
                         : triangle(oldest_, previous_, vertex, first ? 0 : 2);
        odd_ = !odd_ && state.topology == kTriangleStrip;
        break;
      case kTriangleFan:
        if (held_ == 2) primitive = triangle(anchor_, previous_, vertex, first ? 1 : 2);
        break;
    }
    if (held_ == 0) anchor_ = vertex;
    const bool is_list = state.topology == kLines || state.topology == kTriangles;
    held_ = is_list && primitive.vertex_count > 0 ? 0 : held_ + (held_ < 2);
    oldest_ = previous_;
    previous_ = vertex;
    return primitive;
  }

  /// Forgets the vertices, and gives the line that closes a loop, if any.
  AssembledPrimitive finish(const arch::PrimitiveAssemblyState& state) {
    const bool closes = state.topology == arch::Topology::kLineLoop && held_ == 2;
    held_ = 0;
    odd_ = false;
    return closes ? line(previous_, anchor_, state.provoking_first) : AssembledPrimitive{};
  }

  /// The first vertex: a fan or a loop needs it to the end.
  VertexHandle anchor() const { return anchor_; }

 private:
  static AssembledPrimitive line(VertexHandle from, VertexHandle to, bool provoking_first) {
    return {{from, to}, 2, !provoking_first};
  }
  static AssembledPrimitive triangle(VertexHandle a, VertexHandle b, VertexHandle c,
                                     std::uint8_t provoking) {
    return {{a, b, c}, 3, provoking};
  }

  VertexHandle anchor_ = 0;
  VertexHandle oldest_ = 0;
  VertexHandle previous_ = 0;
  int held_ = 0;  // Stops at 2.
  bool odd_ = false;
};

}  // namespace rastrum::golden
