#include "firmware/driver/fast_clear.hpp"

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/driver/rop_state.hpp"
#include "model/golden/numeric/convert.hpp"
#include "model/golden/rop/color_writer.hpp"

namespace rastrum::driver {
namespace {

using Value = Compression::Value;

Value repeated(Value element, arch::Format format) {
  auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Value)>>(element);
  const std::size_t size = arch::element_bytes(format);
  for (std::size_t i = size; i < bytes.size(); ++i) bytes[i] = bytes[i - size];
  return std::bit_cast<Value>(bytes);
}

/// What the ROP's own kernel leaves of a clear in a line whose bytes are all `before`.
Value painted(const api::Clear& clear, const View& target, std::uint8_t before) {
  arch::Registers registers{};
  std::vector<Use> unused;
  set_paint_rop(target, 0xf, false, {}, 1, registers, unused);
  registers.rop.targets[0].address = 0;
  arch::Memory line;
  line.grow_to(arch::kLineBytes);
  std::ranges::fill(line.view(0, line.size()), before);
  arch::QuadBeat color{};
  for (std::size_t i = 0; i < color.value.size(); ++i) {
    color.value[i].fill(std::bit_cast<std::uint32_t>(clear.color_value[i]));
  }
  golden::ColorWriter(registers.rop, 0, line, nullptr).write({.pixels = 1}, {color, color});
  return repeated(line.load<Value>(0), target.surface.format);
}

}  // namespace

bool fast_clear_color(const api::Clear& clear, const View& target, Batch& batch) {
  const Value value = painted(clear, target, 0);
  const bool writes_every_bit = value == painted(clear, target, 0xff);
  return writes_every_bit && batch.clear(target.surface, Client::kColor, value);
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

  const float depth = golden::fp::saturate(clear_depth(clear));
  Value element{std::bit_cast<std::uint32_t>(depth), *stencil};
  if (surface.format == arch::Format::kZ16) element[0] = golden::fp::to_unorm(depth, 16);
  if (surface.format == arch::Format::kZ24s8) {
    element[0] = golden::fp::to_unorm(depth, 24) | element[1] << 24;
  }
  if (!batch.clear(surface, Client::kDepth, repeated(element, surface.format))) return false;
  const bool is_uniform =
      stencil == before || surface.size_bytes() == surface.storage->size_bytes();
  surface.storage->uniform_stencil() = is_uniform ? stencil : std::nullopt;
  return true;
}

}  // namespace rastrum::driver
