#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "model/arch/contract/primitive.hpp"
#include "model/golden/primitive/primitive_builder.hpp"

namespace rastrum::golden {

/// The slots of a vertex that leaves the vertex shader.
inline std::uint32_t shaded_slots(const arch::PrimitiveAssemblyState& state) {
  return has_geometry_shader(state) ? state.geometry_input_slots
                                    : state.position_slots + state.varying_count;
}

/// The data of the post-T&L cache. Shaded vertices take handles from a ring of spares, and each
/// miss puts the handle that it displaces into the ring. That one is reused a whole turn later,
/// when no primitive can need it; only the anchor has to be parked for longer.
class VertexStore {
 public:
  using Slot = std::array<std::uint32_t, 4>;

  explicit VertexStore(std::uint32_t entries);

  /// Stores one slot of the next vertices. At most `kVerticesLoadedAhead` may await their misses.
  void write(const arch::QuadBeat& beat, std::uint32_t slot, bool is_last_slot);
  std::uint32_t awaiting_misses() const { return loaded_ - missed_; }

  VertexHandle resolve(const arch::VertexReference& reference, VertexHandle anchor) {
    VertexHandle& entry = entries_[reference.entry];
    if (reference.miss) {
      if (entry == anchor) std::swap(entry, parked_);
      std::swap(entry, spares_[missed_++ % spares_.size()]);
    }
    return entry;
  }

  const Slot& at(VertexHandle vertex, std::uint32_t slot) const { return data_[vertex][slot]; }

  void read(const arch::PrimitiveAssemblyState& state, const AssembledPrimitive& primitive,
            std::uint32_t slot, arch::PrimitiveBeat& beat) const {
    for (std::uint32_t i = 0; i < 3; ++i) {
      const Slot& value = i < primitive.vertex_count ? at(primitive.vertices[i], slot) : kAbsent;
      std::memcpy(beat.value[i].data(), value.data(), sizeof value);
    }
    if (state.has_primitive_id && slot - state.position_slots == state.primitive_id_varying) {
      for (std::uint32_t i = 0; i < primitive.vertex_count; ++i) {
        beat.value[i].fill(std::bit_cast<float>(primitive.id));
      }
    }
    primitive.describe(beat);
  }

 private:
  static constexpr Slot kAbsent{};

  std::vector<std::array<Slot, arch::kMaxPositionSlots + arch::kMaxVaryings>> data_;
  std::vector<VertexHandle> entries_;
  std::array<VertexHandle, arch::kSpareVertices> spares_{};
  VertexHandle parked_;
  std::uint32_t loaded_ = 0;
  std::uint32_t missed_ = 0;
};

}  // namespace rastrum::golden
