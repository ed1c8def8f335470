// Where each format keeps its channels, and what they mean. See docs/formats.md.
#pragma once

#include <array>
#include <cstdint>

#include "model/arch/surface.hpp"

namespace rastrum::golden::texel {

/// A fixed channel of `precision` bits is a UNORM value at the top of this many bits.
inline constexpr int kChannelBits = 24;

/// The format of the elements that `decompress` gives. An uncompressed format is its own.
constexpr arch::Format decompressed_format(arch::Format format) {
  using enum arch::Format;
  if (!arch::is_compressed(format)) return format;
  if (format == kBc6h) return kR16g16b16a16;
  const bool wide = format == kBc4 || format == kBc5 || format == kEacR11 || format == kEacRg11;
  return wide ? kR16g16 : kR8g8b8a8;
}

/// How the channels are read: as `number` if the format has it, and otherwise as its usual one.
/// UNORM channels unpack to fixed point, integers to their value, and the rest to binary32.
constexpr arch::Number effective_number(arch::Format format, arch::Number number) {
  using enum arch::Format;
  using enum arch::Number;
  const bool is_float = number >= kFloat;
  switch (decompressed_format(format)) {
    case kR8:
    case kR8g8:
    case kR8g8b8a8:
    case kB8g8r8a8:
    case kR10g10b10a2: return is_float ? kUnorm : number;
    case kR16:
    case kR16g16:
    case kR16g16b16a16: return is_float || format == kBc6h ? kFloat : number;
    case kR32:
    case kR32g32:
    case kR32g32b32a32: return number == kUint || number == kSint ? number : kFloat;
    case kR11g11b10:
    case kR9g9b9e5: return kFloat;
    default: return kUnorm;
  }
}

enum class Coding : std::uint8_t {
  kMissing,
  kUnorm,
  kSrgb,
  kSnorm,
  kUint,
  kSint,
  kSmallFloat,  ///< A half, or the 11 or 10 bits below its sign.
  kSharedExponent,
  kWord,  ///< All 32 bits, as they are.
};

struct Channel {
  Coding coding = Coding::kMissing;
  std::int32_t word = 0;
  std::int32_t shift = 0;  ///< Within the word.
  std::int32_t width = 0;
  std::int32_t precision =
      8;                     ///< Of a fixed channel. Narrow fields are repeated to 8 bits or more.
  std::int32_t scale = 0;    ///< From the field to a fixed channel.
  std::int32_t missing = 0;  ///< The value if the format lacks the channel.
};

using Channels = std::array<Channel, 4>;

/// A compressed format has the channels of its decompressed one.
const Channels& channels_of(arch::Format format, arch::Number number, bool srgb);

/// The linear value of each sRGB code, as a fixed channel of 16 bits.
const std::array<std::int32_t, 256>& srgb_to_linear();

}  // namespace rastrum::golden::texel
