#include "firmware/driver/resources.hpp"

#include <bit>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

using api::Target;
using api::wire::EnumNameFormat;

void check_buffer(const api::CreateResource& buffer) {
  if (buffer.format != api::Format::Default) throw InputError("a buffer has no format");
  if (buffer.width == 0) throw InputError("a buffer cannot be empty");
  if (buffer.height != 1 || buffer.depth != 1 || buffer.layers != 1 || buffer.levels != 1 ||
      buffer.samples != 1) {
    throw InputError("a buffer's height, depth, samples, layers and levels must be 1");
  }
}

void check_texture(const api::CreateResource& texture) {
  if (texture.format == api::Format::Default) throw InputError("a texture needs a format");
  for (const std::uint32_t size : {texture.width, texture.height, texture.depth, texture.layers}) {
    if (size == 0 || size > arch::kMaxSurfaceSize) {
      throw InputError("{}x{}x{} with {} layers: each must be from 1 to {}", texture.width,
                       texture.height, texture.depth, texture.layers, arch::kMaxSurfaceSize);
    }
  }
  const std::uint32_t most_levels =
      std::bit_width(std::max({texture.width, texture.height, texture.depth}));
  if (texture.levels == 0 || texture.levels > most_levels) {
    throw InputError("{} levels: its size allows 1 to {}", texture.levels, most_levels);
  }
  if (texture.target == Target::Cube && (texture.width != texture.height || texture.layers != 6)) {
    throw InputError("a cube must be square, with 6 layers");
  }
  const bool is_array =
      texture.target == Target::Texture1DArray || texture.target == Target::Texture2DArray;
  if (!is_array && texture.target != Target::Cube && texture.layers != 1) {
    throw InputError("only an array or a cube has layers");
  }
  if ((texture.target == Target::Texture1D || texture.target == Target::Texture1DArray) &&
      texture.height != 1) {
    throw InputError("a 1D texture's height must be 1");
  }
  if (texture.target != Target::Texture3D && texture.depth != 1) {
    throw InputError("only a 3D texture has a depth");
  }
}

void check_samples(const api::CreateResource& texture) {
  if (texture.samples == 1) return;
  if (!std::has_single_bit(texture.samples) || texture.samples > arch::kMaxSamples) {
    throw InputError("{} samples: the hardware has 1, 2, 4 and 8", texture.samples);
  }
  const bool is_flat = texture.target == Target::Texture2D ||
                       texture.target == Target::Texture2DArray ||
                       texture.target == Target::Rectangle;
  if (!is_flat || texture.levels != 1 || api::info(texture.format).block_side != 1) {
    throw InputError("only an uncompressed 2D texture or array of one level has samples");
  }
  if (texture.layers * texture.samples > arch::kMaxSurfaceSize) {
    throw InputError("{} layers of {} samples: the limit is {} planes", texture.layers,
                     texture.samples, arch::kMaxSurfaceSize);
  }
}

std::uint64_t level_bytes(const api::CreateResource& resource, std::uint32_t level) {
  if (resource.target == Target::Buffer) return resource.width;
  const api::Box box = api::level_box(resource, level);
  const arch::TileShape shape(hardware_format(resource.format).format);
  return std::uint64_t{shape.size_bytes(box.width, box.height)} * box.depth;
}

}  // namespace

View Resource::whole(std::uint32_t level, api::Format format) {
  if (level >= levels.size()) {
    throw InputError("resource {} has no level {}", description.id, level);
  }
  if (format == api::Format::Default) format = description.format;
  if (format != description.format && !api::same_blocks(format, description.format)) {
    throw InputError("resource {} is {}, and cannot be seen as {}", description.id,
                     EnumNameFormat(description.format), EnumNameFormat(format));
  }
  const api::Box box = api::level_box(description, level);
  return {{&levels[level], 0, box.width, box.height, hardware_format(format).format, box.depth,
           description.id, static_cast<std::int32_t>(description.samples)},
          format};
}

View Resource::view(std::uint32_t level, std::uint32_t plane, api::Format format) {
  const View all = whole(level, format);
  if (plane >= static_cast<std::uint32_t>(all.surface.slices)) {
    throw InputError("resource {} has no layer {}", description.id, plane);
  }
  return {all.surface.plane(plane), all.format};
}

View Resource::layers(std::uint32_t level, std::uint32_t first, std::uint32_t count,
                      api::Format format) {
  const View all = whole(level, format);
  const std::uint32_t samples = description.samples;
  if (count == 0) throw InputError("a target of resource {} has no layers", description.id);
  const std::uint64_t last = std::uint64_t{first} + count - 1;
  if (last >= all.surface.slices / samples) {
    throw InputError("resource {} has no layer {}", description.id, last);
  }
  return {all.surface.part(first * samples, count * samples), all.format};
}

void Resources::create(const api::CreateResource& description) {
  if (description.id == 0) throw InputError("a resource's id cannot be 0");
  if (resources_.contains(description.id)) {
    throw InputError("resource {} exists already", description.id);
  }
  Resource resource{description};
  try {
    if (resource.is_buffer()) {
      check_buffer(description);
    } else {
      check_texture(description);
      check_samples(description);
    }
    for (std::uint32_t level = 0; level < description.levels; ++level) {
      const std::uint64_t size_bytes = level_bytes(description, level);
      if (!heap_.has_room(size_bytes) && heap_.retired_bytes() != 0) batch_.submit();
      resource.levels.emplace_back(heap_, size_bytes);
    }
  } catch (const InputError& error) {
    throw InputError("resource {}: {}", description.id, error.what());
  }
  resources_.emplace(description.id, std::move(resource));
}

void Resources::destroy(std::uint32_t id) {
  if (resources_.erase(id) == 0) throw InputError("resource {} does not exist", id);
}

Resource& Resources::at(std::uint32_t id) {
  const auto found = resources_.find(id);
  if (found == resources_.end()) throw InputError("resource {} does not exist", id);
  return found->second;
}

Resource& Resources::texture(std::uint32_t id) {
  Resource& resource = at(id);
  if (resource.is_buffer()) throw InputError("resource {} is a buffer, not a texture", id);
  return resource;
}

Storage& Resources::buffer(std::uint32_t id) {
  Resource& resource = at(id);
  if (!resource.is_buffer()) throw InputError("resource {} is a texture, not a buffer", id);
  return resource.levels[0];
}

}  // namespace rastrum::driver
