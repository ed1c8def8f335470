#pragma once

#include <array>
#include <cstdint>

#include "model/golden/primitive/clip_polygon.hpp"

namespace rastrum::golden {

/// Clips one primitive after another: `take` its beats, then `write` each of its `pieces()`.
/// A token is a primitive of one beat and one piece.
class ClipKernel {
 public:
  explicit ClipKernel(arch::ClipperUnit::Counters& counters) : counters_(counters) {}

  /// True if the beat is its primitive's last.
  bool take(const arch::ClipperState& state, const arch::PrimitiveBeat& beat);

  std::uint32_t pieces() const { return pieces_; }
  void write(std::uint32_t piece, arch::ClippedPrimitive& primitive) const;

  bool was_cut() const { return was_cut_; }
  const ClipPolygon::Work& work() const { return work_; }

 private:
  void take_distances(std::uint32_t first, std::uint32_t count, const arch::PrimitiveBeat& beat);
  void take_extras(const arch::ClipperState& state, const arch::PrimitiveBeat& beat);
  std::uint8_t boundary_of(std::uint32_t piece) const;
  void decide(const arch::ClipperState& state);

  std::array<ClipVertex, 3> corners_{{{.weights{0, 0}}, {.weights{1, 0}}, {.weights{0, 1}}}};
  ClipPolygon polygon_;
  arch::ClipperUnit::Counters& counters_;
  std::array<Outcode, 3> outcodes_{};
  ClipPolygon::Work work_;
  std::array<float, 3> point_sizes_{};
  std::uint32_t corner_count_ = 0;
  std::uint32_t slot_ = 0;
  std::uint32_t pieces_ = 0;
  std::uint32_t primitives_begun_ = 0;
  arch::Token token_ = arch::Token::kData;
  arch::Shape shape_ = arch::Shape::kNone;
  std::uint16_t layer_ = 0;
  std::uint8_t flagged_edges_ = 0;
  bool continues_ = false;
  bool was_cut_ = false;
};

}  // namespace rastrum::golden
