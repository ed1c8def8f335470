#include "model/golden/format/channels.hpp"

#include <bit>
#include <cmath>

namespace rastrum::golden::texel {
namespace {

using arch::Format;
using arch::Number;

constexpr int kSrgbPrecision = 16;

struct Field {
  int start = 0;
  int width = 0;
};

constexpr std::array<Field, 4> equal_fields(int count, int width) {
  std::array<Field, 4> fields{};
  for (int i = 0; i < count; ++i) fields[i] = {i * width, width};
  return fields;
}

constexpr std::array<Field, 4> fields_of(Format format) {
  switch (format) {
    case Format::kR8: return equal_fields(1, 8);
    case Format::kR8g8: return equal_fields(2, 8);
    case Format::kR8g8b8a8: return equal_fields(4, 8);
    case Format::kB8g8r8a8: return {{{16, 8}, {8, 8}, {0, 8}, {24, 8}}};
    case Format::kB5g6r5: return {{{11, 5}, {5, 6}, {0, 5}, {0, 0}}};
    case Format::kB5g5r5a1: return {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}};
    case Format::kB4g4r4a4: return {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}};
    case Format::kZ24s8: return equal_fields(1, 24);
    case Format::kR10g10b10a2: return {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}};
    case Format::kR11g11b10: return {{{0, 11}, {11, 11}, {22, 10}, {0, 0}}};
    case Format::kR9g9b9e5: return equal_fields(3, 9);
    case Format::kZ16:
    case Format::kR16: return equal_fields(1, 16);
    case Format::kR16g16: return equal_fields(2, 16);
    case Format::kR16g16b16a16: return equal_fields(4, 16);
    case Format::kR32: return equal_fields(1, 32);
    case Format::kR32g32: return equal_fields(2, 32);
    case Format::kR32g32b32a32: return equal_fields(4, 32);
    default: return equal_fields(0, 0);
  }
}

constexpr std::int32_t one_of(Number number) {
  if (number == Number::kUnorm) return 0xff << (kChannelBits - 8);
  return number == Number::kUint || number == Number::kSint ? 1 : std::bit_cast<std::int32_t>(1.0F);
}

constexpr Coding coding_of(Format format, Number number, bool srgb, int width) {
  if (width == 32) return Coding::kWord;
  switch (number) {
    case Number::kUnorm: return srgb && width == 8 ? Coding::kSrgb : Coding::kUnorm;
    case Number::kSnorm: return Coding::kSnorm;
    case Number::kUint: return Coding::kUint;
    case Number::kSint: return Coding::kSint;
    default: return format == Format::kR9g9b9e5 ? Coding::kSharedExponent : Coding::kSmallFloat;
  }
}

constexpr Channel describe(Format format, Number number, bool srgb, std::size_t index) {
  const auto [start, width] = fields_of(format)[index];
  if (width == 0) return {.missing = index == 3 ? one_of(number) : 0};
  Channel channel{coding_of(format, number, srgb && index < 3, width), start / 32, start % 32,
                  width};
  if (channel.coding == Coding::kSrgb) channel.precision = kSrgbPrecision;
  if (channel.coding == Coding::kUnorm) {
    channel.precision = (7 / width + 1) * width;
    channel.scale = ((1 << channel.precision) - 1) / ((1 << width) - 1)
                    << (kChannelBits - channel.precision);
  }
  return channel;
}

constexpr std::size_t kPlainFormats = static_cast<std::size_t>(Format::kBc1Rgb);
constexpr std::size_t kEffectiveNumbers = static_cast<std::size_t>(Number::kFloat) + 1;

constexpr auto kChannels = [] {
  std::array<std::array<std::array<Channels, 2>, kEffectiveNumbers>, kPlainFormats> table{};
  for (std::size_t format = 0; format < kPlainFormats; ++format) {
    for (std::size_t number = 0; number < kEffectiveNumbers; ++number) {
      for (std::size_t i = 0; i < 8; ++i) {
        table[format][number][i / 4][i % 4] =
            describe(static_cast<Format>(format), static_cast<Number>(number), i >= 4, i % 4);
      }
    }
  }
  return table;
}();

}  // namespace

const Channels& channels_of(Format format, Number number, bool srgb) {
  return kChannels[static_cast<std::size_t>(decompressed_format(format))]
                  [static_cast<std::size_t>(effective_number(format, number))][srgb];
}

const std::array<std::int32_t, 256>& srgb_to_linear() {
  // No entry is near enough to a tie for the host's pow to matter.
  static const auto table = [] {
    std::array<std::int32_t, 256> values{};
    for (int code = 0; code < 256; ++code) {
      const double x = code / 255.0;
      const double linear = x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
      values[code] = std::lround(linear * 0xffff) << (kChannelBits - kSrgbPrecision);
    }
    return values;
  }();
  return table;
}

}  // namespace rastrum::golden::texel
