#include "firmware/driver/transfers.hpp"

#include <cstring>

#include "firmware/api/format.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

api::Rect rect_of(const api::Box& box) {
  return {box.x, box.y, box.x + box.width, box.y + box.height};
}

/// Whether the upload would change a byte that a pending draw reads or writes.
bool disturbs_pending(Resource& resource, const api::Upload& upload) {
  const Storage& storage = resource.levels[upload.level];
  const Storage::Pending pending = storage.pending();
  const api::Box& box = upload.box;
  const std::uint32_t unit =
      resource.is_buffer() ? 1 : resource.view(upload.level, 0).surface.size_bytes();
  const std::uint32_t begin = (resource.is_buffer() ? box.x : box.z) * unit;
  const std::uint32_t end = begin + (resource.is_buffer() ? box.width : box.depth) * unit;
  const ByteRange shared{std::max(begin, pending.touched.begin),
                         std::min(end, pending.touched.end)};
  if (shared.empty()) return false;
  if (pending.written || !resource.is_buffer()) return true;
  return std::memcmp(&storage.bytes()[shared.begin], &upload.data[shared.begin - begin],
                     shared.size()) != 0;
}

/// Renaming copies all of a storage, which does not pay for a small part of a large one.
bool is_small_part(const Storage& storage, const api::Upload& upload) {
  return storage.size_bytes() > std::max<std::size_t>(1 << 20, 64 * upload.data.size());
}

}  // namespace

void Transfers::upload(Resource& resource, const api::Upload& upload) {
  const api::Box& box = upload.box;
  api::check_box(resource.description, upload.level, box);
  const std::uint64_t size_bytes = api::packed_bytes(resource.description.format, box);
  if (upload.data.size() != size_bytes) {
    throw InputError("the box of resource {} takes {} bytes, but the data has {}", upload.resource,
                     size_bytes, upload.data.size());
  }
  if (size_bytes == 0) return;

  Storage& storage = resource.levels[upload.level];
  if (disturbs_pending(resource, upload)) {
    const bool replaces_all = box == api::level_box(resource.description, upload.level);
    if (!heap_.has_room(storage.size_bytes())) {
      batch_.submit();
    } else if (replaces_all || !(storage.pending().written || is_small_part(storage, upload))) {
      rename(storage, !replaces_all);
    } else {
      return upload_by_copy(resource, upload);
    }
  }
  storage.note_change();
  if (resource.is_buffer()) {
    std::memcpy(&storage.bytes()[box.x], upload.data.data(), size_bytes);
    return;
  }
  for (std::int32_t z = 0; z < box.depth; ++z) {
    tile(resource.view(upload.level, box.z + z).surface, rect_of(box),
         &upload.data[size_bytes / box.depth * z]);
  }
}

void Transfers::rename(Storage& storage, bool keep_contents) {
  Storage fresh(heap_, storage.size_bytes());
  if (keep_contents) std::memcpy(fresh.bytes().data(), storage.bytes().data(), fresh.size_bytes());
  std::swap(storage, fresh);
}

void Transfers::upload_by_copy(Resource& resource, const api::Upload& upload) {
  const api::Box& box = upload.box;
  if (resource.is_buffer()) {
    Storage staging(heap_, box.width);
    std::ranges::copy(upload.data, staging.bytes().begin());
    return painter_.copy(staging, {0, staging.size_bytes()}, resource.levels[0], box.x);
  }
  for (std::int32_t z = 0; z < box.depth; ++z) {
    const Surface target = resource.view(upload.level, box.z + z).surface;
    const Surface layout{.width = box.width, .height = box.height, .format = target.format};
    Storage staging(heap_, layout.size_bytes());
    const Surface source = layout.moved_to(staging);
    tile(source, source.rect(), &upload.data[upload.data.size() / box.depth * z]);
    painter_.copy(source, source.rect(), target, box.x, box.y);
  }
}

std::vector<std::uint8_t> Transfers::read(Resource& resource, std::uint32_t level,
                                          const api::Box& box) {
  api::check_box(resource.description, level, box);
  const Storage& storage = resource.levels[level];
  if (storage.pending().written) batch_.submit();
  std::vector<std::uint8_t> data(api::packed_bytes(resource.description.format, box));
  if (data.empty()) return data;
  if (resource.is_buffer()) {
    std::memcpy(data.data(), &storage.bytes()[box.x], data.size());
    return data;
  }
  for (std::int32_t z = 0; z < box.depth; ++z) {
    untile(resource.view(level, box.z + z).surface, rect_of(box),
           &data[data.size() / box.depth * z]);
  }
  return data;
}

}  // namespace rastrum::driver
