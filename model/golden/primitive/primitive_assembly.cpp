#include "model/golden/primitive/primitive_assembly.hpp"

namespace rastrum::golden {

void PrimitiveAssembly::run() {
  take_references();
  take_emitted();
}

inline bool PrimitiveAssembly::has_room() const {
  return ports_.positions.has_room() && ports_.varyings.has_room() && ports_.captures.has_room();
}

inline void PrimitiveAssembly::send(const State& state, const auto& source,
                                    const AssembledPrimitive& primitive) {
  const auto read = [&](std::span<arch::PrimitiveBeat> beats, std::uint32_t slot) {
    for (arch::PrimitiveBeat& beat : beats) source.read(state, primitive, slot++, beat);
  };
  if (!state.discards) {
    read(ports_.positions.extend(state.position_slots), 0);
    read(ports_.varyings.extend(state.varying_count), state.position_slots);
  }
  if (state.captures) read(ports_.captures.extend(state.varying_count), state.position_slots);
  ++generated_;
}

inline void PrimitiveAssembly::dispatch(const State& state, const AssembledPrimitive& primitive) {
  if (primitive.vertex_count == 0) return;
  ++ports_.counters.primitives;
  if (!has_geometry_shader(state)) return send(state, store_, primitive);
  feeder_.add(state, store_, primitive);
  if (feeder_.is_full()) feed_geometry_shader();
}

void PrimitiveAssembly::take_references() {
  while (!awaits_strips_ && !ports_.state.empty() && !ports_.references.empty() && has_room() &&
         ports_.geometry_inputs.has_room()) {
    const State state = ports_.state.front();
    const arch::VertexReference reference = ports_.references.front();
    if (reference.token != arch::Token::kData) {
      if (!end_draw(state, reference.token)) return;
    } else if (reference.cut) {
      dispatch(state, builder_.finish(state));
      if (reference.next_instance) builder_.count_from_zero();
    } else {
      if (reference.miss && store_.awaiting_misses() == 0 && !load_quad(state)) return;
      dispatch(state, builder_.add(state, store_.resolve(reference, builder_.anchor())));
    }
    ports_.references.pop();
  }
}

bool PrimitiveAssembly::load_quad(const State& state) {
  const std::uint32_t slots = shaded_slots(state);
  const std::span beats = ports_.vertices.items();
  if (beats.size() < slots) return false;
  for (std::uint32_t slot = 0; slot < slots; ++slot) {
    store_.write(beats[slot], slot, slot + 1 == slots);
  }
  ports_.vertices.pop(slots);
  return true;
}

bool PrimitiveAssembly::end_draw(const State& state, arch::Token token) {
  if (ports_.vertices.empty()) return false;
  dispatch(state, builder_.finish(state));
  builder_.count_from_zero();
  if (!feeder_.is_empty()) feed_geometry_shader();
  ports_.geometry_inputs.push({.token = token});
  ports_.vertices.pop();
  awaits_strips_ = has_geometry_shader(state);
  if (!awaits_strips_) {
    plain_counts_.push(std::exchange(generated_, 0));
    pass_token(token);
  }
  return true;
}

void PrimitiveAssembly::feed_geometry_shader() {
  std::uint32_t number = 0;
  for (auto& beat : ports_.geometry_inputs.extend(feeder_.beat_count())) {
    beat = feeder_.beat(number++);
  }
  feeder_.clear();
}

void PrimitiveAssembly::take_emitted() {
  for (; !ports_.emitted.empty() && ports_.generated.has_room(); ports_.emitted.pop()) {
    const arch::QuadBeat& beat = ports_.emitted.front();
    if (!plain_counts_.empty()) {
      ports_.generated.push({plain_counts_.front(), beat.token});
      plain_counts_.pop();
    } else if (beat.token != arch::Token::kData) {
      if (!std::exchange(awaits_strips_, false)) return;
      ports_.generated.push({std::exchange(generated_, 0), beat.token});
      pass_token(beat.token);
    } else {
      if (ports_.state.empty() || !has_room()) return;
      if (strips_.take(beat)) send_strips(ports_.state.front());
    }
  }
}

void PrimitiveAssembly::send_strips(const State& state) {
  for (; strips_.has_thread(); strips_.next_thread()) {
    while (strips_.has_vertex(state)) {
      const AssembledPrimitive primitive = strips_.next_vertex(state);
      if (primitive.vertex_count == 0) continue;
      send(state, strips_, primitive);
      ++ports_.counters.emitted;
    }
  }
}

void PrimitiveAssembly::pass_token(arch::Token token) {
  ports_.positions.push({.token = token});
  ports_.varyings.push({.token = token});
  ports_.captures.push({.token = token});
  ports_.state.pop();
}

}  // namespace rastrum::golden
