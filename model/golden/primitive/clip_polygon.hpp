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
  std::uint32_t vertex_count_ = 0;
  Outline outline_;
};

}  // namespace rastrum::golden
