// Draws for primitive assembly, and what OpenGL's definitions make of them.
#pragma once

#include <numeric>

#include "model/golden/common/cache_tags.hpp"
#include "model/golden/primitive/primitive_assembly.hpp"
#include "model/tlm/primitive/primitive_assembly.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {

using arch::Token;
using Bench = UnitBench<golden::PrimitiveAssembly, timed::PrimitiveAssembly>;
using Indices = std::vector<std::uint32_t>;
using Slot = std::array<std::uint32_t, 4>;
using Words = std::array<Slot, 3>;
using Thread = std::vector<Slot>;

inline constexpr std::uint32_t kCut = ~0U;
inline constexpr std::uint32_t kNextInstance = kCut - 1;

/// A slot says whose it is. `draw` counts from 1.
inline Slot slot_of(std::uint32_t index, std::uint32_t slot, std::uint32_t draw,
                    bool starts = false) {
  return {index, slot, draw, starts && slot == 1};
}

inline void set_lane(arch::QuadBeat& beat, std::uint32_t lane, const Slot& slot) {
  for (int c = 0; c < 4; ++c) beat.value[c][lane] = slot[c];
  beat.lanes |= 1 << lane;
}

inline void add_emitted(Bench& bench, std::uint32_t slots, const std::vector<Indices>& threads) {
  auto& beats = bench.in.emitted;
  std::size_t first = 0;
  for (std::size_t number = 0; number < threads.size(); ++number) {
    if (number % 4 == 0) first = beats.size();
    Thread thread(1);
    bool starts = true;
    for (const std::uint32_t index : threads[number]) {
      for (std::uint32_t slot = 0; slot < slots && index < kNextInstance; ++slot) {
        thread.push_back(slot_of(index, slot, bench.in.state.size(), starts));
      }
      starts = index >= kNextInstance;
    }
    thread[0][0] = thread.size() - 1;
    beats.resize(std::max(beats.size(), first + thread.size()));
    for (std::size_t i = 0; i < thread.size(); ++i)
      set_lane(beats[first + i], number % 4, thread[i]);
  }
}

/// `threads` are the vertices and cuts that a geometry shader emits. Some quads are part full.
inline void add_draw(Bench& bench, const arch::PrimitiveAssemblyState& state,
                     const Indices& indices, const std::vector<Indices>& threads = {},
                     bool fills_quads = false) {
  golden::CacheTags tags(1, bench.config.vertex_cache.entries,
                         bench.config.vertex_cache.replacement);
  const std::uint32_t slots = golden::shaded_slots(state);
  bench.in.state.push_back(state);
  std::uint32_t lane = 0;
  for (const std::uint32_t index : indices) {
    if (index >= kNextInstance) {
      bench.in.references.push_back({.cut = true, .next_instance = index == kNextInstance});
      continue;
    }
    const auto found = tags.look_up(0, index);
    bench.in.references.push_back({Token::kData, !found.hit, static_cast<std::uint8_t>(found.way)});
    if (found.hit) continue;
    if (lane == 0) bench.in.vertices.resize(bench.in.vertices.size() + slots);
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      set_lane(bench.in.vertices[bench.in.vertices.size() - slots + slot], lane,
               slot_of(index, slot, bench.in.state.size()));
    }
    lane = index % 7 == 3 && !fills_quads ? 0 : (lane + 1) % 4;
  }
  add_emitted(bench, state.position_slots + state.varying_count, threads);
  const Token token = slots == 0 ? Token::kBarrier : Token::kEndOfDraw;
  bench.in.references.push_back({.token = token});
  bench.in.vertices.push_back({.token = token});
  bench.in.emitted.push_back({.token = token});
}

/// The inputs of each thread. A quad starts with its ids, which name no draw.
inline std::vector<Thread> threads_of(const std::vector<arch::QuadBeat>& beats) {
  std::vector<Thread> threads;
  for (const arch::QuadBeat& beat : beats) {
    const int lanes = std::popcount(beat.lanes);
    if (beat.value[2][0] == 0) threads.resize(threads.size() + lanes);
    for (int lane = 0; lane < lanes; ++lane) {
      const auto& [x, y, z, w] = beat.value;
      threads[threads.size() - lanes + lane].push_back({x[lane], y[lane], z[lane], w[lane]});
    }
  }
  return threads;
}

/// The places, in a strip of `count` vertices, of each primitive's.
inline std::vector<Indices> define_strip(const arch::PrimitiveAssemblyState& state,
                                         std::uint32_t count) {
  using enum arch::Topology;
  std::vector<Indices> found;
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto is = [&](arch::Topology wanted, std::uint32_t period, std::uint32_t size) {
      return state.topology == wanted && i % period == 0 && i + size <= count;
    };
    if (is(kPoints, 1, 1)) found.push_back({i});
    if (is(kLines, 2, 2) || is(kLineStrip, 1, 2) || is(kLineLoop, 1, 2))
      found.push_back({i, i + 1});
    if (is(kTriangles, 3, 3)) found.push_back({i, i + 1, i + 2});
    if (is(kTriangleStrip, 1, 3)) found.push_back({i + i % 2, i + 1 - i % 2, i + 2});
    if (is(kTriangleFan, 1, 3) || is(kPolygon, 1, 3)) found.push_back({0, i + 1, i + 2});
    if (is(kQuads, 4, 4)) {
      found.push_back({i, i + 1, state.provoking_first ? i + 2 : i + 3});
      found.push_back({state.provoking_first ? i : i + 1, i + 2, i + 3});
    }
    if (is(kQuadStrip, 2, 4)) found.insert(found.end(), {{i + 2, i, i + 3}, {i, i + 1, i + 3}});
    if (is(kLinesAdjacency, 4, 4) || is(kLineStripAdjacency, 1, 4)) {
      found.push_back({i, i + 1, i + 2, i + 3});
    }
    if (is(kTrianglesAdjacency, 6, 6)) found.push_back({i, i + 1, i + 2, i + 3, i + 4, i + 5});
    if (!is(kTriangleStripAdjacency, 2, 6)) continue;
    const std::uint32_t ahead = i + 8 > count ? i + 5 : i + 6;
    found.push_back(i % 4 == 0 ? Indices{i, i == 0 ? 1 : i - 2, i + 2, ahead, i + 4, i + 3}
                               : Indices{i + 2, i - 2, i, i + 3, i + 4, ahead});
  }
  if (state.topology == kLineLoop && count > 1) found.push_back({count - 1, 0});
  return found;
}

struct Defined {
  Indices indices;
  Indices places;  ///< In its strip.
  std::uint32_t id = 0;
};

inline std::vector<Defined> define(const arch::PrimitiveAssemblyState& state, Indices indices) {
  using enum arch::Topology;
  const bool has_shader = golden::has_geometry_shader(state);
  std::vector<Defined> primitives;
  Indices strip;
  std::uint32_t id = 0;
  indices.push_back(kCut);
  for (const std::uint32_t index : indices) {
    if (index < kNextInstance) {
      strip.push_back(index);
      continue;
    }
    for (Indices& places : define_strip(state, strip.size())) {
      if (!has_shader && places.size() == 4) places = {places[1], places[2]};
      if (!has_shader && places.size() == 6) places = {places[0], places[2], places[4]};
      const bool starts_late =
          state.topology == kTriangleFan ||
          ((state.topology == kTriangleStrip || state.topology == kQuadStrip) &&
           places[0] > places[1]);
      if (has_shader && state.provoking_first && starts_late) {
        places = {places[1], places[2], places[0]};
      }
      const bool is_quad = state.topology == kQuads || state.topology == kQuadStrip;
      Defined& primitive = primitives.emplace_back(Defined{{}, places, id});
      for (const std::uint32_t place : places) primitive.indices.push_back(strip[place]);
      if (is_quad && primitives.size() % 2 == 1) continue;
      if (state.topology != kPolygon || places[2] + 1 == strip.size()) ++id;
    }
    strip.clear();
    if (index == kNextInstance) id = 0;
  }
  return primitives;
}

/// The values that must leave the unit.
class Expected {
 public:
  void add_draw(const arch::PrimitiveAssemblyState& state, const Indices& indices,
                const std::vector<Indices>& threads) {
    using enum arch::Topology;
    generated_.push_back(0);
    for (const Defined& primitive : define(state, indices)) {
      golden::has_geometry_shader(state) ? add_thread(state, primitive) : add(state, primitive);
    }
    const auto strips = std::array{kPoints, kPoints, kLineStrip, kTriangleStrip}.at(
        static_cast<int>(state.emitted_shape));
    for (const Indices& thread : threads) {
      for (const Defined& primitive : define({strips}, thread)) add(state, primitive);
    }
  }

  void check(const Bench::Result& result) const {
    EXPECT_TRUE(data_of(result.out.positions) == positions_);
    EXPECT_TRUE(data_of(result.out.varyings) == varyings_);
    EXPECT_TRUE(data_of(result.out.captures) == captures_);
    EXPECT_TRUE(threads_of(result.out.geometry_inputs) == threads_);
    EXPECT_TRUE(std::ranges::equal(result.out.generated, generated_, {}, &arch::Retirement::count));
  }

 private:
  static std::vector<Words> data_of(const std::vector<arch::PrimitiveBeat>& beats) {
    std::vector<Words> data;
    for (const arch::PrimitiveBeat& beat : beats) {
      if (beat.token == Token::kData) data.push_back(std::bit_cast<Words>(beat.value));
    }
    return data;
  }

  void add_thread(const arch::PrimitiveAssemblyState& state, const Defined& primitive) {
    Thread& thread = threads_.emplace_back(1, Slot{primitive.id});
    for (const std::uint32_t index : primitive.indices) {
      for (std::uint32_t slot = 0; slot < state.geometry_input_slots; ++slot) {
        thread.push_back(slot_of(index, slot, generated_.size()));
      }
    }
  }

  void add(const arch::PrimitiveAssemblyState& state, const Defined& primitive) {
    for (int slot = 0; slot < state.position_slots + state.varying_count; ++slot) {
      const int varying = slot - state.position_slots;
      Words words{};
      for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
        words[i] = slot_of(primitive.indices[i], slot, generated_.size(),
                           golden::has_geometry_shader(state) && primitive.places[i] == 0);
        if (state.has_primitive_id && varying == state.primitive_id_varying) {
          words[i].fill(primitive.id);
        }
      }
      if (!state.discards) (varying < 0 ? positions_ : varyings_).push_back(words);
      if (state.captures && varying >= 0) captures_.push_back(words);
    }
    ++generated_.back();
  }

  std::vector<Words> positions_;
  std::vector<Words> varyings_;
  std::vector<Words> captures_;
  std::vector<Thread> threads_;
  Indices generated_;
};

}  // namespace rastrum::test
