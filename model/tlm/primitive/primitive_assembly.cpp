#include "model/tlm/primitive/primitive_assembly.hpp"

#include <bit>

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {

using arch::kAssemblyLatencyCycles;
using arch::Token;
using golden::has_geometry_shader;

/// To read an emitted vertex's extras, and then to see whether it starts a strip.
constexpr Cycle kProbeCycles = 2;

PrimitiveAssembly::PrimitiveAssembly(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      store_(ports.config.vertex_cache.entries),
      loaded_(scheduler, arch::kVerticesLoadedAhead),
      assembled_(scheduler, arch::kAssembledDepth),
      announcements_(scheduler, arch::kGeometryDrawDepth),
      strips_ended_(scheduler, 1) {
  scheduler.spawn(load());
  scheduler.spawn(build());
  scheduler.spawn(read_out());
  scheduler.spawn(take_emitted());
}

Task PrimitiveAssembly::load() {
  std::uint32_t slot = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.vertices.valid(now);
    now = co_await ports_.state.valid(now);
    if (slot == 0) now = co_await loaded_.room(now);
    const State state = ports_.state.front();
    const arch::QuadBeat& beat = ports_.vertices.front();
    if (beat.token != Token::kData) {
      loaded_.push(now + 1, state);
      ports_.state.pop(now);
      ports_.vertices.pop(now++);
      continue;
    }
    const bool is_last_slot = slot + 1 == golden::shaded_slots(state);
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
  State state{};
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.references.valid(now);
    now = co_await assembled_.room(now);
    const arch::VertexReference reference = ports_.references.front();
    const bool takes_loaded = reference.miss || reference.token != Token::kData;
    if (takes_loaded) {
      now = co_await loaded_.valid(now);
      state = loaded_.front();
    }
    if (reference.token != Token::kData) {
      if (const auto closing = builder.finish(state); closing.vertex_count > 0) {
        queue(now, state, closing);
        now = co_await assembled_.room(now + 1);
      }
      builder.count_from_zero();
      assembled_.push(now + arch::kAssembledCycles, {.state = state, .token = reference.token});
    } else if (reference.cut) {
      queue(now, state, builder.finish(state));
      if (reference.next_instance) builder.count_from_zero();
    } else {
      const auto primitive = builder.add(state, store_.resolve(reference, builder.anchor()));
      if (primitive.vertex_count > 0) queue(now, state, primitive);
    }
    if (takes_loaded) loaded_.pop(now);
    ports_.references.pop(now);
  }
}

void PrimitiveAssembly::queue(Cycle now, const State& state,
                              const golden::AssembledPrimitive& primitive) {
  assembled_.push(now + arch::kAssembledCycles, {primitive, state});
  ports_.counters.primitives += primitive.vertex_count > 0;
}

inline PrimitiveAssembly::Route PrimitiveAssembly::route_of(const State& state, int slot) {
  const bool is_varying = slot >= state.position_slots;
  Route route;
  if (!state.discards) route.drawn = is_varying ? &ports_.varyings : &ports_.positions;
  if (state.captures && is_varying) route.captured = &ports_.captures;
  return route;
}

inline void PrimitiveAssembly::send(Route route, const auto& source, const State& state,
                                    const golden::AssembledPrimitive& primitive, int slot,
                                    Cycle now) {
  const auto send_to = [&](Channel<arch::PrimitiveBeat>& output) {
    source.read(state, primitive, slot, output.back());
    output.push(now + kAssemblyLatencyCycles);
  };
  if (route.drawn != nullptr) send_to(*route.drawn);
  if (route.captured != nullptr) send_to(*route.captured);
}

Task PrimitiveAssembly::read_out() {
  std::uint32_t primitives = 0;
  bool is_announced = false;
  for (Cycle now = 0;;) {
    now = co_await assembled_.valid(now);
    const auto& [primitive, state, token] = assembled_.front();
    if (token == Token::kData && primitive.vertex_count == 0) {
      assembled_.pop(now++);
      continue;
    }
    if (has_geometry_shader(state) && !std::exchange(is_announced, true)) {
      now = co_await announcements_.room(now);
      announcements_.push(++now, {state});
    }
    if (token != Token::kData) {
      if (is_announced) co_await end_geometry_inputs(token, now);
      for (auto* output : {&ports_.positions, &ports_.varyings, &ports_.captures}) {
        now = co_await output->room(now);
      }
      if (!std::exchange(is_announced, false)) {
        now = co_await ports_.geometry_inputs.room(now);
        now = co_await announcements_.room(now);
        ports_.geometry_inputs.push(now + kAssemblyLatencyCycles, {.token = token});
        announcements_.push(now + 1, {state, std::exchange(primitives, 0)});
      }
      for (auto* output : {&ports_.positions, &ports_.varyings, &ports_.captures}) {
        output->push(now + kAssemblyLatencyCycles, {.token = token});
      }
      ++now;
    } else if (is_announced) {
      feeder_.add(state, store_, primitive);
      now += feeder_.beat_count() - 1;
    } else {
      for (int slot = 0; slot < state.position_slots + state.varying_count; ++slot, ++now) {
        const Route route = route_of(state, slot);
        if (route.drawn != nullptr) now = co_await route.drawn->room(now);
        if (route.captured != nullptr) now = co_await route.captured->room(now);
        send(route, store_, state, primitive, slot, now);
      }
      ++primitives;
    }
    assembled_.pop(now - 1);
    if (feeder_.is_full()) co_await feed_quad(now);
  }
}

Task PrimitiveAssembly::feed_quad(Cycle& now) {
  for (std::uint32_t number = 0; number < feeder_.beat_count(); ++number, ++now) {
    now = co_await ports_.geometry_inputs.room(now);
    ports_.geometry_inputs.push(now + kAssemblyLatencyCycles, feeder_.beat(number));
  }
  feeder_.clear();
}

Task PrimitiveAssembly::end_geometry_inputs(Token token, Cycle& now) {
  if (!feeder_.is_empty()) {
    ++now;
    co_await feed_quad(now);
  }
  now = co_await ports_.geometry_inputs.room(now);
  ports_.geometry_inputs.push(now + kAssemblyLatencyCycles, {.token = token});
  now = co_await strips_ended_.wait(now + 1);
  strips_ended_.take();
}

Task PrimitiveAssembly::take_emitted() {
  std::uint32_t primitives = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.emitted.valid(now);
    now = co_await announcements_.valid(now);
    const Announcement& draw = announcements_.front();
    const arch::QuadBeat& beat = ports_.emitted.front();
    if (beat.token == Token::kData) {
      const bool is_whole = strips_.take(beat);
      ports_.emitted.pop(now++);
      if (is_whole) co_await send_strips(draw.state, primitives, now);
      continue;
    }
    now = co_await ports_.generated.room(now);
    ports_.generated.push(now + 1, {draw.primitives + std::exchange(primitives, 0), beat.token});
    if (has_geometry_shader(draw.state)) strips_ended_.give(now + 1);
    announcements_.pop(now);
    ports_.emitted.pop(now++);
  }
}

Task PrimitiveAssembly::send_strips(const State& state, std::uint32_t& primitives, Cycle& now) {
  for (; strips_.has_thread(); strips_.next_thread(), ++now) {
    while (strips_.has_vertex(state)) {
      const golden::AssembledPrimitive primitive = strips_.next_vertex(state);
      now += kProbeCycles;
      if (primitive.vertex_count == 0) continue;
      for (int slot = 0; slot < state.position_slots + state.varying_count; ++slot, ++now) {
        now += primitive.vertex_count - 1;
        const Route route = route_of(state, slot);
        if (route.drawn != nullptr) now = co_await route.drawn->room(now);
        if (route.captured != nullptr) now = co_await route.captured->room(now);
        send(route, strips_, state, primitive, slot, now);
      }
      ++primitives;
      ++ports_.counters.emitted;
    }
  }
}

}  // namespace rastrum::timed
