#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "model/golden/primitive/clip_planes.hpp"

namespace rastrum::golden {

/// A line or a triangle, cut at one plane after another (Sutherland and Hodgman).
class ClipPolygon {
 public:
  /// The steps that cutting took.
  struct Work {
    std::uint32_t planes = 0;
    std::uint32_t edges = 0;
    std::uint32_t intersections = 0;
  };

  Work cut(const arch::ClipperState& state, std::span<const ClipVertex> corners,
           std::span<const Outcode> outcodes);

  std::uint32_t size() const { return outline_.size; }
  const ClipVertex& operator[](std::uint32_t index) const {
    return vertices_[outline_.vertices[index]];
  }

  /// Whether two vertices lie on one of the triangle's `edges`. Bit n is the edge from corner n.
  bool share_edge(std::uint32_t a, std::uint32_t b, std::uint8_t edges) const {
    return (edges_[outline_.vertices[a]] & edges_[outline_.vertices[b]] & edges) != 0;
  }

 private:
  struct Outline {
    std::array<std::uint8_t, arch::kClipVertices> vertices{};
    std::uint32_t size = 0;
    Outcode outside = 0;  ///< The planes that any vertex is outside.
  };

  void append(Outline& outline, std::uint8_t vertex) const;
  std::uint8_t add_intersection(const arch::ClipperState& state, int plane, std::uint8_t inside,
                                std::uint8_t outside);

  std::array<ClipVertex, arch::kClipVertices> vertices_{};
  std::array<Outcode, arch::kClipVertices> outcodes_{};
  std::array<std::uint8_t, arch::kClipVertices> edges_{0b101, 0b011, 0b110};  ///< That each is on.
  std::uint32_t vertex_count_ = 0;
  Outline outline_;
};

}  // namespace rastrum::golden
