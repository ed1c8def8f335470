// A probe is one bilinear fetch for each lane. These kernels find its texels and its weight.
#pragma once

#include "model/golden/texture/batch.hpp"
#include "model/golden/texture/footprint.hpp"
#include "model/golden/texture/texture_cache.hpp"
#include "model/golden/texture/wrap.hpp"

namespace rastrum::golden::texture {

/// How a probe's texels count. Corner 2 j + i is column i and row j.
struct Blend {
  Ints weight;
  Ints x_fraction;
  Ints y_fraction;
  std::array<LaneMask, 4> on_border;
  std::array<LaneMask, 4> past_corner;  ///< Of a seamless cube, where there is no texel.
};

/// One of two shares that add up to `weight` exactly.
HWY_INLINE Ints share(Ints weight, Ints fraction, bool second) {
  const Ints part = hn::ShiftRight<kFractionBits>(weight * fraction);
  return second ? part : weight - part;
}

/// Moves `position` to a tap, and gives its weight. The taps are the centres of equal steps.
HWY_INLINE Ints take_tap(const auto& plan, const Detail& detail, int tap,
                         std::array<Ints, 2>& position) {
  const Ints half_steps = ints(2 * tap + 1) - detail.taps;
  position = each<2>([&](std::size_t axis) {
    const Ints moved = position[axis] + half_steps * detail.half_step[axis];
    return plan.cube() ? clamp(moved, ints(0), ints(kFaceEnd)) : moved;
  });
  if (tap == 0) return ints(kProbeWeightOne) - (detail.taps - ints(1)) * detail.tap_weight;
  return hn::IfThenElseZero(ints(tap) < detail.taps, detail.tap_weight);
}

/// Moves the texels that lie beyond one edge of their face onto the face across it.
HWY_INLINE void cross_edge(LaneMask off_column, LaneMask off_row, int corner, Ints last, Ints& x,
                           Ints& y, Ints& face) {
  // By face, then its left, right, top and bottom edge. The octal digits are the face across the
  // edge, that face's edge, and whether the two run in opposite directions.
  static constexpr std::array<std::int32_t, 24> kAcross{
      0410, 0500, 0211, 0310, 0510, 0400, 0200, 0301, 0120, 0021, 0521, 0420,
      0131, 0030, 0430, 0531, 0110, 0000, 0230, 0320, 0010, 0100, 0221, 0331};
  const LaneMask crosses = hn::Xor(off_column, off_row);
  if (!any(crosses)) return;
  const Ints edge = hn::IfThenElse(off_column, ints(corner % 2), ints(2 + corner / 2));
  const Ints entry = hn::GatherIndex(IntTag{}, kAcross.data(), hn::ShiftLeft<2>(face) + edge);
  Ints along = hn::IfThenElse(off_column, y, x);
  along = hn::IfThenElse(hn::TestBit(entry, ints(1)), last - along, along);
  const Ints across = hn::IfThenElseZero(hn::TestBit(entry, ints(010)), last);
  const LaneMask level_edge = hn::TestBit(entry, ints(020));
  x = hn::IfThenElse(crosses, hn::IfThenElse(level_edge, along, across), x);
  y = hn::IfThenElse(crosses, hn::IfThenElse(level_edge, across, along), y);
  face = hn::IfThenElse(crosses, hn::ShiftRight<6>(entry), face);
}

HWY_INLINE Ints level_address(const arch::Sampler& sampler, Ints level) {
  const std::int32_t first = hn::GetLane(level);
  return as_ints(any(level != ints(first))
                     ? hn::GatherIndex(UintTag{}, sampler.level_address.data(), level)
                     : hn::Set(UintTag{}, sampler.level_address[first]));
}

HWY_INLINE Probe address_buffer(const arch::Sampler& sampler, const Footprint& footprint,
                                Blend& blend) {
  blend = {hn::IfThenElseZero(footprint.reads, ints(kProbeWeightOne)), ints(0), ints(0), {}, {}};
  Probe probe;
  probe.width = probe.height = ints(1);
  probe.corners.fill({footprint.position[0], ints(0), level_address(sampler, ints(0)),
                      sampler.format == arch::Format::kNone ? no_lanes() : footprint.reads});
  return probe;
}

HWY_INLINE Probe address_probe(const auto& plan, const TextureCache& cache,
                               const Footprint& footprint, ProbeIndex index, Blend& blend) {
  const arch::Sampler& sampler = plan.sampler;
  if (plan.buffer()) return address_buffer(sampler, footprint, blend);
  std::array position{footprint.position[0], footprint.position[1]};
  const bool next = index.level != 0;
  Ints weight = plan.anisotropic ? share(take_tap(plan, footprint.detail, index.tap, position),
                                         footprint.next_weight, next)
                                 : share(ints(kProbeWeightOne), footprint.next_weight, next);
  const Ints level =
      next ? footprint.level + hn::Min(footprint.next_weight, ints(1)) : footprint.level;

  const auto size =
      each<2>([&](std::size_t axis) { return hn::Max(ints(plan.sides[axis]) >> level, ints(1)); });
  const auto sides = each<2>([&](std::size_t axis) {
    Ints place = scale_position(plan, axis, position[axis], size[axis], footprint.linear);
    if (plan.may_be_cubic()) {
      const bool second = (index.part >> axis & 1) != 0;
      weight = share(weight, take_spline_part(place, footprint.cubic, second), second);
    }
    return find_neighbours(plan, axis, place, size[axis], footprint.linear);
  });

  Ints slice = ints(0);
  Ints slice_bytes = ints(0);
  LaneMask slice_outside = no_lanes();
  if (!plan.flat()) {
    const Ints depth = hn::Max(ints(plan.sides[2]) >> (plan.volume() ? level : ints(0)), ints(1));
    const Ints place = scale_position(plan, 2, footprint.position[2], depth, footprint.linear);
    const Neighbours slices = find_neighbours(plan, 2, place, depth, footprint.linear);
    const bool second = plan.volume() && index.part != 0;
    weight = share(weight, slices.fraction, second);
    slice = slices.texel[second];
    slice_outside = slices.outside[second];
    slice_bytes = cache.slice_bytes(sampler.format, size[0], size[1]);
  }

  LaneMask reads = footprint.reads;
  if (plan.fetches()) {
    reads =
        hn::AndNot(hn::Or(slice_outside, hn::Or(sides[0].outside[0], sides[1].outside[0])), reads);
  }
  blend.weight = hn::IfThenElseZero(reads, weight);
  blend.x_fraction = sides[0].fraction;
  blend.y_fraction = sides[1].fraction;
  const bool exists = plan.kCommon || sampler.format != arch::Format::kNone;
  reads = exists ? blend.weight != ints(0) : no_lanes();

  const Ints address = level_address(sampler, level);
  Probe probe;
  probe.width = size[0];
  probe.height = size[1];
#pragma GCC unroll 4
  for (int corner = 0; corner < 4; ++corner) {
    Ints x = sides[0].texel[corner % 2];
    Ints y = sides[1].texel[corner / 2];
    Ints face = slice;
    const LaneMask off_column = sides[0].outside[corner % 2];
    const LaneMask off_row = sides[1].outside[corner / 2];
    LaneMask on_border = no_lanes();
    if (plan.seamless()) {
      cross_edge(off_column, off_row, corner, size[0] - ints(1), x, y, face);
    } else if (!plan.kCommon) {
      on_border = hn::And(reads, hn::Or(slice_outside, hn::Or(off_column, off_row)));
    }
    blend.on_border[corner] = on_border;
    blend.past_corner[corner] = plan.seamless() ? hn::And(off_column, off_row) : no_lanes();
    probe.corners[corner] = {x, y, address + face * slice_bytes, hn::AndNot(on_border, reads)};
  }
  return probe;
}

/// The texels of a probe that come from memory and have weight.
HWY_INLINE std::size_t count_texels(const Probe& probe, const Blend& blend) {
  const LaneMask right = blend.x_fraction != ints(0);
  const LaneMask below = blend.y_fraction != ints(0);
  const std::array weighs{hn::Not(no_lanes()), right, below, hn::And(right, below)};
  const auto counts = each<4>([&](std::size_t i) {
    return hn::CountTrue(
        IntTag{}, hn::AndNot(blend.past_corner[i], hn::And(probe.corners[i].wanted, weighs[i])));
  });
  return counts[0] + counts[1] + counts[2] + counts[3];
}

}  // namespace rastrum::golden::texture
