#include "firmware/driver/fast_clear.hpp"

#include <bit>
#include <cmath>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "model/arch/channel_fields.hpp"

namespace rastrum::driver {
namespace {

using Value = Compression::Value;

Value repeated(Value element, arch::Format format) {
  auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Value)>>(element);
  const std::size_t size = arch::element_bytes(format);
  for (std::size_t i = size; i < bytes.size(); ++i) bytes[i] = bytes[i - size];
  return std::bit_cast<Value>(bytes);
}

/// The product is exact in a double.
std::uint32_t to_unorm(float value, int bits) {
  return static_cast<std::uint32_t>(
      std::floor(saturate(value) * (std::ldexp(1.0, bits) - 1) + 0.5));
}

/// The code of `value`, unless only the ROP knows how that rounds or clamps.
std::optional<std::uint32_t> plain_code(float value, int bits, arch::Number number, bool srgb) {
  const auto word = std::bit_cast<std::uint32_t>(value);
  if (word == 0 || bits == 32) return word;
  switch (number) {
    case arch::Number::kUnorm:
      if (!srgb || value >= 1) return to_unorm(value, bits);
      break;
    case arch::Number::kUint:
    case arch::Number::kSint:
      if (word < 1U << (bits - 1)) return word;
      break;
    case arch::Number::kFloat:
      // These have five bits of exponent, and a half has a sign too.
      if (value == 1) return 15U << (bits == 16 ? 10 : bits - 5);
      break;
    default: break;
  }
  return std::nullopt;
}

}  // namespace

bool fast_clear_color(const api::Clear& clear, const View& target, Batch& batch) {
  const HardwareFormat format = hardware_format(target.format);
  const api::Vec4 stored = format.stored(clear.color_value);
  Value element{};
  for (std::size_t i = 0; i < element.size(); ++i) {
    const auto [start, width] = arch::fields_of(format.format)[i];
    if (width == 0) continue;
    const bool srgb = api::info(target.format).srgb && format.store[i] != arch::Swizzle::kAlpha;
    const auto code = plain_code(stored[i], width, format.number, srgb);
    if (!code) return false;
    element[start / 32] |= *code << start % 32;
  }
  return batch.clear(target.surface, Client::kColor, repeated(element, format.format));
}

float clear_depth(const api::Clear& clear) {
  return saturate(static_cast<float>(std::clamp(clear.depth_value, 0.0, 1.0)));
}

bool fast_clear_depth(const api::Clear& clear, const View& target, Batch& batch) {
  const Surface& surface = target.surface;
  const bool has_stencil =
      surface.format == arch::Format::kZ24s8 || surface.format == arch::Format::kR32g32;
  const std::optional<std::uint8_t> before = surface.storage->uniform_stencil();
  std::optional<std::uint8_t> stencil = has_stencil ? before : 0;
  if (clear.stencil && api::info(target.format).stencil) stencil = clear.stencil_value;
  if (!clear.depth || !stencil) return false;

  const float depth = clear_depth(clear);
  // The hardware has no denormals.
  Value element{std::isnormal(depth) ? std::bit_cast<std::uint32_t>(depth) : 0, *stencil};
  if (surface.format == arch::Format::kZ16) element[0] = to_unorm(depth, 16);
  if (surface.format == arch::Format::kZ24s8) {
    element[0] = to_unorm(depth, 24) | element[1] << 24;
  }
  if (!batch.clear(surface, Client::kDepth, repeated(element, surface.format))) return false;
  const bool is_uniform =
      stencil == before || surface.size_bytes() == surface.storage->size_bytes();
  surface.storage->uniform_stencil() = is_uniform ? stencil : std::nullopt;
  return true;
}

}  // namespace rastrum::driver
