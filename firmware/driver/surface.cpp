#include "firmware/driver/surface.hpp"

#include <cstring>

namespace rastrum::driver {
namespace {

/// Calls `move(tiled, packed_offset, size)` for each piece of each row that lies in one tile.
/// `kRunBytes`, the size of a tile's row, is a constant so that whole pieces are single moves.
template <std::size_t kRunBytes>
void for_each_run(const Surface& surface, const api::Rect& rect, auto move) {
  const arch::TileShape shape(surface.format);
  const auto blocks = [&](std::uint32_t texels) {
    return (texels + (1U << shape.block_shift) - 1) >> shape.block_shift;
  };
  const std::size_t begin = blocks(rect.x0) << shape.element_shift;
  const std::size_t end = blocks(rect.x1) << shape.element_shift;
  const std::uint32_t row_tiles = shape.tiles_per_row(surface.width);
  std::uint8_t* const tiles = surface.storage->bytes().data() + surface.offset_bytes;
  const std::size_t head = std::min(-begin % kRunBytes, end - begin);
  std::size_t packed = 0;
  for (std::uint32_t y = blocks(rect.y0), last = blocks(rect.y1); y < last; ++y) {
    std::uint8_t* run =
        tiles + shape.offset_bytes(0, y, row_tiles) + begin / kRunBytes * arch::kLineBytes;
    const std::size_t row_end = packed + (end - begin);
    if (head != 0) {
      move(run + begin % kRunBytes, packed, head);
      packed += head;
      run += arch::kLineBytes;
    }
    for (; packed + kRunBytes <= row_end; packed += kRunBytes, run += arch::kLineBytes) {
      move(run, packed, kRunBytes);
    }
    if (packed < row_end) move(run, packed, row_end - packed);
    packed = row_end;
  }
}

void for_each_run(const Surface& surface, const api::Rect& rect, auto move) {
  const arch::TileShape shape(surface.format);
  switch (1U << (shape.width_shift + shape.element_shift)) {
    case 8: return for_each_run<8>(surface, rect, move);
    case 16: return for_each_run<16>(surface, rect, move);
    default: return for_each_run<32>(surface, rect, move);
  }
}

}  // namespace

void tile(const Surface& surface, const api::Rect& rect, const std::uint8_t* packed) {
  for_each_run(surface, rect, [=](std::uint8_t* tiled, std::size_t offset, std::size_t size) {
    std::memcpy(tiled, packed + offset, size);
  });
}

void untile(const Surface& surface, const api::Rect& rect, std::uint8_t* packed) {
  for_each_run(surface, rect, [=](const std::uint8_t* tiled, std::size_t offset, std::size_t size) {
    std::memcpy(packed + offset, tiled, size);
  });
}

}  // namespace rastrum::driver
