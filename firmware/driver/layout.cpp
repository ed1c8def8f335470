#include "firmware/driver/layout.hpp"

#include <cstring>

namespace rastrum::driver {
namespace {

/// In every layout, an element's offset is that of its column plus that of its row.
struct Offsets {
  Offsets(const Surface& surface, arch::Layout layout)
      : slice_bytes(arch::slice_bytes(layout, surface.format, surface.width, surface.height)),
        columns(arch::side_elements(surface.format, surface.width)),
        rows(arch::side_elements(surface.format, surface.height)) {
    const auto offset = [&](std::uint32_t x, std::uint32_t y) {
      return arch::element_offset_bytes(layout, surface.format, surface.width, surface.height, x,
                                        y);
    };
    for (std::uint32_t x = 0; x < columns.size(); ++x) columns[x] = offset(x, 0);
    for (std::uint32_t y = 0; y < rows.size(); ++y) rows[y] = offset(0, y);
  }

  std::size_t slice_bytes;
  std::vector<std::uint32_t> columns;
  std::vector<std::uint32_t> rows;
};

}  // namespace

Storage lay_out(const Surface& surface, arch::Layout layout, Heap& heap, Batch& batch) {
  if (surface.storage->pending().written) batch.submit();
  const Offsets from(surface, arch::Layout::kTiled);
  const Offsets to(surface, layout);
  Storage copy(heap, to.slice_bytes * surface.slices);
  const std::uint8_t* source = heap.memory().view(surface.address(), surface.size_bytes()).data();
  std::uint8_t* target = copy.bytes().data();
  const std::size_t element_bytes = arch::element_bytes(surface.format);
  for (std::int32_t slice = 0; slice < surface.slices; ++slice) {
    for (std::size_t y = 0; y < from.rows.size(); ++y) {
      for (std::size_t x = 0; x < from.columns.size(); ++x) {
        std::memcpy(target + to.rows[y] + to.columns[x], source + from.rows[y] + from.columns[x],
                    element_bytes);
      }
    }
    source += from.slice_bytes;
    target += to.slice_bytes;
  }
  return copy;
}

}  // namespace rastrum::driver
