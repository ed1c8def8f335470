// Textures and quads for the texture unit, sampled at all three levels.
#pragma once

#include <functional>
#include <vector>

#include "model/arch/contract/config.hpp"
#include "model/arch/contract/texture.hpp"
#include "model/arch/memory.hpp"
#include "tests/support/stream_ends.hpp"

namespace rastrum::test {

using Color = std::array<float, 4>;

struct Element {
  std::uint32_t x, y, level, face;
};
/// An element's bytes, from the lowest.
using ElementBits = std::array<std::uint64_t, 2>;
using Painter = std::function<ElementBits(const Element&)>;

struct Sampled {
  std::vector<arch::TexelQuad> quads;  ///< Without the tokens.
  std::vector<Cycle> cycles;
  std::vector<std::uint32_t> reads;
  std::vector<arch::TextureUsage> usage;
  arch::TextureUnit::Counters counters;

  Color color(std::size_t quad, std::size_t lane = 0) const;
};

class Scene {
 public:
  /// Lays out a new texture. Its sampler is nearest, repeats, and uses no mipmaps.
  arch::Sampler paint(arch::Format format, std::uint16_t width, std::uint16_t height,
                      const Painter& painter, unsigned levels = 1, bool cube = false) {
    using enum arch::TextureTarget;
    return paint_slices(cube ? kCube : kFlat, format, {width, height, 1}, painter, levels);
  }
  /// The painter's `face` counts layers and slices too.
  arch::Sampler paint_slices(arch::TextureTarget target, arch::Format format,
                             std::array<std::uint16_t, 3> size, const Painter& painter,
                             unsigned levels = 1);
  void draw(const arch::TextureState& state, const std::vector<arch::SampleQuad>& quads);
  void draw(const arch::Sampler& sampler, const std::vector<arch::SampleQuad>& quads) {
    draw(arch::TextureState{{sampler}}, quads);
  }
  void barrier();

  /// Expects the levels to agree in bits and cycles, and gives what the RTL did.
  Sampled check(const Stalls& stalls = {}) const { return run(stalls, true); }
  /// Golden and the TLM alone, which need no build for a new config.
  Sampled check_models(const Stalls& stalls = {}) const { return run(stalls, false); }
  /// Lane 0 of one quad, in a draw of its own.
  Color sample(const arch::Sampler& sampler, const arch::SampleQuad& quad);

  arch::Config config;
  arch::Memory memory;

 private:
  Sampled run(const Stalls& stalls, bool with_rtl) const;

  std::vector<arch::TextureState> states_;
  std::vector<arch::SampleQuad> samples_;
};

/// Lane 0 is at (s, t); s grows by `step_s` to the right and t by `step_t` downward.
inline arch::SampleQuad quad_at(float s, float t, float step_s = 0, float step_t = 0) {
  return {.coordinate = {{{s, s + step_s, s, s + step_s}, {t, t, t + step_t, t + step_t}}},
          .lanes = 0xf};
}

inline arch::Sampler linear(arch::Sampler sampler, arch::MipFilter mip = arch::MipFilter::kNone) {
  sampler.min_filter = sampler.mag_filter = arch::Filter::kLinear;
  sampler.mip_filter = mip;
  return sampler;
}

}  // namespace rastrum::test
