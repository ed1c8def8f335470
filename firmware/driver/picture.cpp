#include "firmware/driver/picture.hpp"

#include <cstring>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/shaders/shaders.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

struct Channel {
  unsigned shift = 0;
  unsigned bits = 0;
};

std::array<Channel, 4> stored_channels(arch::Format format) {
  switch (format) {
    case arch::Format::kB5g6r5: return {{{11, 5}, {5, 6}, {0, 5}}};
    case arch::Format::kB5g5r5a1: return {{{10, 5}, {5, 5}, {0, 5}, {15, 1}}};
    case arch::Format::kB4g4r4a4: return {{{8, 4}, {4, 4}, {0, 4}, {12, 4}}};
    default: return {{{0, 8}, {8, 8}}};
  }
}

/// Pixels of 1 or 2 bytes, each channel scaled to 8 bits.
void widen(const std::uint8_t* pixels, const HardwareFormat& format, std::span<std::uint8_t> rgba) {
  const std::array<Channel, 4> channels = stored_channels(format.format);
  const std::uint32_t size_bytes = arch::element_bytes(format.format);
  for (std::size_t i = 0; i < rgba.size(); ++i) {
    const arch::Swizzle from = format.load[i % 4];
    if (from > arch::Swizzle::kAlpha) {
      rgba[i] = from == arch::Swizzle::kOne ? 0xff : 0;
      continue;
    }
    const std::uint8_t* const pixel = pixels + i / 4 * size_bytes;
    const unsigned word = pixel[0] | pixel[size_bytes - 1] << 8;
    const auto [shift, bits] = channels[static_cast<unsigned>(from)];
    const unsigned largest = (1U << bits) - 1;
    rgba[i] = ((word >> shift & largest) * 0xff + largest / 2) / largest;
  }
}

/// Pixels of 4 bytes.
void reorder(const std::uint8_t* pixels, const HardwareFormat& format,
             std::span<std::uint8_t> rgba) {
  const bool blue_first = format.format == arch::Format::kB8g8r8a8;
  const std::uint32_t alpha = format.is_opaque() ? 0xff000000 : 0;
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    std::uint32_t word;
    std::memcpy(&word, pixels + i, 4);
    if (blue_first) word = (word & 0xff00ff00) | std::rotl(word & 0x00ff00ff, 16);
    word |= alpha;
    std::memcpy(&rgba[i], &word, 4);
  }
}

}  // namespace

Picture::Picture(const View& view, Heap& heap, Painter& painter) : view_(view) {
  const HardwareFormat format = hardware_format(view.format);
  if (arch::is_compressed(format.format)) {
    throw InputError("a frame's picture cannot be {}", api::wire::EnumNameFormat(view.format));
  }
  const bool is_plain =
      format.number == arch::Number::kUnorm && format.format <= arch::Format::kB4g4r4a4;
  if (is_plain && view.surface.samples == 1) return;

  const Surface layout{.width = view.surface.width,
                       .height = view.surface.height,
                       .format = arch::Format::kR8g8b8a8};
  view_ = {layout.moved_to(converted_.emplace(heap, layout.size_bytes())), api::Format::Rgba8};
  const auto samples = static_cast<float>(view.surface.samples);
  Paint paint{.shader = samples > 1 ? shaders::kResolve : shaders::kBlitColor,
              .constants = {1, 1, 0, 0, samples, 1 / samples},
              .area = layout.rect(),
              .source = view.surface,
              .number = format.number,
              .swizzle = format.load,
              .color = view_};
  if (format.is_integer()) {
    paint.shader = shaders::kShowIntegers;
    paint.source = view.surface.plane(0);
  }
  painter.paint(paint);
}

Image Picture::image(const api::EndFrame& end) const {
  const Surface& surface = view_.surface;
  HardwareFormat format = hardware_format(view_.format);
  if (end.opaque) format.load[3] = arch::Swizzle::kOne;
  Image image{static_cast<std::uint32_t>(surface.width),
              static_cast<std::uint32_t>(surface.height)};
  const std::size_t row_bytes = 4 * image.width;
  image.rgba.resize(row_bytes * image.height);
  std::vector<std::uint8_t> row(row_bytes);
  for (std::int32_t y = 0; y < surface.height; ++y) {
    const std::int32_t stored = end.top_row_first ? y : surface.height - 1 - y;
    untile(surface, {0, stored, surface.width, stored + 1}, row.data());
    const auto convert = arch::element_bytes(format.format) == 4 ? reorder : widen;
    convert(row.data(), format, std::span(image.rgba).subspan(y * row_bytes, row_bytes));
  }
  return image;
}

}  // namespace rastrum::driver
