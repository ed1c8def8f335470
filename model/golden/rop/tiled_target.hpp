#pragma once

#include <cstring>

#include "model/arch/contract/rop.hpp"
#include "model/arch/memory.hpp"
#include "model/arch/surface.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {

/// Reads and writes whole quads of a target in memory. A quad is two runs of two pixels.
class TiledTarget {
 public:
  explicit TiledTarget(const arch::Target& target)
      : shape_(target.format),
        base_(target.address & ~(arch::kLineBytes - 1)),
        tiles_per_row_(target.tiles_per_row),
        row_bytes_(1U << (shape_.width_shift + shape_.element_shift)) {}

  const arch::TileShape& shape() const { return shape_; }

  std::uint32_t address_of(const arch::FragmentQuad& quad) const {
    return base_ + shape_.offset_bytes(quad.x & ~1U, quad.y & ~1U, tiles_per_row_);
  }

  /// Replaces the quad at `address` as `change(stored)` says, and returns that update.
  HWY_INLINE QuadUpdate modify(arch::Memory& memory, std::uint32_t address, auto change) const {
    std::array<std::uint8_t, arch::kLineBytes> outside;
    const auto line = memory.view(address & ~(arch::kLineBytes - 1), arch::kLineBytes);
    const bool exists = line.size() == arch::kLineBytes;
    if (!exists) outside.fill(0);
    std::uint8_t* const first =
        (exists ? line.data() : outside.data()) + address % arch::kLineBytes;

    const Uint4 stored = load(first);
    const QuadUpdate update = change(stored);
    store(hn::Or(hn::AndNot(update.bits, stored), update.value), first);
    return update;
  }

 private:
  template <class Element>
  HWY_INLINE Uint4 load_as(const std::uint8_t* first) const {
    const hn::FixedTag<Element, 2> row;
    const hn::FixedTag<Element, 4> quad;
    const auto pixels =
        hn::Combine(quad, hn::LoadU(row, reinterpret_cast<const Element*>(first + row_bytes_)),
                    hn::LoadU(row, reinterpret_cast<const Element*>(first)));
    if constexpr (sizeof(Element) == 4) {
      return pixels;
    } else {
      return hn::PromoteTo(Uint4Tag{}, pixels);
    }
  }

  template <class Element>
  HWY_INLINE void store_as(Uint4 pixels, std::uint8_t* first) const {
    const hn::FixedTag<Element, 4> quad;
    std::array<Element, 4> elements;
    if constexpr (sizeof(Element) == 4) {
      hn::StoreU(pixels, quad, elements.data());
    } else {
      hn::StoreU(hn::DemoteTo(quad, as_ints(pixels)), quad, elements.data());
    }
    std::memcpy(first, &elements[0], 2 * sizeof(Element));
    std::memcpy(first + row_bytes_, &elements[2], 2 * sizeof(Element));
  }

  HWY_INLINE Uint4 load(const std::uint8_t* first) const {
    if (shape_.element_shift == 2) return load_as<std::uint32_t>(first);
    return shape_.element_shift == 1 ? load_as<std::uint16_t>(first) : load_as<std::uint8_t>(first);
  }

  HWY_INLINE void store(Uint4 pixels, std::uint8_t* first) const {
    if (shape_.element_shift == 2) return store_as<std::uint32_t>(pixels, first);
    if (shape_.element_shift == 1) return store_as<std::uint16_t>(pixels, first);
    store_as<std::uint8_t>(pixels, first);
  }

  arch::TileShape shape_;
  std::uint32_t base_;
  std::uint32_t tiles_per_row_;
  std::uint32_t row_bytes_;
};

}  // namespace rastrum::golden
