// Seeded draws with every operation, target, filter and number, over a memory of random bytes.
#pragma once

#include <cmath>

#include "tests/texture/scene.hpp"

namespace rastrum::test {

class RandomScene : public Scene {
 public:
  RandomScene(unsigned seed, int draws) : random_(seed) {
    memory.grow_to(kMemoryBytes);
    // Runs of equal bytes give equal texels, zeros and NaNs.
    std::uint8_t last = 0;
    for (std::uint32_t i = 0; i < kMemoryBytes; ++i) {
      if (i < kMemoryBytes * 3 / 4 || below(200) == 0) last = below(4) == 0 ? -below(2) : random_();
      memory.view(i, 1)[0] = last;
    }
    for (int i = 0; i < draws; ++i) {
      arch::TextureState state;
      for (arch::Sampler& sampler : state.samplers) sampler = any_sampler();
      for (arch::UniformBlock& block : state.blocks) {
        block = {16 * below(kMemoryBytes / 16), below(1 << below(13))};
      }
      std::vector<arch::SampleQuad> quads;
      for (std::uint32_t runs = below(12); runs > 0; --runs) add_run(state, quads);
      draw(state, quads);
      if (below(8) == 0) barrier();
    }
  }

 private:
  using Operation = arch::SampleOperation;

  static constexpr std::uint32_t kMemoryBytes = 1 << 18;

  std::uint32_t below(std::uint32_t limit) { return random_() % limit; }
  float within(float limit) { return (below(1 << 24) * 0x1p-23F - 1) * limit; }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(arch::kNames<Enum>.size()));
  }

  float or_odd(float usual, std::uint32_t one_in = 60) {
    constexpr std::array kOdd{NAN,   -NAN, INFINITY, -INFINITY, 0.0F,
                              -0.0F, 1.0F, -1.0F,    1e-40F,    3e38F};
    if (below(one_in) != 0) return usual;
    return below(2) == 0 ? kOdd[below(kOdd.size())]
                         : std::bit_cast<float, std::uint32_t>(random_());
  }

  arch::Sampler any_sampler() {
    const auto size = [&] { return static_cast<std::uint16_t>(1 + below(1 << below(14))); };
    arch::Sampler sampler{
        .elements = below(30) == 0 ? 1U << 27 : size(),
        .width = size(),
        .height = below(50) == 0 ? std::uint16_t{8192} : size(),
        .depth = size(),
        .lod_bias = static_cast<std::int16_t>(below(2) * within(500)),
        .min_lod = static_cast<std::int16_t>(within(1000) - 700),
        .max_lod = static_cast<std::int16_t>(within(2500) + 2300),
        .format = below(4) == 0 ? arch::Format::kR8g8b8a8 : any<arch::Format>(),
        .number = below(3) == 0 ? arch::Number::kUnorm : any<arch::Number>(),
        .last_level = static_cast<std::uint8_t>(below(16)),
        .target = below(4) == 0 ? arch::TextureTarget::kFlat : any<arch::TextureTarget>(),
        .seamless = below(2) == 0,
        .unnormalized = below(6) == 0,
        .srgb = below(4) == 0,
        .wrap_s = any<arch::Wrap>(),
        .wrap_t = any<arch::Wrap>(),
        .wrap_r = any<arch::Wrap>(),
        .min_filter = below(3) == 0 ? arch::Filter::kLinear : any<arch::Filter>(),
        .mag_filter = any<arch::Filter>(),
        .mip_filter = any<arch::MipFilter>(),
        .max_anisotropy = static_cast<std::uint8_t>(below(2) * below(32)),
        .compares = below(5) == 0,
        .compare = any<arch::Compare>()};
    if (below(8) == 0) make_common(sampler);
    if (sampler.target == arch::TextureTarget::kBuffer && sampler.format >= arch::Format::kBc1Rgb) {
      sampler.target = arch::TextureTarget::kCube;
    }
    for (std::uint32_t& address : sampler.level_address) {
      address = (below(50) == 0 ? random_() : below(kMemoryBytes)) & -arch::kLineBytes;
    }
    for (float& channel : sampler.border) channel = or_odd(0.3F + within(1), 4);
    for (arch::Swizzle& swizzle : sampler.swizzle) swizzle = any<arch::Swizzle>();
    return sampler;
  }

  /// Golden has a faster path for these.
  void make_common(arch::Sampler& sampler) {
    using enum arch::Wrap;
    constexpr std::array kWraps{kRepeat, kMirroredRepeat, kClampToEdge, kMirrorClampToEdge};
    constexpr std::array kFormats{arch::Format::kR8g8b8a8, arch::Format::kB8g8r8a8,
                                  arch::Format::kBc1Rgb, arch::Format::kBc3};
    sampler.format = kFormats[below(4)];
    sampler.number = arch::Number::kUnorm;
    sampler.target = arch::TextureTarget::kFlat;
    sampler.srgb = sampler.compares = false;
    sampler.wrap_s = kWraps[below(4)];
    sampler.wrap_t = kWraps[below(4)];
    sampler.min_filter = std::min(sampler.min_filter, arch::Filter::kLinear);
    sampler.mag_filter = std::min(sampler.mag_filter, arch::Filter::kLinear);
  }

  /// Now and then the operands are too few, or too many.
  void add_operands(arch::SampleQuad quad, Operation kind, std::uint32_t count, float limit,
                    std::vector<arch::SampleQuad>& quads) {
    quad.operation = kind;
    for (count = below(8) == 0 ? below(20) : count; count > 0; --count) {
      for (auto& component : quad.coordinate) {
        for (float& x : component) x = or_odd(within(limit));
      }
      quads.push_back(quad);
    }
  }

  void add_run(const arch::TextureState& state, std::vector<arch::SampleQuad>& quads) {
    arch::SampleQuad quad{.lanes = 0xf,
                          .sampler = static_cast<std::uint8_t>(below(arch::kMaxSamplers)),
                          .operation = static_cast<Operation>(below(7) % 6)};
    const arch::Sampler& sampler = state.samplers[quad.sampler];
    if (sampler.target == arch::TextureTarget::kBuffer && below(2) == 0) {
      quad.operation = Operation::kFetch;
    }
    if (below(10) == 0) quad.operation = Operation::kLoad;
    const float extent = sampler.unnormalized ? sampler.width : 1;
    const auto any_step = [&] {
      return std::ldexp(extent / std::max(sampler.width, sampler.height), below(8) - 2);
    };
    const std::array steps{any_step(), any_step()};
    const std::uint32_t count = 1 + below(18);
    if (quad.operation == Operation::kGradients) {
      add_operands(quad, Operation::kGradientX, count, steps[0], quads);
      add_operands(quad, Operation::kGradientY, count, steps[1], quads);
    } else if (sampler.compares && quad.operation != Operation::kDerivatives) {
      add_operands(quad, Operation::kReference, count, 1.2F, quads);
    }
    const std::uint32_t offsets = below(3);
    Color centre{within(1.5F * extent), within(1.5F * extent), within(2 * extent), within(3)};
    for (std::uint32_t i = 0; i < count; ++i) {
      quad.lanes = below(2) == 0 ? 0xf : 1 + below(15);
      if (offsets == 0 && (i == 0 || below(8) == 0)) {
        for (auto& offset : quad.offset) offset = below(16);
      }
      for (std::size_t axis = 0; axis < 4; ++axis) {
        const float x = centre[axis] += within(2 * steps[0]);
        const float right = within(steps[0]);
        const float down = within(steps[1]);
        quad.coordinate[axis] = {or_odd(x), or_odd(x + right), or_odd(x + down),
                                 or_odd(x + right + down)};
      }
      if (quad.operation >= Operation::kFetch) choose_integers(state, quad);
      quads.push_back(quad);
    }
  }

  void choose_integers(const arch::TextureState& state, arch::SampleQuad& quad) {
    const arch::Sampler& sampler = state.samplers[quad.sampler];
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const std::uint32_t level = below(2) * below(16);
      std::array limits{sampler.width >> level, sampler.height >> level, sampler.depth >> level};
      if (sampler.target == arch::TextureTarget::kCube) limits = {limits[0], limits[0], 6};
      if (sampler.target == arch::TextureTarget::kBuffer) limits[0] = sampler.elements;
      if (quad.operation == Operation::kSize) limits[0] = 16;
      if (quad.operation == Operation::kLoad) limits[0] = state.blocks[quad.sampler].vectors;
      for (std::size_t axis = 0; axis < 4; ++axis) {
        const std::uint32_t value = axis == 3 ? level : below(limits[axis] + 2) - below(2);
        quad.coordinate[axis][lane] = or_odd(std::bit_cast<float>(value));
      }
    }
  }

  std::mt19937 random_;
};

}  // namespace rastrum::test
