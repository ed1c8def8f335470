// The agreement of the levels on random streams.
#include <gmock/gmock.h>

#include <cmath>

#include "tests/texture/scene.hpp"

namespace rastrum::test {
namespace {

using arch::Format;

class RandomScene : public Scene {
 public:
  explicit RandomScene(unsigned seed, int draws) : random_(seed) {
    memory.grow_to(kMemoryBytes);
    for (std::uint8_t& byte : memory.view(0, kMemoryBytes)) byte = random_();
    for (int i = 0; i < draws; ++i) {
      arch::TextureState state;
      for (arch::Sampler& sampler : state.samplers) sampler = any_sampler();
      draw(state, any_quads(state));
      if (below(8) == 0) barrier();
    }
  }

 private:
  static constexpr std::uint32_t kMemoryBytes = 1 << 18;

  std::uint32_t below(std::uint32_t limit) { return random_() % limit; }
  float within(float limit) { return (below(1 << 24) * 0x1p-23F - 1) * limit; }
  template <class Enum>
  Enum any() {
    return static_cast<Enum>(below(arch::kNames<Enum>.size()));
  }

  float or_odd(float usual) {
    constexpr std::array kOdd{NAN,   -NAN, INFINITY, -INFINITY, 0.0F,
                              -0.0F, 1.0F, -1.0F,    1e-40F,    3e38F};
    if (below(40) != 0) return usual;
    return below(2) == 0 ? kOdd[below(kOdd.size())]
                         : std::bit_cast<float, std::uint32_t>(random_());
  }

  arch::Sampler any_sampler() {
    const auto size = [&] { return static_cast<std::uint16_t>(1 + below(1 << below(14))); };
    arch::Sampler sampler{
        .width = size(),
        .height = below(50) == 0 ? std::uint16_t{8192} : size(),
        .lod_bias = static_cast<std::int16_t>(below(2) * within(500)),
        .min_lod = static_cast<std::int16_t>(within(1000) - 700),
        .max_lod = static_cast<std::int16_t>(within(2500) + 2300),
        .format = any<Format>(),
        .last_level = static_cast<std::uint8_t>(below(16)),
        .target = below(4) == 0 ? arch::TextureTarget::kCube : arch::TextureTarget::kFlat,
        .unnormalized = below(6) == 0,
        .srgb = below(4) == 0,
        .wrap_s = any<arch::Wrap>(),
        .wrap_t = any<arch::Wrap>(),
        .min_filter = any<arch::Filter>(),
        .mag_filter = any<arch::Filter>(),
        .mip_filter = any<arch::MipFilter>()};
    for (std::uint32_t& address : sampler.level_address) {
      address = (below(50) == 0 ? random_() : below(kMemoryBytes)) & -arch::kLineBytes;
    }
    for (float& channel : sampler.border) channel = or_odd(0.5F + within(0.7F));
    for (arch::Swizzle& swizzle : sampler.swizzle) swizzle = any<arch::Swizzle>();
    return sampler;
  }

  std::vector<arch::SampleQuad> any_quads(const arch::TextureState& state) {
    std::vector<arch::SampleQuad> quads;
    for (std::uint32_t runs = below(12); runs > 0; --runs) {
      arch::SampleQuad quad{.sampler = static_cast<std::uint8_t>(below(arch::kMaxSamplers)),
                            .operation = any<arch::SampleOperation>()};
      const arch::Sampler& sampler = state.samplers[quad.sampler];
      const float extent = sampler.unnormalized ? sampler.width : 1;
      const float step = std::ldexp(extent / sampler.width, static_cast<int>(below(7)) - 2);
      Color centre{within(1.5F * extent), within(1.5F * extent), within(extent), within(3)};
      for (std::uint32_t count = 1 + below(20); count > 0; --count) {
        quad.lanes = below(2) == 0 ? 0xf : 1 + below(15);
        for (std::size_t axis = 0; axis < 4; ++axis) {
          centre[axis] += within(2 * step);
          for (float& x : quad.coordinate[axis]) x = or_odd(centre[axis] + within(step));
        }
        quads.push_back(quad);
      }
    }
    return quads;
  }

  std::mt19937 random_;
};

TEST(Texture, LevelsAgreeOnRandomDrawsUnderStalls) {
  for (const unsigned percent : {0, 5, 50}) {
    RandomScene(percent, 200)
        .check({.percent = percent, .latency_cycles = 4 * percent, .seed = percent + 1});
  }
}

TEST(FullTexture, LevelsAgreeOnThousandsOfDraws) { RandomScene(9, 6000).check({.percent = 2}); }

}  // namespace
}  // namespace rastrum::test
