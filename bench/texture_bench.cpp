// Times each texture filter and format family at each level, on a floor that recedes.
#include <fmt/core.h>

#include <ctime>
#include <random>

#include "firmware/api/format.hpp"
#include "sim/cosim/levels.hpp"
#include "tests/gpu/scene/scene.hpp"

namespace rastrum::bench {
namespace {

using api::Filter;
using api::Format;
using api::MipFilter;
using api::SetTexture;

constexpr int kSide = 256;
constexpr std::uint32_t kLevels = 9;
constexpr double kLeastSeconds = 0.2;

struct Case {
  std::string name;
  SetTexture sampler;
  Format format = Format::Rgba8;
  api::Target target = api::Target::Texture2D;
  std::string shader_target = "2D";
};

SetTexture filtered(Filter filter, MipFilter mip_filter, std::uint32_t anisotropy = 1) {
  return {.min_filter = filter,
          .mag_filter = filter,
          .mip_filter = mip_filter,
          .max_anisotropy = anisotropy};
}

std::vector<Case> cases() {
  const SetTexture bilinear = filtered(Filter::Linear, MipFilter::Nearest);
  const SetTexture nearest = filtered(Filter::Nearest, MipFilter::Nearest);
  SetTexture comparing = bilinear;
  comparing.compare_enable = true;
  SetTexture seamless = bilinear;
  seamless.seamless_cube = true;
  return {{"nearest", nearest},
          {"bilinear", bilinear},
          {"trilinear", filtered(Filter::Linear, MipFilter::Linear)},
          {"anisotropic 2x", filtered(Filter::Linear, MipFilter::Linear, 2)},
          {"anisotropic 4x", filtered(Filter::Linear, MipFilter::Linear, 4)},
          {"anisotropic 8x", filtered(Filter::Linear, MipFilter::Linear, 8)},
          {"anisotropic 16x", filtered(Filter::Linear, MipFilter::Linear, 16)},
          {"bicubic", filtered(Filter::Cubic, MipFilter::Nearest)},
          {"percentage-closer", comparing, Format::Z24X8, api::Target::Texture2D, "SHADOW2D"},
          {"seamless cube", seamless, Format::Rgba8, api::Target::Cube, "CUBE"},
          {"volume", bilinear, Format::Rgba8, api::Target::Texture3D, "3D"},
          {"packed 565", bilinear, Format::B5G6R5},
          {"sRGB", bilinear, Format::Rgba8Srgb},
          {"snorm", bilinear, Format::Rgba8Snorm},
          {"half float", bilinear, Format::Rgba16Float},
          {"float", bilinear, Format::Rgba32Float},
          {"shared exponent", bilinear, Format::Rgb9E5Float},
          {"integer, nearest", nearest, Format::Rgba8Uint},
          {"BC1", bilinear, Format::Bc1Rgba},
          {"BC3", bilinear, Format::Bc3},
          {"BC5", bilinear, Format::Bc5},
          {"BC6H", bilinear, Format::Bc6hUfloat},
          {"BC7", bilinear, Format::Bc7},
          {"ETC2", bilinear, Format::Etc2Rgba},
          {"EAC", bilinear, Format::EacRg11}};
}

void bind_noise(test::Scene& scene, const Case& chosen) {
  api::CreateResource texture{.target = chosen.target,
                              .format = chosen.format,
                              .width = kSide,
                              .height = kSide,
                              .depth = chosen.target == api::Target::Texture3D ? 8U : 1U,
                              .layers = chosen.target == api::Target::Cube ? 6U : 1U,
                              .levels = kLevels};
  texture.id = scene.create(texture);
  std::mt19937 random(1);
  for (std::uint32_t level = 0; level < kLevels; ++level) {
    const api::Box box = api::level_box(texture, level);
    test::Bytes bytes(api::packed_bytes(chosen.format, box));
    for (std::uint8_t& byte : bytes) byte = random();
    scene.upload_box(texture.id, box, bytes, level);
  }
  SetTexture sampler = chosen.sampler;
  sampler.resource = texture.id;
  scene.sample(sampler, chosen.shader_target);
}

struct Measurement {
  double nanoseconds_per_fragment = 0;
  double cycles_per_quad = 0;
};

Measurement measure(const Case& chosen, arch::Level& level) {
  test::Scene scene;
  scene.meter.device = &level;
  scene.resize(kSide, kSide);
  bind_noise(scene, chosen);
  constexpr float kFar = 8;
  scene.bind({{scene.at(0, 0), {-0.5F, 0, 0.6F, 1}},
              {scene.at(kSide, 0), {0.5F, 0, 0.6F, 1}},
              {scene.at(0, kSide, 0.5F, kFar), {-0.5F * kFar, kFar, 0.6F, 1}},
              {scene.at(kSide, kSide, 0.5F, kFar), {0.5F * kFar, kFar, 0.6F, 1}}});
  const auto draw_frame = [&] {
    scene.run(api::Draw{.primitive = api::Primitive::TriangleStrip, .count = 4});
    scene.run(api::EndFrame{.resource = scene.color});
  };
  level.statistics.clear();
  const std::clock_t start = std::clock();
  double seconds = 0;
  while (seconds < kLeastSeconds) {
    draw_frame();
    seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  const auto count = [&](const char* name) { return static_cast<double>(level.statistics[name]); };
  return {1e9 * seconds / count("rasterizer.fragments"),
          count("cycles") / count("rasterizer.quads")};
}

}  // namespace
}  // namespace rastrum::bench

int main() {
  using namespace rastrum;
  const auto golden = sim::make_level({sim::LevelKind::kGolden}, {});
  const auto tlm = sim::make_level({sim::LevelKind::kTlm}, {});
  const auto rtl = sim::make_level({sim::LevelKind::kRtl}, {});
  fmt::print("CPU nanoseconds a textured fragment, in the whole GPU\n{:<20}{:>9}{:>9}{:>9}{:>19}\n",
             "", "golden", "tlm", "rtl", "RTL cycles a quad");
  for (const bench::Case& chosen : bench::cases()) {
    const bench::Measurement hardware = measure(chosen, *rtl);
    fmt::print("{:<20}{:>9.1f}{:>9.1f}{:>9.0f}{:>19.2f}\n", chosen.name,
               measure(chosen, *golden).nanoseconds_per_fragment,
               measure(chosen, *tlm).nanoseconds_per_fragment, hardware.nanoseconds_per_fragment,
               hardware.cycles_per_quad);
  }
}
