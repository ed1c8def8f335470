#include "model/golden/format/bptc.hpp"

#include <utility>

#include "model/golden/format/bptc_tables.hpp"

namespace rastrum::golden::texel {
namespace {

using Mask = hn::Mask<IntTag>;

HWY_INLINE Ints low_bits(Ints word, Ints count) { return word & ((ints(1) << count) - ints(1)); }
HWY_INLINE Ints one_where(Mask mask) { return hn::IfThenElseZero(mask, ints(1)); }

/// For small factors, which some machines multiply faster.
HWY_INLINE Ints times(Ints a, Ints b) {
  const hn::Repartition<std::int16_t, IntTag> halves;
  return hn::BitCast(IntTag{}, hn::BitCast(halves, a) * hn::BitCast(halves, b));
}

/// The 32 bits from `start` on; any beyond the block are arbitrary.
HWY_INLINE Ints bits_from(const Element& block, Ints start) {
  const Mask odd = hn::TestBit(start, ints(32));
  const Mask upper = hn::TestBit(start, ints(64));
  const Ints middle = hn::IfThenElse(upper, block[3], block[1]);
  const Ints low = hn::IfThenElse(odd, middle, hn::IfThenElse(upper, block[2], block[0]));
  const Ints high = hn::IfThenElse(odd, block[2], middle);
  const Ints shift = start & ints(31);
  return shift_right_logical(low, shift) | ((high + high) << (ints(31) - shift));
}

/// Where a texel lies in its block's partition.
class Place {
 public:
  HWY_INLINE Place(Ints subsets, Ints partition, Ints texel) : texel_(texel) {
    const Ints entry = hn::ShiftLeft<6>(subsets - ints(1)) + partition;
    subset_ = field(hn::GatherIndex(IntTag{}, kPartitions.subsets.data(), entry), texel + texel, 2);
    const Ints anchors = hn::GatherIndex(IntTag{}, kPartitions.anchors.data(), entry);
    anchors_before_ = is_anchor_ = ints(0);
    for (const Ints anchor : {ints(0), field(anchors, 0, 8), field(anchors, 8, 8)}) {
      anchors_before_ += one_where(anchor < texel);
      is_anchor_ |= one_where(anchor == texel);
    }
  }

  HWY_INLINE Ints subset() const { return subset_; }

  /// Of the second end, in 64ths, from the indices of `bits` bits that begin at `start`.
  HWY_INLINE Ints weight(const Element& block, Ints start, Ints bits) const {
    const Ints index = low_bits(bits_from(block, start + times(texel_, bits) - anchors_before_),
                                bits - is_anchor_);
    const Ints step = hn::IfThenElse(
        bits == ints(2), ints(kWeightSteps[2]),
        hn::IfThenElse(bits == ints(3), ints(kWeightSteps[3]), ints(kWeightSteps[4])));
    return hn::ShiftRight<8>(times(index, step) + ints(128));
  }

 private:
  Ints texel_, subset_, anchors_before_, is_anchor_;
};

HWY_INLINE Ints interpolate(Ints from, Ints to, Ints weight) {
  return from + hn::ShiftRight<6>((to - from) * weight + ints(32));
}

template <int Bc7Mode::*Member>
HWY_INLINE Ints by_mode(Ints mode) {
  constexpr std::uint64_t kColumn = bc7_column(Member);
  const auto column = hn::Set(hn::Repartition<std::uint64_t, IntTag>{}, kColumn);
  return hn::TableLookupBytes(column, mode) & ints(0xff);
}

/// What each lane's mode scatters over a BC6H block.
struct Bc6hFields {
  using Lanes = std::array<std::int32_t, kLanes>;
  std::array<std::array<Lanes, 2>, 3> ends;  ///< By channel, then subset; 16 bits each.
  Lanes shape;                               ///< Bytes: the other ends' bits, and the precision.
};

template <std::size_t Code>
void gather_bc6h(const std::array<std::uint64_t, 2>& block, Bc6hFields& fields, std::size_t lane) {
  constexpr const Bc6hMode& kMode = kBc6hModes[Code];
  const auto bits = static_cast<__uint128_t>(block[1]) << 64 | block[0];
  std::array<std::uint64_t, 3> ends{};
#pragma GCC unroll 24
  for (const Bc6hMode::Run& run : kMode.runs) {
    ends[run.channel] |= (static_cast<std::uint64_t>(bits >> run.from) & ((1U << run.count) - 1))
                         << run.to;
  }
#pragma GCC unroll 3
  for (std::size_t channel = 0; channel < 3; ++channel) {
    fields.ends[channel][0][lane] = static_cast<std::int32_t>(ends[channel]);
    fields.ends[channel][1][lane] = static_cast<std::int32_t>(ends[channel] >> 32);
  }
  // A reserved mode has ends of zero, which any precision keeps black.
  constexpr const Bc6hMode& kShape = kBc6hModes[kMode.subsets == 0 ? 3 : Code];
  fields.shape[lane] = kShape.other_bits[0] | kShape.other_bits[1] << 8 |
                       kShape.other_bits[2] << 16 | kShape.precision << 24;
}

Bc6hFields gather_bc6h_lanes(const Element& block) {
  static constexpr auto kGatherers = []<std::size_t... Code>(std::index_sequence<Code...>) {
    return std::array{&gather_bc6h < (Code & 2) != 0 ? Code : Code & 1 > ...};
  }
  (std::make_index_sequence<kBc6hModes.size()>{});
  std::array<std::array<std::uint32_t, kLanes>, 3> words;
  for (std::size_t i = 0; i < 3; ++i) hn::StoreU(as_uints(block[i]), UintTag{}, words[i].data());
  Bc6hFields fields;
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const std::uint64_t low = static_cast<std::uint64_t>(words[1][lane]) << 32 | words[0][lane];
    kGatherers[low % kGatherers.size()]({low, words[2][lane]}, fields, lane);
  }
  return fields;
}

HWY_INLINE Ints extend_sign(Ints value, Ints bits) {
  return (value << (ints(32) - bits)) >> (ints(32) - bits);
}

/// From the low `precision` bits of `stored` to 16 bits.
HWY_INLINE Ints unquantize(Ints stored, Ints precision, bool is_signed) {
  const Ints value = is_signed ? extend_sign(stored, precision) : low_bits(stored, precision);
  const Ints size = hn::Abs(value);
  const Ints largest = low_bits(ints(-1), precision - ints(is_signed ? 1 : 0));
  const Ints middle = (hn::ShiftLeft<16>(size) + ints(0x8000)) >> precision;
  const Ints wide = hn::IfThenElse(size < largest, hn::IfThenZeroElse(size == ints(0), middle),
                                   ints(is_signed ? 0x7fff : 0xffff));
  return hn::IfThenElse(precision == ints(16), value,
                        hn::IfThenElse(value < ints(0), hn::Neg(wide), wide));
}

}  // namespace

[[gnu::flatten]] Element decode_bc6h(const Element& block, Ints texel, bool is_signed) {
  const Bc6hFields fields = gather_bc6h_lanes(block);
  const auto load = [](const Bc6hFields::Lanes& lanes) {
    return hn::LoadU(IntTag{}, lanes.data());
  };
  const Mask whole = field(block[0], 0, 2) == ints(3);
  const Place place(hn::IfThenElse(whole, ints(1), ints(2)), field(block[2], 77 - 64, 5), texel);
  const Ints weight = place.weight(block, hn::IfThenElse(whole, ints(65), ints(82)),
                                   hn::IfThenElse(whole, ints(4), ints(3)));
  const Mask is_first = place.subset() == ints(0);
  const Ints precision = field(load(fields.shape), 24, 8);
  const auto half = [&](int channel) {
    const Ints base = load(fields.ends[channel][0]);
    const Ints pair = hn::IfThenElse(is_first, base, load(fields.ends[channel][1]));
    const Ints bits = field(load(fields.shape), 8 * channel, 8);
    const auto other = [&](Ints stored) {
      return hn::IfThenElseZero(bits < precision, base) + extend_sign(stored, bits);
    };
    const Ints value =
        interpolate(unquantize(hn::IfThenElse(is_first, base, other(pair)), precision, is_signed),
                    unquantize(other(hn::ShiftRight<16>(pair)), precision, is_signed), weight);
    const Ints size = hn::Abs(value);
    return ((hn::ShiftLeft<5>(size) - size) >> ints(is_signed ? 5 : 6)) |
           hn::IfThenElseZero(value < ints(0), ints(0x8000));
  };
  constexpr std::int32_t kHalfOne = 0x3c00;
  return {half(0) | hn::ShiftLeft<16>(half(1)), half(2) | ints(kHalfOne << 16), ints(0), ints(0)};
}

[[gnu::flatten]] Ints decode_bc7(const Element& block, Ints texel) {
  const Ints marked = block[0] | ints(0x80);
  const Ints mode =
      hn::ShiftRight<23>(as_ints(hn::ConvertTo(FloatTag{}, marked & hn::Neg(marked)))) - ints(127);
  Ints at = mode + ints(1);
  const auto take = [&](Ints bits) {
    return low_bits(block[0] >> std::exchange(at, at + bits), bits);
  };
  const Ints subsets = by_mode<&Bc7Mode::subsets>(mode);
  const Place place(subsets, take(by_mode<&Bc7Mode::partition_bits>(mode)), texel);
  const Ints rotation = take(by_mode<&Bc7Mode::rotation_bits>(mode));
  const Mask swaps_indices = take(by_mode<&Bc7Mode::selector_bits>(mode)) == ints(1);

  // Each field is there for every subset in turn.
  const auto of_subset = [&](Ints bits) {
    const Ints start = at + times(place.subset(), bits);
    at += times(subsets, bits);
    return bits_from(block, start);
  };
  const Ints color_bits = by_mode<&Bc7Mode::color_bits>(mode);
  const Ints alpha_bits = by_mode<&Bc7Mode::alpha_bits>(mode);
  const Ints parity_bits = by_mode<&Bc7Mode::parity_bits>(mode);
  const std::array pairs{of_subset(color_bits + color_bits), of_subset(color_bits + color_bits),
                         of_subset(color_bits + color_bits), of_subset(alpha_bits + alpha_bits)};
  const Ints parities = of_subset(parity_bits);
  const Ints has_parity = hn::Min(parity_bits, ints(1));

  const Ints index_bits = by_mode<&Bc7Mode::index_bits>(mode);
  const Ints second_bits = by_mode<&Bc7Mode::second_index_bits>(mode);
  const Ints weight = place.weight(block, at, index_bits);
  const Ints second_weight =
      hn::IfThenElse(second_bits == ints(0), weight,
                     place.weight(block, at + hn::ShiftLeft<4>(index_bits) - ints(1),
                                  hn::Max(second_bits, ints(2))));

  const auto channel = [&](Ints pair, Ints bits, Ints share) {
    const auto end = [&](Ints stored, Ints parity) {
      const Ints precision = bits + has_parity;
      const Ints top = ((low_bits(stored, bits) << has_parity) | (parity & has_parity))
                       << (ints(8) - precision);
      return top | (top >> precision);
    };
    return interpolate(end(pair, parities),
                       end(pair >> bits, parities >> hn::ShiftRight<1>(parity_bits)), share);
  };
  const Ints color_weight = hn::IfThenElse(swaps_indices, second_weight, weight);
  const Ints alpha = hn::IfThenElse(
      alpha_bits == ints(0), ints(0xff),
      channel(pairs[3], alpha_bits, hn::IfThenElse(swaps_indices, weight, second_weight)));
  const auto color = [&](std::size_t i) { return channel(pairs[i], color_bits, color_weight); };
  const Ints straight = pack_bytes(color(0), color(1), color(2), alpha);
  // Rotation 1, 2 or 3 exchanges alpha with red, green or blue; 0, with itself.
  const Ints shift = hn::ShiftLeft<3>((rotation + ints(3)) & ints(3));
  const Ints change = field(straight, shift, 8) ^ alpha;
  return hn::IfThenZeroElse(field(block[0], 0, 8) == ints(0),
                            straight ^ (change << shift) ^ hn::ShiftLeft<24>(change));
}

}  // namespace rastrum::golden::texel
