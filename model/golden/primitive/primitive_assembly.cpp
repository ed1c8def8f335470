#include "model/golden/primitive/primitive_assembly.hpp"

namespace rastrum::golden {

void PrimitiveAssembly::run() {
  while (!ports_.state.empty() && !ports_.references.empty() && ports_.positions.has_room() &&
         ports_.varyings.has_room()) {
    const arch::PrimitiveAssemblyState state = ports_.state.front();
    const arch::VertexReference reference = ports_.references.front();
    if (reference.token != arch::Token::kData) {
      if (!end_draw(state, reference.token)) return;
    } else {
      if (reference.miss && store_.awaiting_misses() == 0 && !load_quad(state)) return;
      send(state, builder_.add(state, store_.resolve(reference, builder_.anchor())));
    }
    ports_.references.pop();
  }
}

bool PrimitiveAssembly::load_quad(const arch::PrimitiveAssemblyState& state) {
  const std::uint32_t slots = state.position_slots + state.varying_count;
  const std::span beats = ports_.vertices.items();
  if (beats.size() < slots) return false;
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    store_.write(beats[slot], slot, slot + 1 == slots);
  }
  ports_.vertices.pop(slots);
  return true;
}

bool PrimitiveAssembly::end_draw(const arch::PrimitiveAssemblyState& state, arch::Token token) {
  if (ports_.vertices.empty()) return false;
  send(state, builder_.finish(state));
  ports_.positions.push({.token = token});
  ports_.varyings.push({.token = token});
  ports_.vertices.pop();
  ports_.state.pop();
  return true;
}

inline void PrimitiveAssembly::send(const arch::PrimitiveAssemblyState& state,
                                    const AssembledPrimitive& primitive) {
  if (primitive.vertex_count == 0) return;
  std::uint32_t slot = 0;
  for (auto& beat : ports_.positions.extend(state.position_slots)) {
    store_.read(primitive, slot++, beat);
  }
  for (auto& beat : ports_.varyings.extend(state.varying_count)) {
    store_.read(primitive, slot++, beat);
  }
  ++ports_.counters.primitives;
}

}  // namespace rastrum::golden
