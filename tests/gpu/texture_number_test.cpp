// What each format beyond 8-bit colour means, through a trace's commands.
#include <bit>
#include <cmath>

#include "tests/gpu/gpu_fixture.hpp"

namespace rastrum::test {
namespace {

using enum Format;

struct Case {
  Format format;
  Bytes data;
  Vec4 value;
};

template <class T>
Bytes bytes_of(std::initializer_list<T> values) {
  Bytes data(values.size() * sizeof(T));
  std::memcpy(data.data(), values.begin(), data.size());
  return data;
}

Bytes halves(std::initializer_list<std::uint16_t> values) { return bytes_of(values); }
Bytes word(std::uint32_t value) { return bytes_of({value}); }

bool is_integer(Format format) {
  return std::string_view(api::wire::EnumNameFormat(format)).ends_with("int");
}

/// Draws a fetch's error, magnified so that a 4096th of the value, or of 1, is 16 steps from grey.
void draw_error(Scene& scene, int x, Format format, const Vec4& at, const Vec4& value) {
  scene.fragment_shader(std::string(R"(DCL IN[0], GENERIC[0], CONSTANT
      DCL SAMP[0]
      DCL CONST[0..1]
      DCL TEMP[0]
      IMM[0] FLT32 { 0.5, 0.0, 0.0, 0.0 }
      TEX TEMP[0], IN[0], SAMP[0], RECT
      )") + (is_integer(format) ? "I2F TEMP[0], TEMP[0]" : "") +
                        R"(
      ADD TEMP[0], TEMP[0], -CONST[0]
      MAD OUT[0], TEMP[0], CONST[1], IMM[0].xxxx)");
  api::SetConstants constants{.stage = api::Stage::Fragment,
                              .values = {value.begin(), value.end()}};
  for (const float one : value) constants.values.push_back(256 / std::max(std::abs(one), 1.0F));
  scene.run(constants);
  scene.rect(x, 0, x + 1, 1, at);
}

/// Each case is a texture of one row, sampled `at` with `set`.
void expect_values(Scene& scene, const std::vector<Case>& cases, api::SetTexture set = {},
                   const Vec4& at = {0.5F, 0.5F}, int width = 1) {
  scene.resize(static_cast<int>(cases.size()), 1);
  int x = 0;
  for (const Case& one : cases) {
    set.resource = scene.texture(one.format, width, 1, one.data);
    scene.run(set);
    draw_error(scene, x++, one.format, at, one.value);
  }
  const Bytes errors = scene.bytes(scene.color);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_TRUE(within(16, Values(&errors[4 * i], &errors[4 * i] + 4), Values(4, 128)))
        << api::wire::EnumNameFormat(cases[i].format);
  }
}

/// The formats of one width of channel and one number. Those that do not exist are Default.
struct Family {
  Format r, rg, rgba;
  Format l = Default, a = Default, la = Default;
};

void add_family(const Family& family, const Bytes& data, const Vec4& value,
                std::vector<Case>& cases) {
  const auto add = [&](Format format, std::size_t channels, const Vec4& expected) {
    if (format == Default) return;
    cases.push_back(
        {format, Bytes(data.data(), data.data() + channels * data.size() / 4), expected});
  };
  const float x = value[0];
  add(family.r, 1, {x, 0, 0, 1});
  add(family.rg, 2, {x, value[1], 0, 1});
  add(family.rgba, 4, value);
  add(family.l, 1, {x, x, x, 1});
  add(family.a, 1, {0, 0, 0, x});
  add(family.la, 2, {x, x, x, value[1]});
}

TEST_P(Gpu, EachNumberInEachWidthAndSetOfChannels) {
  std::vector<Case> cases;
  const Bytes eights = {0xc0, 0x20, 0x80, 0x7f};
  add_family({R8Snorm, Rg8Snorm, Rgba8Snorm, L8Snorm, A8Snorm, L8A8Snorm}, eights,
             {-64 / 127.0F, 32 / 127.0F, -1, 1}, cases);
  add_family({R8Uint, Rg8Uint, Rgba8Uint}, eights, {192, 32, 128, 127}, cases);
  add_family({R8Sint, Rg8Sint, Rgba8Sint}, eights, {-64, 32, -128, 127}, cases);
  const Bytes sixteens = halves({0xc100, 0x3400, 0x8000, 0x7bff});
  add_family({R16, Rg16, Rgba16, L16, A16, L16A16}, sixteens,
             {49408 / 65535.0F, 13312 / 65535.0F, 32768 / 65535.0F, 31743 / 65535.0F}, cases);
  add_family({R16Snorm, Rg16Snorm, Rgba16Snorm, L16Snorm, A16Snorm, L16A16Snorm}, sixteens,
             {-16128 / 32767.0F, 13312 / 32767.0F, -1, 31743 / 32767.0F}, cases);
  add_family({R16Float, Rg16Float, Rgba16Float, L16Float, A16Float, L16A16Float}, sixteens,
             {-2.5F, 0.25F, 0, 65504}, cases);
  add_family({R16Uint, Rg16Uint, Rgba16Uint}, sixteens, {49408, 13312, 32768, 31743}, cases);
  add_family({R16Sint, Rg16Sint, Rgba16Sint}, sixteens, {-16128, 13312, -32768, 31743}, cases);
  add_family({R32Float, Rg32Float, Rgba32Float, L32Float, A32Float, L32A32Float},
             bytes_of({-1e20F, 0.3F, 7.0F, 1e6F}), {-1e20F, 0.3F, 7, 1e6F}, cases);
  add_family({R32Uint, Rg32Uint, Rgba32Uint}, bytes_of({2000000000, 5, 70000, 0}),
             {2e9F, 5, 70000, 0}, cases);
  add_family({R32Sint, Rg32Sint, Rgba32Sint}, bytes_of({-2000000000, 5, -1, 70000}),
             {-2e9F, 5, -1, 70000}, cases);
  expect_values(*this, cases);
}

TEST_P(Gpu, PackedFormatsAndFloatDepths) {
  const Bytes tens = word(1U << 30 | 1023 << 20 | 341 << 10 | 93);
  expect_values(
      *this, {{Rgb10A2, tens, {1 / 11.0F, 1 / 3.0F, 1, 1 / 3.0F}},
              {Bgr10A2, tens, {1, 1 / 3.0F, 1 / 11.0F, 1 / 3.0F}},
              {Rgb10A2Uint, tens, {93, 341, 1023, 1}},
              // Exponents 15, 17 and 14, each with a mantissa of one half.
              {Rg11B10Float,
               word((14U << 5 | 16) << 22 | (17 << 6 | 32) << 11 | 15 << 6 | 32),
               {1.5F, 6, 0.75F, 1}},
              // The mantissas count 2^(20 - 15 - 9).
              {Rgb9E5Float, word(20U << 27 | 511 << 18 | 16 << 9 | 3), {0.1875F, 1, 31.9375F, 1}},
              {Z32Float, bytes_of({0.3F}), {0.3F, 0.3F, 0.3F, 1}},
              {Z32FloatS8X24, bytes_of({0.3F, 9.0F}), {0.3F, 0.3F, 0.3F, 1}}});
}

Vec4 unorm(float r, float g, float b, float a) { return {r / 255, g / 255, b / 255, a / 255}; }

/// OpenGL 3.3, equation 3.26.
Vec4 linear(Vec4 color) {
  for (float& c : std::span(color).first(3)) {
    c = c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
  }
  return color;
}

Bytes joined(Bytes first, const Bytes& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

TEST_P(Gpu, OneBlockOfEachBcFormat) {
  // Index 2 is six sevenths of the first end point and one of the second. 186 is -70.
  const Bytes first = {70, 0, 2, 0, 0, 0, 0, 0};
  const Bytes second = {0xdd, 186, 2, 0, 0, 0, 0, 0};
  const Bytes both = joined(first, second);
  constexpr float kFirst = 60 / 255.0F;
  constexpr float kSecond = 216 / 255.0F;
  constexpr float kSignedFirst = 60 / 127.0F;
  constexpr float kSignedSecond = -40 / 127.0F;
  // Mode 11 has end points of 10 bits. 495 becomes the half 0x3c00, 528 0x3fff, and with a sign 247
  // becomes 0x3bf1.
  const auto bc6h = [](std::uint64_t red, std::uint64_t green) {
    return bytes_of<std::uint64_t>({3 | red << 5 | green << 15, 0});
  };
  // Mode 6 has end points of 7 bits, and a last bit that they share.
  const Bytes bc7 = bytes_of<std::uint64_t>(
      {0x40 | 0x40 << 7 | 0x20 << 21 | 0x10ULL << 35 | 0x30ULL << 49 | 1ULL << 63, 0});
  expect_values(*this,
                {{Bc4, first, {kFirst, 0, 0, 1}},
                 {Bc4Snorm, second, {kSignedSecond, 0, 0, 1}},
                 {Bc5, both, {kFirst, kSecond, 0, 1}},
                 {Bc5Snorm, both, {kSignedFirst, kSignedSecond, 0, 1}},
                 {Latc1, first, {kFirst, kFirst, kFirst, 1}},
                 {Latc1Snorm, second, {kSignedSecond, kSignedSecond, kSignedSecond, 1}},
                 {Latc2, both, {kFirst, kFirst, kFirst, kSecond}},
                 {Latc2Snorm, both, {kSignedFirst, kSignedFirst, kSignedFirst, kSignedSecond}},
                 {Bc6hUfloat, bc6h(495, 528), {1, 1.999023F, 0, 1}},
                 {Bc6hSfloat, bc6h(247, 1024 - 247), {0.992676F, -0.992676F, 0, 1}},
                 {Bc7, bc7, unorm(129, 65, 33, 97)},
                 {Bc7Srgb, bc7, linear(unorm(129, 65, 33, 97))}});
}

TEST_P(Gpu, OneBlockOfEachEtc2AndEacFormat) {
  // Differential mode: (132, 66, 0), and index 0 adds 2.
  const Bytes plain = {0x80, 0x40, 0, 2, 0, 0, 0, 0};
  // Red overflows, which gives T mode, whose index 0 is the first colour: 0xf, 0x5 and 0xa.
  const Bytes t_mode = {0xfb, 0x5a, 0, 2, 0, 0, 0, 0};
  const Bytes transparent = {0x80, 0x40, 0, 0, 0xff, 0xff, 0, 0};
  // Index 0 of table 0 is -3, and the multiplier is 2. 156 is -100.
  const Bytes first = {100, 0x20, 0, 0, 0, 0, 0, 0};
  const Bytes second = {156, 0x20, 0, 0, 0, 0, 0, 0};
  expect_values(*this,
                {{Etc2Rgb, t_mode, unorm(255, 85, 170, 255)},
                 {Etc2RgbSrgb, plain, linear(unorm(134, 68, 2, 255))},
                 {Etc2RgbA1, transparent, {}},
                 {Etc2RgbA1Srgb, plain, linear(unorm(134, 68, 2, 255))},
                 {Etc2Rgba, joined(first, plain), unorm(134, 68, 2, 94)},
                 {Etc2RgbaSrgb, joined(first, plain), linear(unorm(134, 68, 2, 94))},
                 {EacR11, first, {756 / 2047.0F, 0, 0, 1}},
                 {EacR11Snorm, second, {-848 / 1023.0F, 0, 0, 1}},
                 {EacRg11, joined(first, second), {756 / 2047.0F, 1204 / 2047.0F, 0, 1}},
                 {EacRg11Snorm, joined(first, second), {752 / 1023.0F, -848 / 1023.0F, 0, 1}}});
}

TEST_P(Gpu, EveryNumberButAnIntegerIsFilteredAfterItIsDecoded) {
  // Three quarters of the first texel, and one of the second.
  expect_values(*this,
                {{L8Srgb, {0, 255}, {0.25F, 0.25F, 0.25F, 1}},
                 {R8Snorm, {0x81, 0x7f}, {-0.5F, 0, 0, 1}},
                 {R16, halves({0, 0xffff}), {0.25F, 0, 0, 1}},
                 {R16Float, halves({0xc000, 0x5640}), {23.5F, 0, 0, 1}},
                 {Rg32Float, bytes_of({1e10F, -4.0F, 5e10F, 4.0F}), {2e10F, -2, 0, 1}},
                 {Rgb9E5Float, bytes_of({24U << 27 | 4, 28U << 27 | 1}), {7, 0, 0, 1}},
                 {R8Uint, {4, 200}, {4, 0, 0, 1}},
                 {R16Sint, halves({0xfffc, 200}), {-4, 0, 0, 1}}},
                {.min_filter = api::Filter::Linear, .mag_filter = api::Filter::Linear},
                {0.75F, 0.5F}, 2);
}

TEST_P(Gpu, BorderIsClampedToTheFormatsRange) {
  api::SetTexture set{.wrap_s = api::Wrap::ClampToBorder, .border_color = {-3, -0.5F, 0.25F, 7}};
  const Vec4 outside = {-5, 0.5F};
  expect_values(*this,
                {{Rgba16, Bytes(8), {0, 0, 0.25F, 1}},
                 {Bgr10A2, Bytes(4), {0, 0, 0.25F, 1}},
                 {Rgba8Snorm, Bytes(4), {-1, -0.5F, 0.25F, 1}},
                 {Rgba16Float, Bytes(8), set.border_color},
                 {L32A32Float, Bytes(8), {-3, -3, -3, 7}}},
                set, outside);
  set.border_color = std::bit_cast<Vec4>(std::array{-5, 100, 0, 70});
  expect_values(*this,
                {{Rgba8Sint, Bytes(4), {-5, 100, 0, 70}}, {Rg32Sint, Bytes(8), {-5, 100, 0, 1}}},
                set, outside);
}

}  // namespace
}  // namespace rastrum::test
