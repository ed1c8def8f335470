// A probe is one bilinear fetch for each lane. These kernels find its texels in memory.
#pragma once

#include "model/arch/surface.hpp"
#include "model/golden/texture/level_of_detail.hpp"

namespace rastrum::golden::texture {

inline constexpr int kLineShift = std::countr_zero(arch::kLineBytes);

/// The two texels along one axis. They are the same one if the second has no weight.
struct Neighbours {
  std::array<Ints, 2> texel;
  std::array<LaneMask, 2> on_border;
  Ints fraction;
};

/// One of the four texels of each lane; corner 2 j + i is column i and row j.
struct Corner {
  Ints line;
  Ints set;       ///< Before it is cut to the cache's size. Its low bits are the bank.
  Ints offset;    ///< Of the element in its line, in bytes.
  Ints in_block;  ///< 4 y + x.
  LaneMask on_border;
};

struct Probe {
  Ints x_fraction;
  Ints y_fraction;
  std::array<Corner, 4> corners;
};

HWY_INLINE Neighbours find_neighbours(const arch::Sampler& sampler, arch::Wrap wrap, Ints position,
                                      Ints size, LaneMask linear) {
  // A nearest fetch looks one step ahead, so that k / size finds texel k however it was rounded.
  position = hn::IfThenElse(linear, position, position + ints(1));
  const Ints scale = sampler.unnormalized && sampler.target != arch::TextureTarget::kCube
                         ? ints(arch::kMaxSurfaceSize)
                         : size;
  const Ints product =
      hn::ShiftRight<8>(position) * scale + hn::ShiftRight<8>((position & ints(0xff)) * scale);
  const Ints half = hn::IfThenElseZero(linear, ints(kWeightOne / 2));
  Ints place = hn::ShiftRight<8>(product + half);  // In 256ths of a texel.

  wrap = effective_wrap(sampler, wrap);
  if (wrap == arch::Wrap::kClamp) {
    place = clamp(place, ints(0), hn::ShiftLeft<kWeightBits>(size));
  }
  place = place - half;
  const Ints fraction = hn::IfThenElseZero(linear, place & ints(kWeightOne - 1));
  const Ints first = hn::ShiftRight<kWeightBits>(place);
  const Ints second = first + hn::Min(fraction, ints(1));
  const Ints last = size - ints(1);
  if (wrap == arch::Wrap::kRepeat) {
    const auto repeat = [&](Ints i) {
      return hn::IfThenZeroElse(i > last, hn::IfThenElse(i < ints(0), last, i));
    };
    return {{repeat(first), repeat(second)}, {no_lanes(), no_lanes()}, fraction};
  }
  const std::array texel{clamp(first, ints(0), last), clamp(second, ints(0), last)};
  LaneMask has_border = wrap == arch::Wrap::kClamp ? linear : no_lanes();
  if (wrap == arch::Wrap::kClampToBorder) has_border = hn::Not(no_lanes());
  return {texel,
          {hn::And(has_border, texel[0] != first), hn::And(has_border, texel[1] != second)},
          fraction};
}

HWY_INLINE Ints reverse_byte(Ints x) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kNibbles{0, 8, 4, 12, 2, 10, 6, 14,
                                                                     1, 9, 5, 13, 3, 11, 7, 15};
  const auto nibbles = hn::LoadDup128(hn::Repartition<std::uint8_t, IntTag>{}, kNibbles.data());
  return hn::ShiftLeft<4>(hn::TableLookupBytes(nibbles, x & ints(0xf))) |
         hn::TableLookupBytes(nibbles, hn::ShiftRight<4>(x) & ints(0xf));
}

/// The four tiles of any 2×2 patch lie in different banks. Within a bank, a patch's column counts
/// from the set's lowest bit and its row from the highest, so that a rectangle of any shape spreads
/// evenly. Each level and face starts somewhere else.
HWY_INLINE Probe place_probe(const arch::Sampler& sampler, const arch::TileShape& shape,
                             int bank_set_bits, const Position& position, Ints level,
                             LaneMask linear) {
  const Ints width = hn::Max(ints(sampler.width) >> level, ints(1));
  const Ints height = hn::Max(ints(sampler.height) >> level, ints(1));
  const Neighbours columns = find_neighbours(sampler, sampler.wrap_s, position.s, width, linear);
  const Neighbours rows = find_neighbours(sampler, sampler.wrap_t, position.t, height, linear);

  const auto tile_x = [&](Ints x) { return x >> ints(shape.block_shift + shape.width_shift); };
  const auto tile_y = [&](Ints y) { return y >> ints(shape.block_shift + shape.height_shift); };
  const Ints row_tiles = tile_x(width - ints(1)) + ints(1);
  const std::int32_t first_level = hn::GetLane(level);
  const Uints address = any(level != ints(first_level))
                            ? hn::GatherIndex(UintTag{}, sampler.level_address.data(), level)
                            : hn::Set(UintTag{}, sampler.level_address[first_level]);
  Ints surface = as_ints(hn::ShiftRight<kLineShift>(address));
  if (sampler.target == arch::TextureTarget::kCube) {
    surface = surface + position.face * row_tiles * (tile_y(height - ints(1)) + ints(1));
  }
  Ints start = surface ^ hn::ShiftRight<5>(surface);
  start = start ^ hn::ShiftRight<10>(start);

  const auto column_parts = each<2>([&](std::size_t i) {
    const Ints x = columns.texel[i];
    const Ints in_tile = (x >> ints(shape.block_shift)) & ints((1 << shape.width_shift) - 1);
    return Corner{tile_x(x), hn::ShiftLeft<2>(hn::ShiftRight<1>(tile_x(x))) | (tile_x(x) & ints(1)),
                  in_tile << ints(shape.element_shift), x & ints(3), columns.on_border[i]};
  });
  const auto row_parts = each<2>([&](std::size_t j) {
    const Ints y = rows.texel[j];
    const Ints in_tile = (y >> ints(shape.block_shift)) & ints((1 << shape.height_shift) - 1);
    const Ints bank = hn::ShiftLeft<1>(tile_y(y) & ints(1));
    const Ints row =
        hn::ShiftRight<8>(reverse_byte(hn::ShiftRight<1>(tile_y(y))) << ints(bank_set_bits));
    return Corner{surface + tile_y(y) * row_tiles, (hn::ShiftLeft<2>(row) | bank) ^ start,
                  in_tile << ints(shape.element_shift + shape.width_shift),
                  hn::ShiftLeft<2>(y & ints(3)), rows.on_border[j]};
  });
  return {columns.fraction, rows.fraction, each<4>([&](std::size_t corner) {
            const Corner& column = column_parts[corner % 2];
            const Corner& row = row_parts[corner / 2];
            return Corner{(column.line + row.line) & ints(UINT32_MAX >> kLineShift),
                          column.set ^ row.set, column.offset | row.offset,
                          column.in_block | row.in_block, hn::Or(column.on_border, row.on_border)};
          })};
}

}  // namespace rastrum::golden::texture
