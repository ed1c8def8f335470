#include "firmware/api/format.hpp"

#include <algorithm>

#include "model/arch/error.hpp"

namespace rastrum::api {

FormatInfo info(Format format) {
  using enum Format;
  switch (format) {
    case Default:
    case L8:
    case A8:
    case R8: return {};
    case L8Srgb: return {.srgb = true};
    case B5G6R5:
    case Bgra4:
    case Bgr5A1:
    case L8A8:
    case Rg8: return {.block_bytes = 2};
    case L8A8Srgb: return {.block_bytes = 2, .srgb = true};
    case Rgba8:
    case Rgbx8:
    case Bgra8:
    case Bgrx8: return {.block_bytes = 4};
    case Rgba8Srgb:
    case Rgbx8Srgb:
    case Bgra8Srgb:
    case Bgrx8Srgb: return {.block_bytes = 4, .srgb = true};
    case Z16: return {.block_bytes = 2, .depth = true};
    case Z24X8: return {.block_bytes = 4, .depth = true};
    case Z24S8: return {.block_bytes = 4, .depth = true, .stencil = true};
    case Bc1Rgb:
    case Bc1Rgba:
    case Etc1: return {.block_side = 4, .block_bytes = 8};
    case Bc1RgbSrgb:
    case Bc1RgbaSrgb: return {.block_side = 4, .block_bytes = 8, .srgb = true};
    case Bc2:
    case Bc3: return {.block_side = 4, .block_bytes = 16};
    case Bc2Srgb:
    case Bc3Srgb: return {.block_side = 4, .block_bytes = 16, .srgb = true};
  }
  throw InputError("unknown format {}", static_cast<int>(format));
}

std::uint32_t block_rows(Format format, std::uint32_t height) {
  const std::uint64_t side = info(format).block_side;
  return (height + side - 1) / side;
}

std::uint64_t row_bytes(Format format, std::uint32_t width) {
  return std::uint64_t{block_rows(format, width)} * info(format).block_bytes;
}

std::uint64_t packed_bytes(Format format, const Box& box) {
  return row_bytes(format, box.width) * block_rows(format, box.height) * box.depth;
}

Box level_box(const CreateResource& resource, std::uint32_t level) {
  const auto shrunk = [&](std::uint32_t size) {
    return static_cast<std::int32_t>(std::max(size >> std::min(level, 31U), 1U));
  };
  return {.width = shrunk(resource.width),
          .height = shrunk(resource.height),
          .depth = static_cast<std::int32_t>(shrunk(resource.depth) * resource.layers)};
}

void check_box(const CreateResource& resource, std::uint32_t level, const Box& box) {
  if (level >= resource.levels) throw InputError("resource {} has no level {}", resource.id, level);
  const Box whole = level_box(resource, level);
  // A box may run to the end of the last block.
  const auto fits = [](std::int64_t start, std::int64_t size, std::int64_t end, std::int64_t side) {
    return start >= 0 && size >= 0 && start % side == 0 &&
           start + size <= (end + side - 1) / side * side;
  };
  const std::int64_t side = info(resource.format).block_side;
  if (!fits(box.x, box.width, whole.width, side) || !fits(box.y, box.height, whole.height, side) ||
      !fits(box.z, box.depth, whole.depth, 1)) {
    throw InputError(
        "a box of {}x{}x{} at ({}, {}, {}) does not fit level {} of resource {} ({}x{}x{} {})",
        box.width, box.height, box.depth, box.x, box.y, box.z, level, resource.id, whole.width,
        whole.height, whole.depth, wire::EnumNameFormat(resource.format));
  }
}

}  // namespace rastrum::api
