#include "firmware/driver/formats.hpp"

#include "model/arch/surface.hpp"

namespace rastrum::driver {

using enum arch::Swizzle;

std::uint8_t HardwareFormat::stored_mask(unsigned mask) const {
  unsigned present = 0;
  for (const arch::Swizzle channel : load) {
    if (channel <= kAlpha) present |= 1U << static_cast<unsigned>(channel);
  }
  unsigned stored = 0;
  for (unsigned i = 0; i < 4; ++i) stored |= (mask >> static_cast<unsigned>(store[i]) & 1) << i;
  stored &= present;
  // With the absent channels too, the ROP sees that it replaces whole pixels.
  return stored == present ? 0xf : stored;
}

api::Vec4 HardwareFormat::stored_color(const api::Vec4& color) const {
  api::Vec4 stored;
  for (unsigned i = 0; i < 4; ++i) stored[i] = saturate(color[static_cast<unsigned>(store[i])]);
  return stored;
}

HardwareFormat hardware_format(api::Format format) {
  using enum api::Format;
  using enum arch::Format;
  constexpr Swizzles kOpaque = {kRed, kGreen, kBlue, kOne};
  constexpr Swizzles kGrey = {kRed, kRed, kRed, kOne};
  switch (format) {
    case Default: break;
    case Rgba8:
    case Rgba8Srgb: return {kR8g8b8a8};
    case Rgbx8:
    case Rgbx8Srgb: return {kR8g8b8a8, kOpaque};
    case Bgra8:
    case Bgra8Srgb: return {kB8g8r8a8};
    case Bgrx8:
    case Bgrx8Srgb: return {kB8g8r8a8, kOpaque};
    case B5G6R5: return {kB5g6r5, kOpaque};
    case Bgra4: return {kB4g4r4a4};
    case Bgr5A1: return {kB5g5r5a1};
    case L8:
    case L8Srgb: return {kR8, kGrey};
    case A8: return {kR8, {kZero, kZero, kZero, kRed}, {kAlpha, kGreen, kBlue, kAlpha}};
    case L8A8:
    case L8A8Srgb: return {kR8g8, {kRed, kRed, kRed, kGreen}, {kRed, kAlpha, kBlue, kAlpha}};
    case R8: return {kR8, {kRed, kZero, kZero, kOne}};
    case Rg8: return {kR8g8, {kRed, kGreen, kZero, kOne}};
    case Z16: return {kZ16, kGrey};
    case Z24X8:
    case Z24S8: return {kZ24s8, kGrey};
    case Bc1Rgb:
    case Bc1RgbSrgb: return {kBc1Rgb, kOpaque};
    case Bc1Rgba:
    case Bc1RgbaSrgb: return {kBc1Rgba};
    case Bc2:
    case Bc2Srgb: return {kBc2};
    case Bc3:
    case Bc3Srgb: return {kBc3};
    case Etc1: return {kEtc1, kOpaque};
  }
  return {};
}

arch::Format raw_format(arch::Format format) {
  switch (arch::element_bytes(format)) {
    case 1: return arch::Format::kR8;
    case 2: return arch::Format::kR8g8;
    default: return arch::Format::kR8g8b8a8;
  }
}

Swizzles compose(const Swizzles& first, const Swizzles& second) {
  Swizzles both = second;
  for (arch::Swizzle& channel : both) {
    if (channel <= kAlpha) channel = first[static_cast<unsigned>(channel)];
  }
  return both;
}

}  // namespace rastrum::driver
