// How each of a trace's formats lives in one of the hardware's.
#pragma once

#include <array>

#include "firmware/api/commands.hpp"
#include "model/arch/contract/rop.hpp"
#include "model/arch/contract/texture.hpp"

namespace rastrum::driver {

using Swizzles = std::array<arch::Swizzle, 4>;

inline constexpr Swizzles kIdentity = {arch::Swizzle::kRed, arch::Swizzle::kGreen,
                                       arch::Swizzle::kBlue, arch::Swizzle::kAlpha};

struct HardwareFormat {
  arch::Format format = arch::Format::kNone;
  arch::Number number = arch::Number::kUnorm;
  Swizzles load = kIdentity;   ///< Red, green, blue and alpha, from the stored channels.
  Swizzles store = kIdentity;  ///< The stored channels, from red, green, blue and alpha.
  arch::ChannelOrder order = arch::ChannelOrder::kRgba;  ///< The same, for the ROP.

  /// Whether the ROP knows the format.
  bool is_drawable() const;
  bool is_integer() const { return number == arch::Number::kUint || number == arch::Number::kSint; }
  bool is_opaque() const { return load[3] == arch::Swizzle::kOne; }
  /// The ROP's mask for a write under `rgba_mask`: zero if that reaches nothing.
  std::uint8_t write_mask(unsigned rgba_mask) const;
  /// The bits of `color`, in the stored channels.
  api::Vec4 stored(const api::Vec4& color) const;
};

/// An sRGB format gives the storage of its linear twin.
HardwareFormat hardware_format(api::Format format);

/// Throws InputError unless the ROP knows the storage of `format`.
void check_drawable(api::Format format);

/// The swizzle that does `first`, then `second`.
Swizzles compose(const Swizzles& first, const Swizzles& second);

/// To [0, 1]; NaN gives 0.
inline float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; }

}  // namespace rastrum::driver
