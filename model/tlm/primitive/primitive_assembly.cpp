#include "model/tlm/primitive/primitive_assembly.hpp"

#include <bit>

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {

PrimitiveAssembly::PrimitiveAssembly(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      store_(ports.config.vertex_cache.entries),
      loaded_(scheduler, arch::kVerticesLoadedAhead),
      assembled_(scheduler, arch::kAssembledDepth) {
  scheduler.spawn(load());
  scheduler.spawn(build());
  scheduler.spawn(read_out());
}

Task PrimitiveAssembly::load() {
  int slot = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.vertices.valid(now);
    now = co_await ports_.state.valid(now);
    if (slot == 0) now = co_await loaded_.room(now);
    const arch::PrimitiveAssemblyState state = ports_.state.front();
    const arch::QuadBeat& beat = ports_.vertices.front();
    if (beat.token != arch::Token::kData) {
      loaded_.push(now + 1, state);
      ports_.state.pop(now);
      ports_.vertices.pop(now++);
      continue;
    }
    const bool is_last_slot = slot + 1 == state.position_slots + state.varying_count;
    store_.write(beat, slot, is_last_slot);
    for (int lanes = std::popcount(beat.lanes); lanes > 0; --lanes, ++now) {
      if (slot == 0) {
        now = co_await loaded_.room(now);
        loaded_.claim();
      }
      if (is_last_slot) {
        loaded_.back() = state;
        loaded_.deliver(now + 1);
      }
    }
    ports_.vertices.pop(now - 1);
    slot = is_last_slot ? 0 : slot + 1;
  }
}

Task PrimitiveAssembly::build() {
  golden::PrimitiveBuilder builder;
  arch::PrimitiveAssemblyState state{};
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.references.valid(now);
    now = co_await assembled_.room(now);
    const arch::VertexReference reference = ports_.references.front();
    const bool takes_loaded = reference.miss || reference.token != arch::Token::kData;
    if (takes_loaded) {
      now = co_await loaded_.valid(now);
      state = loaded_.front();
    }
    if (reference.token == arch::Token::kData) {
      const auto primitive = builder.add(state, store_.resolve(reference, builder.anchor()));
      if (primitive.vertex_count > 0) queue(now, state, primitive);
    } else {
      if (const auto closing = builder.finish(state); closing.vertex_count > 0) {
        queue(now, state, closing);
        now = co_await assembled_.room(now + 1);
      }
      assembled_.push(now + arch::kAssembledCycles, {.token = reference.token});
    }
    if (takes_loaded) loaded_.pop(now);
    ports_.references.pop(now);
  }
}

void PrimitiveAssembly::queue(Cycle now, const arch::PrimitiveAssemblyState& state,
                              const golden::AssembledPrimitive& primitive) {
  assembled_.push(now + arch::kAssembledCycles,
                  {primitive, arch::Token::kData, state.position_slots, state.varying_count});
  ++ports_.counters.primitives;
}

Task PrimitiveAssembly::read_out() {
  for (Cycle now = 0;;) {
    now = co_await assembled_.valid(now);
    const Assembled& item = assembled_.front();
    if (item.token != arch::Token::kData) {
      now = co_await ports_.positions.room(now);
      now = co_await ports_.varyings.room(now);
      ports_.positions.push(now + arch::kAssemblyLatencyCycles, {.token = item.token});
      ports_.varyings.push(now + arch::kAssemblyLatencyCycles, {.token = item.token});
      ++now;
    }
    for (int slot = 0; slot < item.position_slots + item.varying_count; ++slot, ++now) {
      auto& output = slot < item.position_slots ? ports_.positions : ports_.varyings;
      now = co_await output.room(now);
      store_.read(item.primitive, slot, output.back());
      output.push(now + arch::kAssemblyLatencyCycles);
    }
    assembled_.pop(now - 1);
  }
}

}  // namespace rastrum::timed
