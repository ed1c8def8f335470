#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "model/golden/primitive/primitive_builder.hpp"

namespace rastrum::golden {

/// Holds what a quad of geometry shaders has emitted, and walks each thread's strips in turn.
class StripBuilder {
 public:
  /// True if the beat is its quad's last. The walk then starts.
  bool take(const arch::QuadBeat& beat) {
    if (taken_ == 0) beats_.resize(1 + std::ranges::max(beat.value[0]));
    beats_[taken_] = beat.value;
    if (++taken_ < beats_.size()) return false;
    taken_ = lane_ = vertices_ = 0;
    return true;
  }

  bool has_thread() const { return lane_ < 4; }
  bool has_vertex(const arch::PrimitiveAssemblyState& state) const {
    return (vertices_ + 1) * slots(state) <= beats_[0][0][lane_];
  }
  void next_thread() {
    ++lane_;
    vertices_ = 0;
  }

  /// The primitive that the thread's next vertex completes, if any. Read it before the next call.
  AssembledPrimitive next_vertex(const arch::PrimitiveAssemblyState& state) {
    using enum arch::Topology;
    constexpr std::array kStrips{kPoints, kPoints, kLineStrip, kTriangleStrip};
    const arch::PrimitiveAssemblyState strip{kStrips[static_cast<int>(state.emitted_shape)],
                                             state.provoking_first};
    const bool starts = beats_[1 + vertices_ * slots(state) + kExtrasSlot][3][lane_] != 0;
    if (starts || vertices_ == 0) builder_.finish(strip);
    return builder_.add(strip, static_cast<VertexHandle>(++vertices_));
  }

  void read(const arch::PrimitiveAssemblyState& state, const AssembledPrimitive& primitive,
            std::uint32_t slot, arch::PrimitiveBeat& beat) const {
    beat.value = {};
    for (std::uint32_t i = 0; i < primitive.vertex_count; ++i) {
      // A handle has only the low bits of the vertex's number, which is one of the last three.
      const VertexHandle age = vertices_ - primitive.vertices[i];
      const auto& value = beats_[1 + (vertices_ - 1 - age) * slots(state) + slot];
      for (int c = 0; c < 4; ++c) beat.value[i][c] = std::bit_cast<float>(value[c][lane_]);
    }
    primitive.describe(beat);
  }

 private:
  static constexpr std::uint32_t kExtrasSlot = 1;

  static std::uint32_t slots(const arch::PrimitiveAssemblyState& state) {
    return state.position_slots + state.varying_count;
  }

  std::vector<decltype(arch::QuadBeat::value)> beats_;
  PrimitiveBuilder builder_;
  std::uint32_t taken_ = 0;
  std::uint32_t lane_ = 4;
  std::uint32_t vertices_ = 0;  // Of this thread, so far.
};

}  // namespace rastrum::golden
