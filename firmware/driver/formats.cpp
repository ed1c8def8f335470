#include "firmware/driver/formats.hpp"

#include "model/arch/error.hpp"
#include "model/arch/surface.hpp"

namespace rastrum::driver {

using enum arch::Swizzle;

namespace {

/// Which channels a format has, and where it keeps them.
struct Channels {
  Swizzles load = kIdentity;
  Swizzles store = kIdentity;
  arch::ChannelOrder order = arch::ChannelOrder::kRgba;

  HardwareFormat operator()(arch::Format format, arch::Number number = arch::Number::kUnorm) const {
    return {format, number, load, store, order};
  }
};

constexpr Channels kRgba;
constexpr Channels kRgb{{kRed, kGreen, kBlue, kOne}};
constexpr Channels kRg{{kRed, kGreen, kZero, kOne}};
constexpr Channels kR{{kRed, kZero, kZero, kOne}};
constexpr Channels kBgra{
    {kBlue, kGreen, kRed, kAlpha}, {kBlue, kGreen, kRed, kAlpha}, arch::ChannelOrder::kBgra};
constexpr Channels kBgr{{kBlue, kGreen, kRed, kOne}, kBgra.store, kBgra.order};
constexpr Channels kL{{kRed, kRed, kRed, kOne}};
constexpr Channels kA{
    {kZero, kZero, kZero, kRed}, {kAlpha, kGreen, kBlue, kAlpha}, arch::ChannelOrder::kAlpha};
constexpr Channels kLa{
    {kRed, kRed, kRed, kGreen}, {kRed, kAlpha, kBlue, kAlpha}, arch::ChannelOrder::kLuminanceAlpha};
constexpr Channels kI{{kRed, kRed, kRed, kRed}, kIdentity, arch::ChannelOrder::kIntensity};

}  // namespace

std::uint8_t HardwareFormat::write_mask(unsigned rgba_mask) const {
  unsigned present = 0;
  for (const arch::Swizzle channel : load) {
    if (channel > kAlpha) continue;
    present |= 1U << static_cast<unsigned>(store[static_cast<unsigned>(channel)]);
  }
  // With the unused bits too, the ROP replaces whole pixels.
  return (rgba_mask & present) == present ? 0xf : rgba_mask & present;
}

api::Vec4 HardwareFormat::stored(const api::Vec4& color) const {
  api::Vec4 moved;
  for (unsigned i = 0; i < 4; ++i) moved[i] = color[static_cast<unsigned>(store[i])];
  return moved;
}

bool HardwareFormat::is_drawable() const {
  return !arch::is_compressed(format) && format != arch::Format::kR9g9b9e5;
}

void check_drawable(api::Format format) {
  if (!hardware_format(format).is_drawable()) {
    throw InputError("the hardware does not support drawing to {}",
                     api::wire::EnumNameFormat(format));
  }
}

HardwareFormat hardware_format(api::Format format) {
  using enum api::Format;
  using enum arch::Format;
  using enum arch::Number;
  switch (format) {
    case Default: break;
    case Rgba8:
    case Rgba8Srgb: return kRgba(kR8g8b8a8);
    case Rgbx8:
    case Rgbx8Srgb: return kRgb(kR8g8b8a8);
    case Bgra8:
    case Bgra8Srgb: return kRgba(kB8g8r8a8);
    case Bgrx8:
    case Bgrx8Srgb: return kRgb(kB8g8r8a8);
    case B5G6R5: return kRgb(kB5g6r5);
    case Bgra4: return kRgba(kB4g4r4a4);
    case Bgr5A1: return kRgba(kB5g5r5a1);
    case L8:
    case L8Srgb: return kL(kR8);
    case A8: return kA(kR8);
    case L8A8:
    case L8A8Srgb: return kLa(kR8g8);
    case R8: return kR(kR8);
    case Rg8: return kRg(kR8g8);
    case R8Snorm: return kR(kR8, kSnorm);
    case Rg8Snorm: return kRg(kR8g8, kSnorm);
    case Rgba8Snorm: return kRgba(kR8g8b8a8, kSnorm);
    case L8Snorm: return kL(kR8, kSnorm);
    case A8Snorm: return kA(kR8, kSnorm);
    case L8A8Snorm: return kLa(kR8g8, kSnorm);
    case R8Uint: return kR(kR8, kUint);
    case Rg8Uint: return kRg(kR8g8, kUint);
    case Rgba8Uint: return kRgba(kR8g8b8a8, kUint);
    case R8Sint: return kR(kR8, kSint);
    case Rg8Sint: return kRg(kR8g8, kSint);
    case Rgba8Sint: return kRgba(kR8g8b8a8, kSint);
    case R16: return kR(kR16);
    case Rg16: return kRg(kR16g16);
    case Rgba16: return kRgba(kR16g16b16a16);
    case L16: return kL(kR16);
    case A16: return kA(kR16);
    case L16A16: return kLa(kR16g16);
    case R16Snorm: return kR(kR16, kSnorm);
    case Rg16Snorm: return kRg(kR16g16, kSnorm);
    case Rgba16Snorm: return kRgba(kR16g16b16a16, kSnorm);
    case L16Snorm: return kL(kR16, kSnorm);
    case A16Snorm: return kA(kR16, kSnorm);
    case L16A16Snorm: return kLa(kR16g16, kSnorm);
    case R16Float: return kR(kR16, kFloat);
    case Rg16Float: return kRg(kR16g16, kFloat);
    case Rgba16Float: return kRgba(kR16g16b16a16, kFloat);
    case L16Float: return kL(kR16, kFloat);
    case A16Float: return kA(kR16, kFloat);
    case L16A16Float: return kLa(kR16g16, kFloat);
    case R16Uint: return kR(kR16, kUint);
    case Rg16Uint: return kRg(kR16g16, kUint);
    case Rgba16Uint: return kRgba(kR16g16b16a16, kUint);
    case R16Sint: return kR(kR16, kSint);
    case Rg16Sint: return kRg(kR16g16, kSint);
    case Rgba16Sint: return kRgba(kR16g16b16a16, kSint);
    case R32Float: return kR(kR32, kFloat);
    case Rg32Float: return kRg(kR32g32, kFloat);
    case Rgba32Float: return kRgba(kR32g32b32a32, kFloat);
    case L32Float: return kL(kR32, kFloat);
    case A32Float: return kA(kR32, kFloat);
    case L32A32Float: return kLa(kR32g32, kFloat);
    case R32Uint: return kR(kR32, kUint);
    case Rg32Uint: return kRg(kR32g32, kUint);
    case Rgba32Uint: return kRgba(kR32g32b32a32, kUint);
    case R32Sint: return kR(kR32, kSint);
    case Rg32Sint: return kRg(kR32g32, kSint);
    case Rgba32Sint: return kRgba(kR32g32b32a32, kSint);
    case Rgb10A2: return kRgba(kR10g10b10a2);
    case Bgr10A2: return kBgra(kR10g10b10a2);
    case Rgb10A2Uint: return kRgba(kR10g10b10a2, kUint);
    case Bgr10A2Uint: return kBgra(kR10g10b10a2, kUint);
    case Bgr10X2: return kBgr(kR10g10b10a2);
    case Bgr5X1: return kRgb(kB5g5r5a1);
    case Bgrx4: return kRgb(kB4g4r4a4);
    case Rgbx8Snorm: return kRgb(kR8g8b8a8, kSnorm);
    case Rgbx16: return kRgb(kR16g16b16a16);
    case Rgbx16Snorm: return kRgb(kR16g16b16a16, kSnorm);
    case Rgbx16Float: return kRgb(kR16g16b16a16, kFloat);
    case Rgbx32Float: return kRgb(kR32g32b32a32, kFloat);
    case I8: return kI(kR8);
    case I8Snorm: return kI(kR8, kSnorm);
    case I16: return kI(kR16);
    case I16Snorm: return kI(kR16, kSnorm);
    case I16Float: return kI(kR16, kFloat);
    case I32Float: return kI(kR32, kFloat);
    case Rg11B10Float: return kRgb(kR11g11b10, kFloat);
    case Rgb9E5Float: return kRgb(kR9g9b9e5, kFloat);
    case Z16: return kL(kZ16);
    case Z24X8:
    case Z24S8: return kL(kZ24s8);
    case Z32Float: return kL(kR32, kFloat);
    case Z32FloatS8X24: return kL(kR32g32, kFloat);
    case Bc1Rgb:
    case Bc1RgbSrgb: return kRgb(kBc1Rgb);
    case Bc1Rgba:
    case Bc1RgbaSrgb: return kRgba(kBc1Rgba);
    case Bc2:
    case Bc2Srgb: return kRgba(kBc2);
    case Bc3:
    case Bc3Srgb: return kRgba(kBc3);
    case Bc4: return kR(kBc4);
    case Bc4Snorm: return kR(kBc4, kSnorm);
    case Bc5: return kRg(kBc5);
    case Bc5Snorm: return kRg(kBc5, kSnorm);
    case Latc1: return kL(kBc4);
    case Latc1Snorm: return kL(kBc4, kSnorm);
    case Latc2: return kLa(kBc5);
    case Latc2Snorm: return kLa(kBc5, kSnorm);
    case Bc6hUfloat: return kRgb(kBc6h, kUnsignedFloat);
    case Bc6hSfloat: return kRgb(kBc6h, kFloat);
    case Bc7:
    case Bc7Srgb: return kRgba(kBc7);
    case Etc1:
    case Etc2Rgb:
    case Etc2RgbSrgb: return kRgb(kEtc1);
    case Etc2RgbA1:
    case Etc2RgbA1Srgb: return kRgba(kEtc2Rgba1);
    case Etc2Rgba:
    case Etc2RgbaSrgb: return kRgba(kEtc2Rgba);
    case EacR11: return kR(kEacR11);
    case EacR11Snorm: return kR(kEacR11, kSnorm);
    case EacRg11: return kRg(kEacRg11);
    case EacRg11Snorm: return kRg(kEacRg11, kSnorm);
  }
  return {};
}

Swizzles compose(const Swizzles& first, const Swizzles& second) {
  Swizzles both = second;
  for (arch::Swizzle& channel : both) {
    if (channel <= kAlpha) channel = first[static_cast<unsigned>(channel)];
  }
  return both;
}

}  // namespace rastrum::driver
