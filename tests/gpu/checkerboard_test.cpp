// What anisotropic filtering is for. RASTRUM_TEST_PICTURES names a folder for the pictures.
#include <fmt/format.h>

#include <cmath>

#include "sim/run/png.hpp"
#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

constexpr int kWidth = 256;
constexpr int kHeight = 128;
/// The horizon is this many pixels above the picture.
constexpr double kHorizon = 32;
/// The texture is two cells wide and high.
constexpr std::uint32_t kLevels = 9;
constexpr int kTextureSide = 1 << (kLevels - 1);

/// The floor's point that shows at (x, y), in cells. A pixel covers 6 times more of the floor's
/// length than of its width at the bottom, and 32 times at the top.
std::array<double, 2> floor_at(double x, double y) {
  return {2 * (x - 0.5 * kWidth) / (y + kHorizon) + 0.3, 2048 / (y + kHorizon)};
}

bool is_white(double u, double v) { return std::lround(std::floor(u) + std::floor(v)) % 2 != 0; }

/// The share of each pixel's 8×8 points that is white, from the geometry alone.
std::vector<double> supersampled() {
  std::vector<double> greys(kWidth * kHeight);
  for (int y = 0; y < 8 * kHeight; ++y) {
    for (int x = 0; x < 8 * kWidth; ++x) {
      const auto [u, v] = floor_at((x + 0.5) / 8, (y + 0.5) / 8);
      if (is_white(u, v)) greys[y / 8 * kWidth + x / 8] += 255.0 / 64;
    }
  }
  return greys;
}

std::uint32_t checkerboard(Scene& scene) {
  const std::uint32_t id = scene.texture(Format::L8, kTextureSide, kTextureSide, kLevels);
  for (std::uint32_t level = 0; level < kLevels; ++level) {
    const int side = kTextureSide >> level;
    Bytes greys(side * side, 128);
    for (int i = 0; side > 1 && i < side * side; ++i) {
      const int row = i / side;
      greys[i] = is_white(2.0 * (i % side) / side, 2.0 * row / side) ? 255 : 0;
    }
    scene.upload(id, greys, level);
  }
  return id;
}

std::vector<double> rendered(Scene& scene, std::uint32_t texture, std::uint32_t anisotropy) {
  scene.resize(kWidth, kHeight);
  scene.sample({.resource = texture,
                .min_filter = api::Filter::Linear,
                .mag_filter = api::Filter::Linear,
                .mip_filter = api::MipFilter::Linear,
                .max_anisotropy = anisotropy});
  const auto corner = [&](float x, float y) -> Vertex {
    const auto [u, v] = floor_at(x, y);
    return {scene.at(x, y, 0.5F, static_cast<float>(kHorizon / (y + kHorizon))),
            {static_cast<float>(u / 2), static_cast<float>(v / 2)}};
  };
  scene.draw(Primitive::TriangleStrip,
             {corner(0, 0), corner(kWidth, 0), corner(0, kHeight), corner(kWidth, kHeight)});
  const Values greys = scene.channel(0);
  return {greys.begin(), greys.end()};
}

double rms_error(const std::vector<double>& actual, const std::vector<double>& expected) {
  double sum = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) sum += std::pow(actual[i] - expected[i], 2);
  return std::sqrt(sum / static_cast<double>(actual.size()));
}

void save(const std::string& name, const std::vector<double>& greys) {
  const char* const folder = std::getenv("RASTRUM_TEST_PICTURES");
  if (folder == nullptr) return;
  Bytes rgba;
  for (const double grey : greys) {
    rgba.insert(rgba.end(), 3, std::lround(grey));
    rgba.push_back(255);
  }
  sim::write_png(fmt::format("{}/checkerboard-{}.png", folder, name), {kWidth, kHeight, rgba});
}

TEST_P(Gpu, ErrorOnARecedingCheckerboardFallsWithEachDoublingOfTheAnisotropy) {
  const std::vector<double> reference = supersampled();
  save("supersampled", reference);
  const std::uint32_t id = checkerboard(*this);
  double last_error = rms_error(std::vector(reference.size(), 127.5), reference);
  for (const std::uint32_t anisotropy : {1, 2, 4, 8, 16}) {
    const std::vector<double> greys = rendered(*this, id, anisotropy);
    save(fmt::format("{}x", anisotropy), greys);
    const double error = rms_error(greys, reference);
    fmt::print("{:2}x: RMS error {:.2f} of 255\n", anisotropy, error);
    EXPECT_LT(error, last_error) << anisotropy;
    last_error = error;
  }
}

}  // namespace
}  // namespace rastrum::test
