#include "tests/raster/draws.hpp"

#include "model/golden/raster/interpolator.hpp"
#include "model/golden/raster/rasterizer.hpp"
#include "model/golden/raster/setup.hpp"
#include "model/tlm/raster/interpolator.hpp"
#include "model/tlm/raster/rasterizer.hpp"
#include "model/tlm/raster/setup.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {
namespace {

std::multimap<Pixel, Fragment> fragments_of(const std::vector<Draw>& draws,
                                            const std::vector<arch::FragmentQuad>& quads,
                                            std::span<const arch::QuadBeat> beats) {
  std::multimap<Pixel, Fragment> fragments;
  auto draw = draws.begin();
  for (const arch::FragmentQuad& quad : quads) {
    const bool data = quad.token == arch::Token::kData;
    const std::size_t count = data ? draw->interpolator.input_count : 1;
    if (beats.size() < count) throw std::length_error("a quad lacks its beats");
    for (int lane = 0; lane < 4; ++lane) {
      unsigned samples = 0;
      for (int s = 0; s < 8; ++s) samples |= (quad.coverage >> (4 * s + lane) & 1) << s;
      EXPECT_EQ((beats[0].lanes >> lane & 1) != 0, samples != 0);
      if (samples == 0) continue;
      Fragment fragment{quad.primitive_id, quad.depth[lane], quad.front, {}, samples, quad.layer};
      for (const arch::QuadBeat& beat : beats.first(count)) {
        EXPECT_EQ(beat.lanes, beats[0].lanes);
        auto& input = fragment.inputs.emplace_back();
        for (int c = 0; c < 4; ++c) input[c] = std::bit_cast<float>(beat.value[c][lane]);
      }
      fragments.emplace(Pixel{quad.x + lane % 2, quad.y + lane / 2}, std::move(fragment));
    }
    beats = beats.subspan(count);
    if (!data) ++draw;
  }
  EXPECT_EQ(draw, draws.end()) << "a draw did not finish";
  return fragments;
}

}  // namespace

Draw& Draw::add(arch::Shape shape, const std::array<At, 3>& vertices) {
  arch::ClippedPrimitive primitive{.w1 = vertices[1].w,
                                   .w2 = vertices[2].w,
                                   .primitive_id = static_cast<std::uint32_t>(primitives.size()),
                                   .shape = shape,
                                   .last = true,
                                   .boundary = 7};
  for (int v = 0; v < static_cast<int>(shape); ++v) {
    const auto [x, y, z, w] = vertices[v];
    primitive.vertices[v] = {{x * w, y * w, z * w, w}, v == 1 ? 1.0F : 0, v == 2 ? 1.0F : 0};
  }
  primitives.push_back(primitive);
  return *this;
}

Draw& Draw::point(At centre, float size) {
  add(arch::Shape::kPoint, {centre}).primitives.back().point_sizes[0] = size;
  return *this;
}

std::vector<Pixel> Drawn::pixels() const {
  std::vector<Pixel> all;
  all.reserve(fragments.size());
  for (const auto& [pixel, fragment] : fragments) all.push_back(pixel);
  return all;
}

const Fragment& Drawn::at(int x, int y) const {
  if (fragments.count({x, y}) != 1) throw std::out_of_range("the pixel is not drawn just once");
  return fragments.find({x, y})->second;
}

Drawn draw_all(const std::vector<Draw>& draws, unsigned stall_percent, unsigned seed) {
  const Stalls stalls{.percent = stall_percent, .seed = seed};
  UnitBench<golden::Setup, timed::Setup> setup;
  UnitBench<golden::Rasterizer, timed::Rasterizer> rasterizer;
  UnitBench<golden::Interpolator, timed::Interpolator> interpolator;
  for (const Draw& draw : draws) {
    setup.in.state.push_back(draw.setup);
    rasterizer.in.state.push_back(draw.rasterizer);
    interpolator.in.state.push_back(draw.interpolator);
    std::ranges::copy(draw.primitives, std::back_inserter(setup.in.primitives));
    std::ranges::copy(draw.varyings, std::back_inserter(interpolator.in.varyings));
    setup.in.primitives.push_back({.token = draw.token});
    interpolator.in.varyings.push_back({.token = draw.token});
  }
  const auto set_up = setup.check(stalls);
  rasterizer.in.rasters = set_up.out.rasters;
  const auto rasterized = rasterizer.check(stalls);
  interpolator.in.planes = set_up.out.planes;
  interpolator.in.quads = rasterized.out.quads;
  const auto interpolated = interpolator.check(stalls);
  Drawn result{fragments_of(draws, interpolated.out.fragments, interpolated.out.inputs),
               set_up.out.rasters,
               rasterized.out.quads,
               set_up.counters.culled,
               set_up.cycles,
               rasterized.cycles,
               interpolated.cycles};
  EXPECT_EQ(rasterized.counters.fragments, result.fragments.size());
  return result;
}

std::vector<Pixel> rectangle(int x0, int y0, int x1, int y1) {
  std::vector<Pixel> pixels;
  for (int x = x0; x < x1; ++x) {
    for (int y = y0; y < y1; ++y) pixels.emplace_back(x, y);
  }
  return pixels;
}

}  // namespace rastrum::test
