// Each filter and target against OpenGL's equations, evaluated in double precision.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/texture/quads.hpp"

namespace rastrum::test {
namespace {

using arch::Filter;
using arch::Format;
using arch::Wrap;
using enum arch::TextureTarget;
using enum arch::SampleOperation;

constexpr double kBorder = 0.4;

/// A byte that looks random.
std::uint32_t noise(const Element& at) {
  return (at.x * 7919 + at.y * at.y * 577 + at.face * 131 + at.level * 59 + 1) * 0x9e3779b1 >> 24;
}

Painter painter_for(Format format) {
  return [=](const Element& at) {
    return format == Format::kR8 ? ElementBits{noise(at)} : float_bits(noise(at) / 255.0F);
  };
}

struct Tap {
  int texel;  ///< Negative on the border.
  double weight;
};

int wrapped(int i, int size, Wrap wrap, Filter filter) {
  const auto modulo = [](int a, int b) { return (a % b + b) % b; };
  const auto mirror = [](int a) { return a >= 0 ? a : -(1 + a); };
  if (wrap == Wrap::kRepeat) return modulo(i, size);
  if (wrap == Wrap::kMirroredRepeat) return size - 1 - mirror(modulo(i, 2 * size) - size);
  if (wrap >= Wrap::kMirrorClampToEdge) i = mirror(i);
  const bool to_edge = wrap == Wrap::kClampToEdge || wrap == Wrap::kMirrorClampToEdge;
  const bool legacy = wrap == Wrap::kClamp || wrap == Wrap::kMirrorClamp;
  if (to_edge || (legacy && filter == Filter::kNearest)) return std::clamp(i, 0, size - 1);
  return i < size ? i : -1;
}

std::vector<Tap> taps_along(double u, int size, Wrap wrap, Filter filter) {
  if (wrap == Wrap::kClamp) u = std::clamp<double>(u, 0, size);
  if (wrap == Wrap::kMirrorClamp) u = std::clamp<double>(u, -size, size);
  if (filter == Filter::kNearest) return {{wrapped(std::floor(u), size, wrap, filter), 1}};
  std::vector<Tap> taps;
  for (int i = std::floor(u) - 2; i <= u + 2; ++i) {
    const double d = std::abs(i + 0.5 - u);
    const double spline =
        (std::pow(std::max(2 - d, 0.0), 3) - 4 * std::pow(std::max(1 - d, 0.0), 3)) / 6;
    taps.push_back(
        {wrapped(i, size, wrap, filter), filter == Filter::kCubic ? spline : std::max(1 - d, 0.0)});
  }
  return taps;
}

double filtered(const arch::Sampler& sampler, const arch::SampleQuad& quad, std::uint32_t level) {
  const auto along = [&](std::size_t axis, int base, Wrap wrap) {
    const int size = std::max(base >> level, 1);
    const double base_texels = std::round(256.0 * base * quad.coordinate[axis][0]) / 256;
    const double u = base_texels * size / base + ((quad.offset[axis] ^ 8) - 8);
    return taps_along(u, size, wrap, sampler.min_filter);
  };
  const int layer = std::floor(quad.coordinate[2][0] + 0.5);
  const std::vector<Tap> slices =
      sampler.target == kVolume ? along(2, sampler.depth, sampler.wrap_r)
                                : std::vector<Tap>{{std::clamp(layer, 0, sampler.depth - 1), 1}};
  double sum = 0;
  for (const Tap& x : along(0, sampler.width, sampler.wrap_s)) {
    for (const Tap& y : along(1, sampler.height, sampler.wrap_t)) {
      for (const Tap& z : slices) {
        const Element at{static_cast<std::uint32_t>(x.texel), static_cast<std::uint32_t>(y.texel),
                         level, static_cast<std::uint32_t>(z.texel)};
        const bool on_border = x.texel < 0 || y.texel < 0 || z.texel < 0;
        sum += x.weight * y.weight * z.weight * (on_border ? kBorder : noise(at) / 255.0);
      }
    }
  }
  return sum;
}

/// Every wrap along each axis, with offsets, on sides down to one texel. The coordinates are odd
/// 256ths of a texel, so only `between_levels` rounds them.
void expect_equations(arch::TextureTarget target, Filter filter, bool between_levels,
                      double tolerance) {
  Scene scene;
  std::minstd_rand random(1);
  std::vector<double> expected;
  for (int draw = 0; draw < 64; ++draw) {
    const Format format = draw / 8 % 2 == 0 ? Format::kR8 : Format::kR32;
    const auto side = [&] { return static_cast<std::uint16_t>(1 + random() % 11); };
    const std::array size{side(), side(), target == kFlat ? std::uint16_t{1} : side()};
    arch::Sampler sampler = scene.paint_slices(target, format, size, painter_for(format), 3);
    sampler.min_filter = sampler.mag_filter = filter;
    sampler.mip_filter = arch::MipFilter::kLinear;
    sampler.wrap_s = static_cast<Wrap>(draw % 8);
    sampler.wrap_t = static_cast<Wrap>(draw / 8);
    sampler.wrap_r = static_cast<Wrap>((draw + draw / 8) % 8);
    sampler.border = {kBorder};
    std::vector<arch::SampleQuad> quads(40);
    for (arch::SampleQuad& quad : quads) {
      const auto place = [&](int texels) {
        return static_cast<float>((random() % (768 * texels) | 1) / 256.0 / texels - 1);
      };
      const float lod = between_levels ? random() % 512 / 256.0F : 0;
      const float scale = target == kArray ? size[2] : 1;
      quad = quad_of(kGiven, {place(size[0]), place(size[1]), place(size[2]) * scale, lod});
      for (auto& offset : quad.offset) offset = random() % 3 == 0 ? random() % 16 : 0;
      const auto level = static_cast<std::uint32_t>(lod);
      expected.push_back(std::lerp(filtered(sampler, quad, level),
                                   filtered(sampler, quad, level + 1), lod - level));
    }
    scene.draw(sampler, quads);
  }
  const Sampled sampled = scene.check();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_NEAR(sampled.color(i)[0], expected[i], tolerance) << "draw " << i / 40 << ", " << i % 40;
  }
}

TEST(TextureFilter, NearestAndLinearAreExactOnEveryTarget) {
  for (const arch::TextureTarget target : {kFlat, kArray, kVolume}) {
    expect_equations(target, Filter::kNearest, false, 1e-7);
    expect_equations(target, Filter::kLinear, false, 2e-7);
  }
}

TEST(TextureFilter, TrilinearIsWithinItsFractionBits) {
  // Half of a 256th along each axis.
  expect_equations(kFlat, Filter::kLinear, true, 2.0 / 512);
  expect_equations(kArray, Filter::kLinear, true, 2.0 / 512);
  expect_equations(kVolume, Filter::kLinear, true, 3.0 / 512);
}

TEST(TextureFilter, CubicIsTheBSpline) {
  // Along each axis, a fraction and a weight are rounded too.
  expect_equations(kFlat, Filter::kCubic, false, 4.0 / 512);
  expect_equations(kArray, Filter::kCubic, true, 6.0 / 512);
}

using Direction = std::array<double, 3>;

/// The specification's table, backwards: s and t run from -1 to 1.
Direction toward(std::uint32_t face, double s, double t) {
  const std::array<Direction, 6> directions{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return directions[face];
}

/// Of all the cube's texels, the one whose centre is closest to that of (x, y), which may be off
/// its face.
double closest_texel(int size, std::uint32_t face, int x, int y) {
  const auto centre = [&](std::uint32_t on, int i, int j) {
    return toward(on, (2.0 * i + 1) / size - 1, (2.0 * j + 1) / size - 1);
  };
  const Direction wanted = centre(face, x, y);
  std::pair<double, std::uint32_t> best{INFINITY, 0};
  for (int n = 0; n < 6 * size * size; ++n) {
    const auto count = [](int i) { return static_cast<std::uint32_t>(i); };
    const Element at{count(n % size), count(n / size % size), 0, count(n / size / size)};
    const Direction d = centre(at.face, at.x, at.y);
    best = std::min(best,
                    {std::hypot(d[0] - wanted[0], d[1] - wanted[1], d[2] - wanted[2]), noise(at)});
  }
  return best.second / 255.0;
}

double seamless_sample(int size, std::uint32_t face, double u, double v) {
  double sum = 0;
  double total = 0;
  double corner_weight = 0;
  for (const int x : {std::floor(u - 0.5), std::floor(u + 0.5)}) {
    for (const int y : {std::floor(v - 0.5), std::floor(v + 0.5)}) {
      const double weight = (1 - std::abs(x + 0.5 - u)) * (1 - std::abs(y + 0.5 - v));
      if ((x < 0 || x == size) && (y < 0 || y == size)) {
        corner_weight = weight;
        continue;
      }
      sum += weight * closest_texel(size, face, x, y);
      total += closest_texel(size, face, x, y);
    }
  }
  return sum + corner_weight * total / 3;
}

TEST(TextureFilter, ASeamlessCubeTakesTexelsFromAcrossEachEdgeAndCorner) {
  Scene scene;
  std::vector<double> expected;
  for (const auto& [size, format] :
       {std::pair{1, Format::kR8}, {4, Format::kR8}, {3, Format::kR32}}) {
    arch::Sampler sampler = linear(scene.paint(format, size, size, painter_for(format), 1, true));
    sampler.seamless = true;
    std::vector<arch::SampleQuad> quads;
    for (std::uint32_t face = 0; face < 6; ++face) {
      for (int n = 0; n < 16 * size * size; ++n) {
        const auto [row, column] = std::div(n, 4 * size);
        const double u = column / 4.0 + 1.0 / 16;
        const double v = row / 4.0 + 3.0 / 16;
        const Direction d = toward(face, 2 * u / size - 1, 2 * v / size - 1);
        const auto scaled = [](double x) { return static_cast<float>(7 * x); };
        quads.push_back(quad_of(kDerivatives, {scaled(d[0]), scaled(d[1]), scaled(d[2])}));
        expected.push_back(seamless_sample(size, face, u, v));
      }
    }
    scene.draw(sampler, quads);
  }
  const Sampled sampled = scene.check();
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_NEAR(sampled.color(i)[0], expected[i], 2.0 / 65536) << i;
  }
}

TEST(TextureFilter, ACubesCornerIsTheMeanOfThreeFacesOnlyIfSeamless) {
  Scene scene;
  const auto by_face = [](const Element& at) { return ElementBits{40 * at.face}; };
  arch::Sampler sampler = linear(scene.paint(Format::kR8, 8, 8, by_face, 1, true));
  sampler.wrap_s = sampler.wrap_t = Wrap::kClampToEdge;
  EXPECT_EQ(scene.sample(sampler, quad_of(kDerivatives, {-1, 1, 1}))[0], 40 / 255.0F);
  sampler.seamless = true;
  EXPECT_NEAR(scene.sample(sampler, quad_of(kDerivatives, {-1, 1, 1}))[0] * 255,
              (40 + 80 + 160) / 3.0, 0.01);
  EXPECT_EQ(scene.sample(sampler, quad_of(kDerivatives, {-1, 0, 1}))[0], 100 / 255.0F);
}

}  // namespace
}  // namespace rastrum::test
