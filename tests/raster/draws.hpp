// Draws for setup, the rasterizer and the interpolator, run one unit after the other.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "model/arch/contract/clipper.hpp"
#include "model/arch/contract/raster.hpp"

namespace rastrum::test {

/// A vertex in window coordinates.
struct At {
  float x;
  float y;
  float z = 0;
  float w = 1;
};

struct Draw {
  /// The viewport leaves coordinates as they are.
  arch::SetupState setup{.viewport_scale = {1, 1, 1}, .scissor_x1 = 64, .scissor_y1 = 64};
  arch::RasterizerState rasterizer{0, 1};
  arch::InterpolatorState interpolator{.inputs = {{{arch::InputSource::kPosition, 0, 15}}},
                                       .input_count = 1};
  std::vector<arch::ClippedPrimitive> primitives;
  std::vector<arch::PrimitiveBeat> varyings;
  arch::Token token = arch::Token::kEndOfDraw;

  /// Adds an unclipped primitive.
  Draw& add(arch::Shape shape, const std::array<At, 3>& vertices);
  Draw& triangle(At a, At b, At c) { return add(arch::Shape::kTriangle, {a, b, c}); }
  Draw& line(At from, At to) { return add(arch::Shape::kLine, {from, to}); }
  Draw& point(At centre, float size);
};

using Pixel = std::pair<int, int>;

struct Fragment {
  std::uint32_t primitive_id;
  float depth;
  bool front;
  std::vector<std::array<float, 4>> inputs;
  unsigned samples;  ///< A bit for each that is covered.
  unsigned layer;
};

struct Drawn {
  std::multimap<Pixel, Fragment> fragments;
  std::vector<arch::RasterPrimitive> rasters;
  std::vector<arch::RasterQuad> quads;
  std::uint64_t culled = 0;
  std::uint64_t setup_cycles = 0;
  std::uint64_t rasterizer_cycles = 0;
  std::uint64_t interpolator_cycles = 0;

  /// Sorted by x, then y; a pixel that is drawn twice is there twice.
  std::vector<Pixel> pixels() const;
  const Fragment& at(int x, int y) const;
};

/// Runs each unit at all three levels, and expects them to agree in bits and in cycles.
Drawn draw_all(const std::vector<Draw>& draws, unsigned stall_percent, unsigned seed);
inline Drawn drawn(const Draw& draw) { return draw_all({draw}, 0, 1); }

/// The pixels from (x0, y0) up to but not including (x1, y1), sorted likewise.
std::vector<Pixel> rectangle(int x0, int y0, int x1, int y1);

}  // namespace rastrum::test
