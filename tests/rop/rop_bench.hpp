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
  std::uint32_t coverage = 0xf;
  std::uint8_t lanes = 0xf;
  std::uint16_t layer = 0;
};

/// The ROP, before a depth unit that passes the samples whose primitive id has their bit clear.
/// `state` starts with one RGBA8 target and every test off.
class RopTest : public testing::Test {
 protected:
  using Bench = UnitBench<golden::Rop, timed::Rop>;
  static constexpr unsigned kSide = 256;
  static constexpr std::uint32_t kTargetBytes = kSide * kSide * 4;

  static arch::Target target_at(std::uint32_t address, arch::Format format, unsigned width = kSide,
                                unsigned height = kSide) {
    const arch::TileShape shape(format);
    return {address, shape.size_bytes(width, height),
            static_cast<std::uint16_t>(shape.tiles_per_row(width)), format};
  }
  static std::uint32_t address_of(const arch::Target& target, unsigned x, unsigned y) {
    return target.address + arch::TileShape(target.format).offset_bytes(x, y, target.tiles_per_row);
  }
  static Words element(const Bench::Result& result, const arch::Target& target, unsigned x,
                       unsigned y, unsigned plane = 0) {
    const auto stored =
        result.memory.load<Words>(address_of(target, x, y) + plane * target.plane_bytes);
    Words words{};
    std::memcpy(words.data(), stored.data(), arch::element_bytes(target.format));
    return words;
  }
  static std::uint32_t pixel(const Bench::Result& result, const arch::Target& target, unsigned x,
                             unsigned y, unsigned plane = 0) {
    return element(result, target, x, y, plane)[0];
  }

  RopTest() {
    bench.memory.grow_to(2 * kTargetBytes);
    bench.serve<arch::FragmentQuad, arch::Verdict>(
        "shaded", "verdicts", [](const arch::FragmentQuad& quad) {
          return arch::Verdict{quad.coverage & ~quad.primitive_id, quad.token};
        });
  }

  /// Sets every pixel of the quad at (x, y).
  void preset(const arch::Target& target, unsigned x, unsigned y, const Words& value) {
    const std::size_t size = arch::element_bytes(target.format);
    for (unsigned lane = 0; lane < 4; ++lane) {
      const std::uint32_t address = address_of(target, x + lane % 2, y + lane / 2);
      std::memcpy(bench.memory.view(address, size).data(), value.data(), size);
    }
  }

  void add_beat(const Rgba& value, std::uint8_t lanes = 0xf) {
    arch::QuadBeat beat{.lanes = lanes};
    for (std::size_t i = 0; i < 4; ++i) beat.value[i].fill(std::bit_cast<std::uint32_t>(value[i]));
    bench.in.colors.push_back(beat);
  }

  void add(const PlainQuad& quad) {
    bench.in.fragments.push_back({.coverage = quad.coverage,
                                  .x = static_cast<std::uint16_t>(quad.x),
                                  .y = static_cast<std::uint16_t>(quad.y),
                                  .layer = quad.layer});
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
    rule.blend = true;
    rule.blend_color = rule.blend_alpha = {op, source, target};
  }

  Bench bench;
  arch::RopState state{.targets = {target_at(0, arch::Format::kR8g8b8a8)},
                       .rules = {arch::ColorRule{.mask = 0xf}},
                       .output_count = 1,
                       .alpha_compare = arch::Compare::kAlways};
  arch::Target& color = state.targets[0];
  arch::ColorRule& rule = state.rules[0];

 private:
  void end_with(arch::Token token, const arch::RopState& draw_state) {
    bench.in.state.push_back(draw_state);
    bench.in.fragments.push_back({.token = token});
    bench.in.colors.push_back({.token = token});
  }
};

}  // namespace rastrum::test
