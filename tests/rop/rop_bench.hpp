#pragma once

#include "model/golden/rop/rop.hpp"
#include "model/tlm/rop/rop.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {

using Rgba = std::array<float, 4>;
using Words = std::array<std::uint32_t, 4>;

/// A quad whose pixels are all alike.
struct PlainQuad {
  unsigned x = 0;
  unsigned y = 0;
  Rgba color{1, 1, 1, 1};
  float depth = 0.5F;
  std::uint8_t coverage = 0xf;
  std::uint8_t lanes = 0xf;
  bool front = true;
};

/// The ROP, with room in memory for two targets. `state` starts with every test off.
class RopTest : public testing::Test {
 protected:
  using Bench = UnitBench<golden::Rop, timed::Rop>;
  static constexpr unsigned kSide = 256;
  static constexpr std::uint32_t kTargetBytes = kSide * kSide * 4;

  static arch::Target target_at(std::uint32_t address, arch::Format format) {
    return {address, static_cast<std::uint16_t>(arch::TileShape(format).tiles_per_row(kSide)),
            format};
  }
  static std::uint32_t address_of(const arch::Target& target, unsigned x, unsigned y) {
    return target.address + arch::TileShape(target.format).offset_bytes(x, y, target.tiles_per_row);
  }
  static std::uint32_t pixel(const Bench::Result& result, const arch::Target& target, unsigned x,
                             unsigned y) {
    const auto word = result.memory.load<std::uint32_t>(address_of(target, x, y));
    return word & ((1ULL << 8 * arch::element_bytes(target.format)) - 1);
  }

  RopTest() { bench.memory.grow_to(2 * kTargetBytes); }

  /// Sets every pixel of the quad at (x, y).
  void preset(const arch::Target& target, unsigned x, unsigned y, std::uint32_t value) {
    const std::size_t size = arch::element_bytes(target.format);
    for (unsigned lane = 0; lane < 4; ++lane) {
      const std::uint32_t address = address_of(target, x + lane % 2, y + lane / 2);
      std::memcpy(bench.memory.view(address, size).data(), &value, size);
    }
  }

  void add_beat(const Rgba& value, std::uint8_t lanes) {
    arch::QuadBeat beat{.lanes = lanes};
    for (std::size_t i = 0; i < 4; ++i) beat.value[i].fill(std::bit_cast<std::uint32_t>(value[i]));
    bench.in.colors.push_back(beat);
  }

  void add(const PlainQuad& quad) {
    bench.in.fragments.push_back({.depth = {quad.depth, quad.depth, quad.depth, quad.depth},
                                  .x = static_cast<std::uint16_t>(quad.x),
                                  .y = static_cast<std::uint16_t>(quad.y),
                                  .coverage = quad.coverage,
                                  .front = quad.front});
    add_beat(quad.color, quad.lanes);
  }

  /// A rectangle from the origin, 4×4 pixels at a time.
  void add_rectangle(unsigned width, unsigned height, PlainQuad quad = {}) {
    for (unsigned i = 0; i < width * height / 4; ++i) {
      quad.x = i / 4 % (width / 4) * 4 + i % 2 * 2;
      quad.y = i / width * 4 + i / 2 % 2 * 2;
      add(quad);
    }
  }

  void end_draw() { end_with(arch::Token::kEndOfDraw, state); }
  void barrier() { end_with(arch::Token::kBarrier, {}); }

  Bench::Result finish(const Stalls& stalls = {}) {
    end_draw();
    barrier();
    return bench.check(stalls);
  }

  void blend(arch::BlendFactor source, arch::BlendFactor target,
             arch::BlendOp op = arch::BlendOp::kAdd) {
    state.blend = true;
    state.blend_color = state.blend_alpha = {op, source, target};
  }

  Bench bench;
  arch::RopState state{.color = target_at(0, arch::Format::kR8g8b8a8),
                       .depth = target_at(kTargetBytes, arch::Format::kZ24s8),
                       .output_count = 1,
                       .alpha_compare = arch::Compare::kAlways,
                       .depth_compare = arch::Compare::kAlways,
                       .stencil_front = {.compare = arch::Compare::kAlways},
                       .stencil_back = {.compare = arch::Compare::kAlways},
                       .color_mask = 0xf};

 private:
  void end_with(arch::Token token, const arch::RopState& draw_state) {
    bench.in.state.push_back(draw_state);
    bench.in.fragments.push_back({.token = token});
    bench.in.colors.push_back({.token = token});
  }
};

}  // namespace rastrum::test
