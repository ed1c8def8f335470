#include "model/golden/format/channels.hpp"

#include <bit>
#include <cmath>

#include "model/arch/channel_fields.hpp"

namespace rastrum::golden::texel {
namespace {

using arch::Format;
using arch::Number;

constexpr int kSrgbPrecision = 16;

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
  const auto [start, width] = arch::fields_of(format)[index];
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
