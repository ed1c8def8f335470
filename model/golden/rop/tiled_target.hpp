#pragma once

#include <cstring>

#include "model/arch/contract/pixel_cache.hpp"
#include "model/arch/surface.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {

/// Reads and writes whole quads of a target in memory. A quad is two runs of two pixels.
class TiledTarget {
 public:
  explicit TiledTarget(const arch::Target& target)
      : shape_(target.format),
        base_(target.address & ~(arch::kLineBytes - 1)),
        plane_bytes_(target.plane_bytes & ~(arch::kLineBytes - 1)),
        tiles_per_row_(target.tiles_per_row),
        row_bytes_(1U << (shape_.width_shift + shape_.element_shift)) {}

  std::uint32_t address_of(std::uint32_t plane, std::uint32_t x, std::uint32_t y) const {
    return base_ + plane * plane_bytes_ + shape_.offset_bytes(x & ~1U, y & ~1U, tiles_per_row_);
  }

  /// Of an element.
  std::size_t words() const { return std::max((1U << shape_.element_shift) / 4, 1U); }

  /// One word of each element of the quad that starts at `first`.
  HWY_INLINE Uint4 load(const std::uint8_t* first, std::size_t word) const {
    if (shape_.element_shift == 2) return load_as<std::uint32_t>(first);
    if (shape_.element_shift == 1) return load_as<std::uint16_t>(first);
    if (shape_.element_shift == 0) return load_as<std::uint8_t>(first);
    std::array<std::uint32_t, 4> pixels;
    for (std::size_t i = 0; i < 4; ++i) std::memcpy(&pixels[i], first + offset_of(i, word), 4);
    return hn::LoadU(Uint4Tag{}, pixels.data());
  }

  HWY_INLINE void store(Uint4 value, std::uint8_t* first, std::size_t word) const {
    if (shape_.element_shift == 2) return store_as<std::uint32_t>(value, first);
    if (shape_.element_shift == 1) return store_as<std::uint16_t>(value, first);
    if (shape_.element_shift == 0) return store_as<std::uint8_t>(value, first);
    std::array<std::uint32_t, 4> pixels;
    hn::StoreU(value, Uint4Tag{}, pixels.data());
    for (std::size_t i = 0; i < 4; ++i) std::memcpy(first + offset_of(i, word), &pixels[i], 4);
  }

 private:
  std::size_t offset_of(std::size_t pixel, std::size_t word) const {
    return pixel / 2 * row_bytes_ + (pixel % 2 << shape_.element_shift) + 4 * word;
  }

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

  arch::TileShape shape_;
  std::uint32_t base_;
  std::uint32_t plane_bytes_;
  std::uint32_t tiles_per_row_;
  std::uint32_t row_bytes_;
};

}  // namespace rastrum::golden
