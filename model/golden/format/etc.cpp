#include "model/golden/format/etc.hpp"

#include "model/golden/format/etc_tables.hpp"

namespace rastrum::golden::texel {
namespace {

using Mask = hn::Mask<IntTag>;
using Color = std::array<Ints, 3>;

HWY_INLINE Ints look_up(const ByteTable& table, Ints index) {
  const auto bytes = hn::LoadDup128(hn::Repartition<std::uint8_t, IntTag>{}, table.data());
  return hn::TableLookupBytes(bytes, index) & ints(0xff);
}

HWY_INLINE Ints swap_bytes(Ints word) {
  alignas(16) static constexpr std::array<std::int32_t, 4> kOrder{0x00010203, 0x04050607,
                                                                  0x08090a0b, 0x0c0d0e0f};
  return hn::TableLookupBytes(word, hn::LoadDup128(IntTag{}, kOrder.data()));
}

/// A block is one big-endian number, whose indices go by columns.
struct Block {
  HWY_INLINE Block(Ints first, Ints second, Ints texel)
      : high(swap_bytes(first)),
        low(swap_bytes(second)),
        x(texel & ints(3)),
        y(hn::ShiftRight<2>(texel)),
        place(hn::ShiftLeft<2>(x) | y) {}

  /// Numbered as in the specification, and within one word.
  HWY_INLINE Ints bits(int top, int bottom) const {
    return field(bottom < 32 ? low : high, bottom % 32, top - bottom + 1);
  }
  /// `above`, followed by those bits.
  HWY_INLINE Ints append(Ints above, int top, int bottom) const {
    return (above << ints(top - bottom + 1)) | bits(top, bottom);
  }
  HWY_INLINE Mask is_set(int bit) const { return bits(bit, bit) == ints(1); }
  HWY_INLINE Ints index_low() const { return field(low, place, 1); }
  HWY_INLINE Mask index_high() const { return field(low, place + ints(16), 1) == ints(1); }
  /// The second base colour of the differential mode, which may overflow its five bits.
  HWY_INLINE Ints summed(int channel) const {
    return field(high, 27 - 8 * channel, 5) + signed_field(high, 24 - 8 * channel, 3);
  }

  Ints high, low, x, y, place;
};

HWY_INLINE Ints opaque_color(const auto& channel) {
  const auto byte = [&](int i) { return hn::Clamp(channel(i), ints(0), ints(0xff)); };
  return pack_bytes(byte(0), byte(1), byte(2), ints(0xff));
}

HWY_INLINE Ints negate_where(Mask mask, Ints value) {
  return hn::IfThenElse(mask, hn::Neg(value), value);
}

/// The individual and differential modes, which are ETC1's.
HWY_INLINE Ints decode_halves(const Block& block, Mask differential, Mask has_holes) {
  const Mask second = hn::IfThenElse(block.is_set(32), block.y, block.x) > ints(1);
  const Ints table = hn::IfThenElse(second, block.bits(36, 34), block.bits(39, 37));
  const Ints size = hn::IfThenZeroElse(hn::And(has_holes, block.index_low() == ints(0)),
                                       look_up(kEtcModifiers, table + table + block.index_low()));
  const Ints modifier = negate_where(block.index_high(), size);
  return opaque_color([&](int i) {
    const int top = 63 - 8 * i;
    const Ints five = hn::IfThenElse(second, block.summed(i), block.bits(top, top - 4));
    const Ints four =
        hn::IfThenElse(second, block.bits(top - 4, top - 7), block.bits(top, top - 3));
    return hn::IfThenElse(differential, widen(five, 5), widen(four, 4)) + modifier;
  });
}

/// A colour of 12 bits, red on top, with `offset` added to each channel.
HWY_INLINE Ints paint(Ints color, Ints offset) {
  return opaque_color([&](int i) { return widen(field(color, 8 - 4 * i, 4), 4) + offset; });
}

HWY_INLINE Ints decode_t(const Block& block) {
  const Ints distance = look_up(kEtcDistances, block.append(block.bits(35, 34), 32, 32));
  const Mask moved = block.index_low() == ints(1);
  const Ints color = hn::IfThenElse(hn::Or(moved, block.index_high()), block.bits(47, 36),
                                    block.append(block.bits(60, 59), 57, 48));
  return paint(color, hn::IfThenElseZero(moved, negate_where(block.index_high(), distance)));
}

HWY_INLINE Ints decode_h(const Block& block) {
  const Ints first = block.append(block.append(block.bits(62, 56), 52, 51), 49, 47);
  const Ints second = block.bits(46, 35);
  const Ints stored = block.append(block.bits(34, 34), 32, 32);
  const Ints distance =
      look_up(kEtcDistances, stored + stored + hn::IfThenZeroElse(first < second, ints(1)));
  return paint(hn::IfThenElse(block.index_high(), second, first),
               negate_where(block.index_low() == ints(1), distance));
}

HWY_INLINE Ints decode_planar(const Block& block) {
  const Color origin{block.bits(62, 57), block.append(block.bits(56, 56), 54, 49),
                     block.append(block.append(block.bits(48, 48), 44, 43), 41, 39)};
  const Color across{block.append(block.bits(38, 34), 32, 32), block.bits(31, 25),
                     block.bits(24, 19)};
  const Color down{block.bits(18, 13), block.bits(12, 6), block.bits(5, 0)};
  return opaque_color([&](int i) {
    const int bits = i == 1 ? 7 : 6;
    const Ints start = widen(origin[i], bits);
    return start + hn::ShiftRight<2>(block.x * (widen(across[i], bits) - start) +
                                     block.y * (widen(down[i], bits) - start) + ints(2));
  });
}

HWY_INLINE Ints eac_modifier(const Block& block) {
  const Ints codes =
      hn::IfThenElse(block.place < ints(8), block.append(block.bits(47, 32), 31, 24), block.low);
  const Ints code = field(codes, ints(21) - (block.place & ints(7)) * ints(3), 3);
  const auto row = [&](std::size_t i) { return look_up(kEacModifiers[i], block.bits(51, 48)); };
  const Ints size =
      field(pack_bytes(row(0), row(1), row(2), row(3)), hn::ShiftLeft<3>(code & ints(3)), 8);
  return hn::IfThenElse(code < ints(4), hn::Not(size), size);
}

}  // namespace

[[gnu::flatten]] Ints decode_etc2_color(Ints first, Ints second, Ints texel, bool punch_through) {
  const Block block(first, second, texel);
  const Mask every_lane = hn::FirstN(IntTag{}, kLanes);
  const Mask differential = punch_through ? every_lane : block.is_set(33);
  const Mask has_holes = hn::AndNot(block.is_set(33), differential);
  const Mask is_hole =
      hn::And(has_holes, hn::And(block.index_high(), block.index_low() == ints(0)));
  const auto overflows = [&](int i) {
    return hn::And(differential, (block.summed(i) & ints(32)) != ints(0));
  };
  Ints color = hn::IfThenZeroElse(is_hole, decode_halves(block, differential, has_holes));
  // Red takes precedence over green, and green over blue.
  if (!hn::AllFalse(IntTag{}, overflows(2))) {
    color = hn::IfThenElse(overflows(2), decode_planar(block), color);
  }
  const Mask painted = hn::Or(overflows(0), overflows(1));
  if (hn::AllFalse(IntTag{}, painted)) return color;
  const Ints paints = hn::IfThenElse(overflows(0), decode_t(block), decode_h(block));
  return hn::IfThenElse(painted, hn::IfThenZeroElse(is_hole, paints), color);
}

[[gnu::flatten]] Ints decode_eac_alpha(Ints first, Ints second, Ints texel) {
  const Block block(first, second, texel);
  return hn::Clamp(block.bits(63, 56) + eac_modifier(block) * block.bits(55, 52), ints(0),
                   ints(0xff));
}

[[gnu::flatten]] Ints decode_eac11(Ints first, Ints second, Ints texel, bool is_signed) {
  const Block block(first, second, texel);
  const Ints offset = eac_modifier(block) * hn::Max(hn::ShiftLeft<3>(block.bits(55, 52)), ints(1));
  if (!is_signed) {
    const Ints value =
        hn::Clamp(hn::ShiftLeft<3>(block.bits(63, 56)) + ints(4) + offset, ints(0), ints(2047));
    return hn::ShiftLeft<5>(value) | hn::ShiftRight<6>(value);
  }
  const Ints value =
      hn::ShiftLeft<3>(hn::Max(signed_field(block.high, 24, 8), ints(-127))) + offset;
  const Ints size = hn::Min(hn::Abs(value), ints(1023));
  return negate_where(value < ints(0), hn::ShiftLeft<5>(size) | hn::ShiftRight<5>(size)) &
         ints(0xffff);
}

}  // namespace rastrum::golden::texel
