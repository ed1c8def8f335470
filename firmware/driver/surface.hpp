// Tiled images in device memory, and the host's way in and out of them.
#pragma once

#include "firmware/api/values.hpp"
#include "firmware/driver/heap.hpp"
#include "model/arch/contract/pixel_cache.hpp"
#include "model/arch/surface.hpp"

namespace rastrum::driver {

struct Surface {
  Storage* storage = nullptr;
  std::uint32_t offset_bytes = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  arch::Format format = arch::Format::kNone;
  std::int32_t slices = 1;     ///< Images that follow one another: layers times samples.
  std::uint32_t resource = 0;  ///< Whose texels these are, for statistics.
  std::int32_t samples = 1;

  std::uint32_t address() const { return storage->address() + offset_bytes; }
  std::uint32_t slice_bytes() const { return arch::TileShape(format).size_bytes(width, height); }
  std::uint32_t size_bytes() const { return slice_bytes() * slices; }
  ByteRange range() const { return {offset_bytes, offset_bytes + size_bytes()}; }
  api::Rect rect() const { return {0, 0, width, height}; }
  arch::Target target() const {
    const std::uint16_t tiles = arch::TileShape(format).tiles_per_row(width);
    return {.address = address(),
            .plane_bytes = slice_bytes(),
            .tiles_per_row = tiles,
            .format = format};
  }
  /// The same layout at another place.
  Surface moved_to(Storage& other, std::uint32_t offset = 0) const {
    return {&other, offset, width, height, format, slices, resource, samples};
  }
  Surface part(std::int32_t first_slice, std::int32_t count = 1) const {
    Surface some = moved_to(*storage, offset_bytes + first_slice * slice_bytes());
    some.slices = count;
    return some;
  }
  /// One sample of one layer, as an image of its own.
  Surface plane(std::int32_t slice) const {
    Surface one = part(slice);
    one.samples = 1;
    return one;
  }
};

inline bool is_empty(const api::Rect& rect) { return rect.x0 >= rect.x1 || rect.y0 >= rect.y1; }

inline api::Rect intersect(const api::Rect& a, const api::Rect& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

/// `rect` is in texels and starts on a block. `packed` holds its elements, row after row.
void tile(const Surface& surface, const api::Rect& rect, const std::uint8_t* packed);
void untile(const Surface& surface, const api::Rect& rect, std::uint8_t* packed);

}  // namespace rastrum::driver
