#pragma once

#include "model/golden/depth/depth_stencil.hpp"
#include "model/tlm/depth/depth_stencil.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {

/// A quad whose pixels are all alike.
struct FlatQuad {
  unsigned x = 0;
  unsigned y = 0;
  float depth = 0.5F;
  std::uint32_t coverage = 0xf;
  bool front = true;
  bool last = false;
  std::uint16_t layer = 0;
};

/// The depth unit, with memory for four targets. `state` starts early, with every test off.
class DepthBench : public testing::Test {
 protected:
  using Bench = UnitBench<golden::DepthStencil, timed::DepthStencil>;
  static constexpr unsigned kSide = 64;
  static constexpr unsigned kPlanes = 16;
  static constexpr std::uint32_t kTargetBytes = kSide * kSide * 8 * kPlanes;

  static arch::Target target_in(unsigned place, arch::Format format) {
    const arch::TileShape shape(format);
    return {place * kTargetBytes, shape.size_bytes(kSide, kSide),
            static_cast<std::uint16_t>(shape.tiles_per_row(kSide)), format};
  }
  static std::uint32_t address_of(const arch::Target& target, unsigned x, unsigned y,
                                  unsigned plane) {
    return target.address + plane * target.plane_bytes +
           arch::TileShape(target.format).offset_bytes(x, y, target.tiles_per_row);
  }
  static std::uint64_t element(const Bench::Result& result, const arch::Target& target, unsigned x,
                               unsigned y, unsigned plane = 0) {
    return result.memory.load<std::uint64_t>(address_of(target, x, y, plane)) &
           ~0ULL >> (64 - 8 * arch::element_bytes(target.format));
  }
  /// Of the survivors or the verdicts, without the tokens.
  static std::vector<std::uint32_t> coverages(const auto& items) {
    std::vector<std::uint32_t> all;
    for (const auto& item : items) {
      if (item.token == arch::Token::kData) all.push_back(item.coverage);
    }
    return all;
  }

  DepthBench() { bench.memory.grow_to(4 * std::size_t{kTargetBytes}); }

  /// Sets every pixel of the quad at (x, y) of the present target.
  void preset(unsigned x, unsigned y, std::uint64_t value, unsigned plane = 0) {
    const std::size_t size = arch::element_bytes(state.target.format);
    for (unsigned lane = 0; lane < 4; ++lane) {
      const std::uint32_t address = address_of(state.target, x + lane % 2, y + lane / 2, plane);
      std::memcpy(bench.memory.view(address, size).data(), &value, size);
    }
  }
  void preset_all(std::uint64_t value) {
    for (unsigned i = 0; i < kSide * kSide / 4; ++i)
      preset(2 * i % kSide, 2 * i / kSide * 2, value);
  }

  /// In a late draw, the quad also comes back shaded.
  void add(const arch::RasterQuad& quad) {
    bench.in.quads.push_back(quad);
    if (!state.late || quad.coverage == 0) return;
    bench.in.shaded.push_back({.depth = quad.depth,
                               .depth_per_x = quad.depth_per_x,
                               .depth_per_y = quad.depth_per_y,
                               .coverage = quad.coverage,
                               .primitive_id = quad.primitive_id,
                               .x = quad.x,
                               .y = quad.y,
                               .layer = quad.layer,
                               .front = quad.front});
  }
  static arch::RasterQuad raster_quad(const FlatQuad& quad) {
    return {.depth = {quad.depth, quad.depth, quad.depth, quad.depth},
            .coverage = quad.coverage,
            .x = static_cast<std::uint16_t>(quad.x),
            .y = static_cast<std::uint16_t>(quad.y),
            .layer = quad.layer,
            .front = quad.front,
            .last = quad.last};
  }
  void add_flat(const FlatQuad& quad) { add(raster_quad(quad)); }

  /// A square from (quad.x, quad.y), 4×4 pixels at a time.
  void add_square(unsigned side, const FlatQuad& corner) {
    FlatQuad quad = corner;
    for (unsigned i = 0; i < side * side / 4; ++i) {
      quad.x = corner.x + i / 4 % (side / 4) * 4 + i % 2 * 2;
      quad.y = corner.y + i / side * 4 + i / 2 % 2 * 2;
      add_flat(quad);
    }
  }

  void end_draw() { end_with(arch::Token::kEndOfDraw, state); }
  void barrier() { end_with(arch::Token::kBarrier, {}); }
  void command(const arch::CacheCommand& cache) {
    end_with(arch::Token::kEndOfDraw, {.cache = cache});
  }

  Bench::Result finish(const Stalls& stalls = {}) {
    end_draw();
    barrier();
    return bench.check(stalls);
  }

  Bench bench;
  arch::DepthStencilState state{.depth_max = 1,
                                .target = target_in(0, arch::Format::kZ24s8),
                                .depth_compare = arch::Compare::kAlways,
                                .stencil_front = {.compare = arch::Compare::kAlways},
                                .stencil_back = {.compare = arch::Compare::kAlways}};

 private:
  void end_with(arch::Token token, const arch::DepthStencilState& draw_state) {
    bench.in.state.push_back(draw_state);
    bench.in.quads.push_back({.token = token});
    bench.in.shaded.push_back({.token = token});
  }
};

}  // namespace rastrum::test
