#include "firmware/api/format.hpp"

#include <algorithm>

#include "model/arch/error.hpp"

namespace rastrum::api {

FormatInfo info(Format format) {
  using enum Format;
  // clang-format off
  switch (format) {
    case Default: case L8: case A8: case R8: case R8Snorm: case L8Snorm: case A8Snorm:
    case R8Uint: case R8Sint: case I8: case I8Snorm:
      return {};
    case B5G6R5: case Bgra4: case Bgr5A1: case L8A8: case Rg8: case Rg8Snorm: case L8A8Snorm:
    case Rg8Uint: case Rg8Sint: case R16: case L16: case A16: case R16Snorm: case L16Snorm:
    case A16Snorm: case R16Float: case L16Float: case A16Float: case R16Uint: case R16Sint:
    case Bgr5X1: case Bgrx4: case I16: case I16Snorm: case I16Float:
      return {.block_bytes = 2};
    case Rgba8: case Rgbx8: case Bgra8: case Bgrx8: case Rgba8Snorm: case Rgba8Uint: case Rgba8Sint:
    case Rg16: case L16A16: case Rg16Snorm: case L16A16Snorm: case Rg16Float: case L16A16Float:
    case Rg16Uint: case Rg16Sint: case R32Float: case L32Float: case A32Float: case R32Uint:
    case R32Sint: case Rgb10A2: case Bgr10A2: case Rgb10A2Uint: case Rg11B10Float: case Rgb9E5Float:
    case Bgr10A2Uint: case Bgr10X2: case Rgbx8Snorm: case I32Float:
      return {.block_bytes = 4};
    case Rgba16: case Rgba16Snorm: case Rgba16Float: case Rgba16Uint: case Rgba16Sint:
    case Rg32Float: case L32A32Float: case Rg32Uint: case Rg32Sint:
    case Rgbx16: case Rgbx16Snorm: case Rgbx16Float:
      return {.block_bytes = 8};
    case Rgba32Float: case Rgba32Uint: case Rgba32Sint: case Rgbx32Float:
      return {.block_bytes = 16};

    case L8Srgb: return {.srgb = true};
    case L8A8Srgb: return {.block_bytes = 2, .srgb = true};
    case Rgba8Srgb: case Rgbx8Srgb: case Bgra8Srgb: case Bgrx8Srgb:
      return {.block_bytes = 4, .srgb = true};

    case Z16: return {.block_bytes = 2, .depth = true};
    case Z24X8: case Z32Float: return {.block_bytes = 4, .depth = true};
    case Z24S8: return {.block_bytes = 4, .depth = true, .stencil = true};
    case Z32FloatS8X24: return {.block_bytes = 8, .depth = true, .stencil = true};

    case Bc1Rgb: case Bc1Rgba: case Bc4: case Bc4Snorm: case Latc1: case Latc1Snorm:
    case Etc1: case Etc2Rgb: case Etc2RgbA1: case EacR11: case EacR11Snorm:
      return {.block_side = 4, .block_bytes = 8};
    case Bc1RgbSrgb: case Bc1RgbaSrgb: case Etc2RgbSrgb: case Etc2RgbA1Srgb:
      return {.block_side = 4, .block_bytes = 8, .srgb = true};
    case Bc2: case Bc3: case Bc5: case Bc5Snorm: case Latc2: case Latc2Snorm: case Bc6hUfloat:
    case Bc6hSfloat: case Bc7: case Etc2Rgba: case EacRg11: case EacRg11Snorm:
      return {.block_side = 4, .block_bytes = 16};
    case Bc2Srgb: case Bc3Srgb: case Bc7Srgb: case Etc2RgbaSrgb:
      return {.block_side = 4, .block_bytes = 16, .srgb = true};
  }
  // clang-format on
  throw InputError("unknown format {}", static_cast<int>(format));
}

bool same_blocks(Format a, Format b) {
  return info(a).block_side == info(b).block_side && info(a).block_bytes == info(b).block_bytes;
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
          .depth = static_cast<std::int32_t>(shrunk(resource.depth) * resource.layers *
                                             resource.samples)};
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
