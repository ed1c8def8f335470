#include "model/golden/texture/channels.hpp"

#include <bit>
#include <cmath>

namespace rastrum::golden::texture {
namespace {

using arch::Format;

constexpr int kSrgbPrecision = 16;

constexpr Channel bits_at(int shift, int width) {
  const int precision = (7 / width + 1) * width;
  const int mask = (1 << width) - 1;
  return {shift, mask, ((1 << precision) - 1) / mask << (kChannelBits - precision), precision};
}

constexpr Channels stored_channels(Format format) {
  constexpr Channel kZero{};
  constexpr Channel kOne{.missing = 0xff << (kChannelBits - 8)};
  switch (format) {
    default: break;
    case Format::kR8: return {bits_at(0, 8), kZero, kZero, kOne};
    case Format::kR8g8: return {bits_at(0, 8), bits_at(8, 8), kZero, kOne};
    case Format::kR8g8b8a8:
    case Format::kBc1Rgba:
    case Format::kBc2:
    case Format::kBc3: return {bits_at(0, 8), bits_at(8, 8), bits_at(16, 8), bits_at(24, 8)};
    case Format::kBc1Rgb:
    case Format::kEtc1: return {bits_at(0, 8), bits_at(8, 8), bits_at(16, 8), kOne};
    case Format::kB8g8r8a8: return {bits_at(16, 8), bits_at(8, 8), bits_at(0, 8), bits_at(24, 8)};
    case Format::kB5g6r5: return {bits_at(11, 5), bits_at(5, 6), bits_at(0, 5), kOne};
    case Format::kB5g5r5a1: return {bits_at(10, 5), bits_at(5, 5), bits_at(0, 5), bits_at(15, 1)};
    case Format::kB4g4r4a4: return {bits_at(8, 4), bits_at(4, 4), bits_at(0, 4), bits_at(12, 4)};
    case Format::kZ16: return {bits_at(0, 16), kZero, kZero, kOne};
    case Format::kZ24s8: return {bits_at(0, 24), kZero, kZero, kOne};
  }
  return {kZero, kZero, kZero, kOne};
}

constexpr auto kChannels = [] {
  std::array<std::array<Channels, 2>, std::bit_ceil(arch::kNames<Format>.size())> table{};
  for (std::size_t format = 0; format < table.size(); ++format) {
    table[format].fill(stored_channels(static_cast<Format>(format)));
    for (std::size_t color = 0; color < 3; ++color) {
      Channel& channel = table[format][1][color];
      channel.srgb = channel.mask == 0xff;
      if (channel.srgb) channel.precision = kSrgbPrecision;
    }
  }
  return table;
}();

}  // namespace

const Channels& channels_of(Format format, bool srgb) {
  return kChannels[static_cast<std::size_t>(format)][srgb];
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

}  // namespace rastrum::golden::texture
