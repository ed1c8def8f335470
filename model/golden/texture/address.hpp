// A probe is one bilinear fetch for each lane. These kernels find its texels in memory.
#pragma once

#include "model/golden/texture/level_of_detail.hpp"
#include "model/golden/texture/texture_cache.hpp"

namespace rastrum::golden::texture {

/// The two texels along one axis. They are the same one if the second has no weight.
struct Neighbours {
  std::array<Ints, 2> texel;
  std::array<LaneMask, 2> on_border;
  Ints fraction;
};

/// Corner 2 j + i is column i and row j.
struct Blend {
  Ints x_fraction;
  Ints y_fraction;
  std::array<LaneMask, 4> on_border;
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

HWY_INLINE Probe find_texels(const arch::Sampler& sampler, const TextureCache& cache,
                             const Position& position, Ints level, LaneMask linear, LaneMask wanted,
                             Blend& blend) {
  const Ints width = hn::Max(ints(sampler.width) >> level, ints(1));
  const Ints height = hn::Max(ints(sampler.height) >> level, ints(1));
  const Neighbours columns = find_neighbours(sampler, sampler.wrap_s, position.s, width, linear);
  const Neighbours rows = find_neighbours(sampler, sampler.wrap_t, position.t, height, linear);
  const std::int32_t first_level = hn::GetLane(level);
  Ints slice = as_ints(any(level != ints(first_level))
                           ? hn::GatherIndex(UintTag{}, sampler.level_address.data(), level)
                           : hn::Set(UintTag{}, sampler.level_address[first_level]));
  if (sampler.target == arch::TextureTarget::kCube) {
    slice = slice + position.face * cache.slice_bytes(sampler.format, width, height);
  }
  blend.x_fraction = columns.fraction;
  blend.y_fraction = rows.fraction;
  return {each<4>([&](std::size_t i) {
            blend.on_border[i] = hn::Or(columns.on_border[i % 2], rows.on_border[i / 2]);
            return ProbeCorner{columns.texel[i % 2], rows.texel[i / 2], slice,
                               hn::AndNot(blend.on_border[i], wanted)};
          }),
          width, height};
}

}  // namespace rastrum::golden::texture
