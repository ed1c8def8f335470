// The address and the cache set of each texel; model/arch/texture_layout.hpp on vectors.
// docs/units/texture_cache.md explains the choice of set.
#pragma once

#include <bit>

#include "model/golden/texture/line_shape.hpp"
#include "model/golden/texture/probe.hpp"

namespace rastrum::golden::texture::placement {

inline constexpr int kLineShift = std::countr_zero(arch::kLineBytes);

HWY_INLINE Ints up(Ints x, int shift) { return x << ints(shift); }
HWY_INLINE Ints down(Ints x, int shift) { return as_ints(as_uints(x) >> as_uints(ints(shift))); }
HWY_INLINE Ints low_bits(Ints x, int bits) { return x & ints((1 << bits) - 1); }

/// Sets every bit below the highest of 16.
HWY_INLINE Ints smear_bits(Ints x) {
  for (const int shift : {1, 2, 4, 8}) x = x | down(x, shift);
  return x;
}

/// Moves bit n to bit 2n.
HWY_INLINE Ints spread_bits(Ints x) {
  x = (x | up(x, 8)) & ints(0x00ff00ff);
  x = (x | up(x, 4)) & ints(0x0f0f0f0f);
  x = (x | up(x, 2)) & ints(0x33333333);
  return (x | up(x, 1)) & ints(0x55555555);
}

/// How many pieces of 2^shift it takes to cover a side.
HWY_INLINE Ints pieces(Ints texels, int shift) { return down(texels - ints(1), shift) + ints(1); }

/// Of a row of tiles.
HWY_INLINE Ints pitch_bytes(const LineShape& shape, Ints width) {
  return hn::ShiftLeft<kLineShift>(pieces(width, shape.block_shift + shape.width_shift));
}

HWY_INLINE Ints slice_bytes(const LineShape& shape, Ints width, Ints height) {
  if (shape.layout != arch::Layout::kMorton) {
    return pitch_bytes(shape, width) * pieces(height, shape.block_shift + shape.height_shift);
  }
  const auto side = [&](Ints texels) {
    return smear_bits(down(texels - ints(1), shape.block_shift)) + ints(1);
  };
  return hn::Max(up(side(width) * side(height), shape.element_shift), ints(arch::kLineBytes));
}

HWY_INLINE std::array<Ints, 4> addresses(const LineShape& shape, const Probe& probe) {
  const auto each_element = [&](const auto& offset_of) {
    return each<4>([&](std::size_t i) {
      const ProbeCorner& at = probe.corners[i];
      return (at.slice + offset_of(down(at.x, shape.block_shift), down(at.y, shape.block_shift))) &
             ints(-(1 << shape.element_shift));
    });
  };
  if (shape.layout == arch::Layout::kMorton) [[unlikely]] {
    const Ints inner =
        smear_bits(down(hn::Min(probe.width, probe.height) - ints(1), shape.block_shift));
    return each_element([&](Ints x, Ints y) {
      return up(hn::AndNot(inner, x | y) * (inner + ints(1)) | spread_bits(x & inner) |
                    up(spread_bits(y & inner), 1),
                shape.element_shift);
    });
  }
  const Ints pitch = pitch_bytes(shape, probe.width);
  return each_element([&](Ints x, Ints y) {
    const Ints along = hn::ShiftLeft<kLineShift>(down(x, shape.width_shift)) +
                       up(low_bits(x, shape.width_shift), shape.element_shift);
    const Ints across =
        down(y, shape.height_shift) * pitch +
        up(low_bits(y, shape.height_shift), shape.element_shift + shape.width_shift);
    return along + across;
  });
}

/// The address of the first byte behind each texel's line.
HWY_INLINE std::array<Ints, 4> lines(const LineShape& shape, const Probe& probe,
                                     const std::array<Ints, 4>& address) {
  if (shape.halved) [[unlikely]] {
    return each<4>([&](std::size_t i) { return address[i] | up(probe.corners[i].y & ints(2), 2); });
  }
  return each<4>([&](std::size_t i) { return address[i] & ints(-(1 << shape.span_shift)); });
}

/// Counts from the highest bit of the set downward, and leaves the lowest two alone.
HWY_INLINE Ints from_top(Ints count, int set_shift) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kNibbles{0, 8, 4, 12, 2, 10, 6, 14,
                                                                     1, 9, 5, 13, 3, 11, 7, 15};
  const auto nibbles = hn::LoadDup128(hn::Repartition<std::uint8_t, IntTag>{}, kNibbles.data());
  const Ints reversed = hn::ShiftLeft<4>(hn::TableLookupBytes(nibbles, low_bits(count, 4))) |
                        hn::TableLookupBytes(nibbles, low_bits(hn::ShiftRight<4>(count), 4));
  return hn::ShiftRight<8>(up(reversed, set_shift)) & ints(~3);
}

HWY_INLINE Ints set_in_grid(Ints along, Ints across, Ints slice, int set_shift, bool is_linear) {
  const Ints start = down(slice, 6) ^ down(slice, 11);
  const Ints first = hn::ShiftLeft<1>(along & ints(~1)) | (along & ints(is_linear ? 3 : 1));
  const Ints second = from_top(hn::ShiftRight<1>(across), set_shift) |
                      (hn::Neg(across & ints(1)) & ints(is_linear ? 2 : 3));
  return first ^ (second ^ (start ^ hn::ShiftRight<10>(start)));
}

HWY_INLINE Ints set_in_order(Ints line_number, int set_shift) {
  Ints above = down(line_number, set_shift);
  above = above ^ down(above, 4);
  return line_number ^ from_top(above ^ down(above, 8), set_shift);
}

/// Before they are cut to `set_shift` bits.
HWY_INLINE std::array<Ints, 4> sets(const LineShape& shape, const Probe& probe,
                                    const std::array<Ints, 4>& line, int set_shift) {
  const auto in_order = [&](std::size_t i) {
    return set_in_order(down(line[i], shape.span_shift), set_shift);
  };
  const auto in_grid = [&](bool is_linear) {
    return each<4>([&](std::size_t i) {
      const Ints column = down(probe.corners[i].x, shape.column_shift);
      const Ints row = down(probe.corners[i].y, shape.row_shift);
      return set_in_grid(is_linear ? row : column, is_linear ? column : row, probe.corners[i].slice,
                         set_shift, is_linear);
    });
  };
  const auto grid = shape.layout == arch::Layout::kLinear ? in_grid(true) : in_grid(false);
  if (!shape.in_order && shape.span_shift <= kLineShift) [[likely]] {
    return grid;
  }
  if (shape.in_order) return each<4>(in_order);
  const Ints pitch = pitch_bytes(shape, probe.width);
  return each<4>([&](std::size_t i) {
    const Ints straddles = low_bits(pitch | probe.corners[i].slice, shape.span_shift);
    return hn::IfThenElse(straddles != ints(0), in_order(i), grid[i]);
  });
}

}  // namespace rastrum::golden::texture::placement
