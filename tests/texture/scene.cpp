#include "tests/texture/scene.hpp"

#include "model/arch/texture_layout.hpp"
#include "model/golden/texture/texture.hpp"
#include "model/tlm/texture/texture.hpp"
#include "tests/support/unit_bench.hpp"

namespace rastrum::test {

Color Sampled::color(std::size_t quad, std::size_t lane) const {
  const auto& value = quads.at(quad).value;
  return std::bit_cast<Color>(
      std::array{value[0][lane], value[1][lane], value[2][lane], value[3][lane]});
}

arch::Sampler Scene::paint_slices(arch::TextureTarget target, arch::Format format,
                                  std::array<std::uint16_t, 3> size, const Painter& painter,
                                  unsigned levels) {
  const auto [width, height, depth] = size;
  using arch::Swizzle;
  arch::Sampler sampler{
      .width = width,
      .height = height,
      .depth = depth,
      .min_lod = INT16_MIN,
      .max_lod = INT16_MAX,
      .format = format,
      .last_level = static_cast<std::uint8_t>(levels - 1),
      .target = target,
      .swizzle = {Swizzle::kRed, Swizzle::kGreen, Swizzle::kBlue, Swizzle::kAlpha}};
  const arch::Layout layout = config.texture.layout;
  for (std::uint32_t level = 0; level < levels; ++level) {
    const std::uint32_t columns = std::max(width >> level, 1);
    const std::uint32_t rows = std::max(height >> level, 1);
    memory.grow_to((memory.size() + arch::kLevelAlignmentBytes - 1) &
                   -std::size_t{arch::kLevelAlignmentBytes});
    sampler.level_address[level] = memory.size();
    std::uint32_t slices = target == arch::TextureTarget::kCube ? 6 : depth;
    if (target == arch::TextureTarget::kVolume) slices = std::max(depth >> level, 1);
    for (std::uint32_t face = 0; face < slices; ++face) {
      const std::size_t start = memory.size();
      memory.grow_to(start + arch::slice_bytes(layout, format, columns, rows));
      for (std::uint32_t y = 0; y < arch::side_elements(format, rows); ++y) {
        for (std::uint32_t x = 0; x < arch::side_elements(format, columns); ++x) {
          const auto bytes =
              memory.view(start + arch::element_offset_bytes(layout, format, columns, rows, x, y),
                          arch::element_bytes(format));
          std::memcpy(bytes.data(), painter({x, y, level, face}).data(), bytes.size());
        }
      }
    }
  }
  return sampler;
}

void Scene::draw(const arch::TextureState& state, const std::vector<arch::SampleQuad>& quads) {
  states_.push_back(state);
  samples_.insert(samples_.end(), quads.begin(), quads.end());
  samples_.push_back({.token = arch::Token::kEndOfDraw});
}

void Scene::barrier() {
  states_.emplace_back();
  samples_.push_back({.token = arch::Token::kBarrier});
}

Sampled Scene::run(const Stalls& stalls, bool with_rtl) const {
  UnitBench<golden::Texture, timed::Texture> bench;
  bench.config = config;
  bench.memory = memory;
  bench.in.state.assign(states_.begin(), states_.end());
  bench.in.samples.assign(samples_.begin(), samples_.end());
  const auto result = with_rtl ? bench.check(stalls) : bench.check_models(stalls);
  Sampled sampled{.usage = result.out.usage, .counters = result.counters};
  for (std::size_t i = 0; i < result.out.texels.size(); ++i) {
    if (result.out.texels[i].token != arch::Token::kData) continue;
    sampled.quads.push_back(result.out.texels[i]);
    sampled.cycles.push_back(result.out.texels.cycles[i]);
  }
  for (const arch::ReadRequest& read : result.out.texel_read) sampled.reads.push_back(read.address);
  return sampled;
}

Color Scene::sample(const arch::Sampler& sampler, const arch::SampleQuad& quad) {
  states_.clear();
  samples_.clear();
  draw(sampler, {quad});
  return check().color(0);
}

}  // namespace rastrum::test
