#include "sim/import/texture.hpp"

#include <algorithm>
#include <bit>

#include "firmware/api/format.hpp"
#include "model/arch/contract/common.hpp"

namespace rastrum::importer {
namespace {

constexpr std::uint32_t kCubeFaces = 6;

api::Target target_of(const Shape& shape) {
  using enum api::Target;
  if (shape.depth > 0) return Texture3D;
  if (shape.faces == kCubeFaces && shape.layers == 0) return Cube;
  const bool is_array = shape.layers > 0 || shape.faces > 1;
  if (shape.height == 0) return is_array ? Texture1DArray : Texture1D;
  return is_array ? Texture2DArray : Texture2D;
}

std::uint64_t padded(std::uint64_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

}  // namespace

Texture::Texture(const InputFile& file, std::uint64_t offset, const Shape& shape,
                 const FileFormat& stored)
    : format(stored) {
  const std::uint64_t layers = std::uint64_t{std::max(shape.layers, 1U)} * shape.faces;
  resource = {.target = target_of(shape),
              .format = format.format,
              .width = shape.width,
              .height = std::max(shape.height, 1U),
              .depth = std::max(shape.depth, 1U),
              .layers = static_cast<std::uint32_t>(layers),
              .levels = std::max(shape.levels, 1U)};
  const auto refuse = [&](const std::string& cause) {
    return file.error(offset, "a {} texture of {}x{}x{} with {} layers or faces {}", format.name(),
                      resource.width, resource.height, resource.depth, layers, cause);
  };
  const std::uint32_t longest = std::max({resource.width, resource.height, resource.depth});
  if (shape.width == 0 || layers == 0) throw refuse("is empty");
  if (std::max<std::uint64_t>(longest, layers) > arch::kMaxSurfaceSize) {
    throw refuse(fmt::format("is past the limit of {}", arch::kMaxSurfaceSize));
  }
  if (shape.faces > 1 && (shape.faces > kCubeFaces || shape.width != shape.height)) {
    throw refuse("is not a cube");
  }
  if (shape.depth > 0 && layers > 1) throw refuse("cannot be a volume");
  if (resource.levels > static_cast<std::uint32_t>(std::bit_width(longest))) {
    throw refuse(fmt::format("cannot have {} levels", resource.levels));
  }
  if (api::packed_bytes(format.format, api::level_box(resource, 0)) > kMaxLevelBytes) {
    throw refuse(fmt::format("is past the limit of {} MiB a level", kMaxLevelBytes >> 20));
  }
  levels.resize(resource.levels);
}

std::uint64_t Texture::stored_bytes(std::uint32_t level, std::uint32_t alignment) const {
  const api::Box box = api::level_box(resource, level);
  return padded(format.row_bytes(box.width), alignment) *
         api::block_rows(format.format, box.height) * box.depth;
}

std::string Texture::describe(std::uint32_t level) const {
  const api::Box box = api::level_box(resource, level);
  return fmt::format("level {} ({}, {}x{})", level, format.name(), box.width, box.height);
}

void Texture::append(std::uint32_t level, std::span<const std::uint8_t> rows,
                     std::uint32_t alignment) {
  const api::Box box = api::level_box(resource, level);
  const std::uint64_t row_bytes = format.row_bytes(box.width);
  const std::uint64_t stride = padded(row_bytes, alignment);
  const std::size_t texel_bytes = api::info(format.format).block_bytes;
  Bytes& data = levels[level];
  data.reserve(api::packed_bytes(format.format, box));
  for (; !rows.empty(); rows = rows.subspan(stride)) {
    const std::size_t start = data.size();
    if (format.repack == Repack::kNone) {
      data.insert(data.end(), rows.data(), rows.data() + row_bytes);
      continue;
    }
    data.resize(start + texel_bytes * box.width);
    const std::size_t stored = row_bytes / box.width;
    for (std::size_t x = 0; x < static_cast<std::size_t>(box.width); ++x) {
      std::uint8_t* const texel = &data[start + x * texel_bytes];
      std::copy_n(&rows[x * stored], stored, texel);
      if (format.repack != Repack::kAlphaToTop) continue;
      const std::uint16_t word = std::rotr<std::uint16_t>(texel[0] | texel[1] << 8, 1);
      texel[0] = word & 0xff;
      texel[1] = word >> 8;
    }
  }
}

}  // namespace rastrum::importer
