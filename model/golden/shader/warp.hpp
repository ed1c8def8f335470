// The state of a warp, and how beats and texels enter and leave its registers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "model/arch/contract/isa.hpp"
#include "model/arch/contract/shader.hpp"

namespace rastrum::golden {

/// Bit 4 q + l stands for lane l of quad q.
using ThreadMask = std::uint64_t;
inline constexpr unsigned kWarpThreads = 4 * arch::kWarpQuads;
/// Beyond the program's registers: the address of the join that a sleeping thread waits for.
inline constexpr unsigned kWakeRegister = arch::kShaderRegisters;

constexpr std::uint8_t lanes_of(ThreadMask mask, unsigned quad) { return mask >> 4 * quad & 0xf; }

/// Where the texels of one sampled quad go.
struct FetchTag {
  struct Warp* warp = nullptr;
  std::uint8_t quad = 0;
  std::uint8_t lanes = 0;
  std::uint8_t destination = 0;
  std::uint8_t write_mask = 0;
  bool last = false;  ///< Of its fetch.
};

/// One register, or one local word, of every thread.
using Row = std::array<std::uint32_t, kWarpThreads>;

struct Warp {
  alignas(64) std::array<Row, kWakeRegister + 1> registers{};
  std::vector<Row> local = std::vector<Row>(1);  ///< Never empty, and never shrinks.
  unsigned local_words = 0;
  ThreadMask lanes = 0;  ///< Those of the inputs, less the discarded.
  ThreadMask awake = 0;
  unsigned quads = 0;
  unsigned address = 0;   ///< Of the next instruction.
  unsigned executed = 0;  ///< Instructions so far.
  unsigned fetches = 0;   ///< Started in this clause.
  bool stopped = false;   ///< Did not reach its `end`, so its outputs are zero.

  ThreadMask present() const { return ~ThreadMask{0} >> (kWarpThreads - 4 * quads); }

  void clear() {
    lanes = 0;
    quads = address = executed = fetches = 0;
    stopped = false;
  }

  /// Takes input `slot` of the quad being filled, and returns the slot that comes next.
  unsigned load(const arch::QuadBeat& beat, unsigned slot, const arch::ShaderState& state) {
    if ((slot | quads) == 0) reserve_local(state);
    Row* const rows =
        state.local_inputs ? &local[4 * slot] : &registers[4 * slot % arch::kShaderRegisters];
    for (unsigned component = 0; component < 4; ++component) {
      std::memcpy(&rows[component][4 * quads], &beat.value[component],
                  sizeof beat.value[component]);
    }
    if (slot == 0) lanes |= ThreadMask{beat.lanes} << 4 * quads;
    if (slot + 1 < state.input_count) return slot + 1;
    ++quads;
    awake = present();
    return 0;
  }

  void reserve_local(const arch::ShaderState& state);

  /// How many beats a quad sends.
  unsigned output_beats(const arch::ShaderState& state, unsigned quad) const {
    return state.counted_outputs ? 1 + std::ranges::max(output_counts(state, quad))
                                 : state.output_count;
  }
  /// For counted outputs: the slots that each lane has after the first.
  std::array<std::uint32_t, 4> output_counts(const arch::ShaderState& state, unsigned quad) const;
  void unload(const arch::ShaderState& state, unsigned quad, unsigned slot,
              arch::QuadBeat& beat) const;
};

void write_back(const FetchTag& tag, const arch::TexelQuad& texels);

/// Warps that take turns at once, in a core of `slots`.
constexpr unsigned live_warp_limit(unsigned slots) {
  return slots > arch::kSpareWarps ? slots - arch::kSpareWarps : 1;
}

/// Whether a draw lets one more warp start while `live` are alive.
constexpr bool allows_another_warp(const arch::ShaderState& state, unsigned live) {
  return (state.live_warp_limit == 0 || live < state.live_warp_limit) &&
         (live == 0 || (live + 1) * state.local_words <= arch::kShaderLocalWords);
}

}  // namespace rastrum::golden
