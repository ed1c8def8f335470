// Buffers and textures by id, and their layout.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "firmware/api/commands.hpp"
#include "firmware/driver/batch.hpp"
#include "firmware/driver/surface.hpp"

namespace rastrum::driver {

/// One image of a texture, seen in some format.
struct View {
  Surface surface;
  api::Format format = api::Format::Default;
  explicit operator bool() const { return surface.storage != nullptr; }
};

struct Resource {
  api::CreateResource description;
  /// Each level stands alone, so that an upload can rename it. Its layers follow one another.
  std::vector<Storage> levels;
  /// For each level, its copy in the texture unit's layout, if one is needed.
  std::vector<std::optional<Storage>> laid_out;

  bool is_buffer() const { return description.target == api::Target::Buffer; }
  /// Throws InputError unless the plane exists and `format` has the blocks of the resource's own.
  View view(std::uint32_t level, std::uint32_t plane, api::Format format = api::Format::Default);
  /// As view(), with every sample of `count` layers.
  View layers(std::uint32_t level, std::uint32_t first, std::uint32_t count, api::Format format);
  /// As view(), with every layer and sample.
  View whole(std::uint32_t level, api::Format format = api::Format::Default);
};

class Resources {
 public:
  Resources(Heap& heap, Batch& batch) : heap_(heap), batch_(batch) {}

  void create(const api::CreateResource& description);
  void destroy(std::uint32_t id);

  /// All three throw InputError if there is no such thing.
  Resource& at(std::uint32_t id);
  Resource& texture(std::uint32_t id);
  Storage& buffer(std::uint32_t id);

 private:
  Heap& heap_;
  Batch& batch_;
  std::map<std::uint32_t, Resource> resources_;
};

}  // namespace rastrum::driver
