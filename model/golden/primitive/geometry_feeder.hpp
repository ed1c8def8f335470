#pragma once

#include <array>
#include <cstdint>

#include "model/golden/primitive/vertex_store.hpp"

namespace rastrum::golden {

/// Gathers four primitives into a quad for the geometry shader: their ids, then each vertex.
class GeometryFeeder {
 public:
  void add(const arch::PrimitiveAssemblyState& state, const VertexStore& store,
           const AssembledPrimitive& primitive) {
    const std::uint32_t count = primitive.vertex_count;
    const std::uint32_t first = count == 3 && state.provoking_first ? primitive.provoking : 0;
    beat_count_ = 0;
    append({primitive.id});
    for (std::uint32_t i = first; i < first + count; ++i) {
      const VertexHandle vertex = primitive.vertices[i < count ? i : i - count];
      for (std::uint32_t slot = 0; slot < state.geometry_input_slots; ++slot) {
        append(store.at(vertex, slot));
      }
    }
    ++lanes_;
  }

  bool is_empty() const { return lanes_ == 0; }
  bool is_full() const { return lanes_ == 4; }
  std::uint32_t beat_count() const { return beat_count_; }
  arch::QuadBeat beat(std::uint32_t number) const {
    return {.value = values_[number], .lanes = static_cast<std::uint8_t>((1U << lanes_) - 1)};
  }
  void clear() { lanes_ = 0; }

 private:
  void append(const VertexStore::Slot& slot) {
    auto& value = values_[beat_count_++];
    if (lanes_ == 0) value = {};
    for (std::uint32_t c = 0; c < 4; ++c) value[c][lanes_] = slot[c];
  }

  std::array<decltype(arch::QuadBeat::value), 1 + arch::kMaxGeometryInputSlots> values_;
  std::uint32_t beat_count_ = 0;
  std::uint32_t lanes_ = 0;
};

}  // namespace rastrum::golden
