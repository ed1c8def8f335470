// Where each lane samples, in which levels, and with which filter.
#pragma once

#include "model/golden/texture/level_of_detail.hpp"

namespace rastrum::golden::texture {

struct Footprint {
  /// A face, a layer, and all three of a fetch, are whole numbers.
  std::array<Ints, 3> position;
  Ints level;
  Ints next_weight;  ///< Of `level + 1`.
  LaneMask wanted;
  LaneMask reads;  ///< Those of `wanted` whose level or element exists.
  LaneMask linear;
  LaneMask cubic;  ///< Only if the plan may be; these are linear too.
  Detail detail;   ///< Only if the plan is anisotropic.
};

HWY_INLINE void select_levels(const auto& plan, Ints lod, Footprint& footprint) {
  const arch::Sampler& sampler = plan.sampler;
  const auto code = [](arch::Filter filter) { return ints(static_cast<int>(filter)); };
  lod = clamp(lod + ints(sampler.lod_bias), ints(sampler.min_lod), ints(sampler.max_lod));
  LaneMask minifies = lod > ints(0);
  if (plan.anisotropic) minifies = hn::Or(minifies, footprint.detail.taps > ints(1));
  const Ints filter = hn::IfThenElse(minifies, code(plan.min_filter), code(plan.mag_filter));
  footprint.linear = filter != code(arch::Filter::kNearest);
  if (plan.may_be_cubic()) footprint.cubic = filter == code(arch::Filter::kCubic);

  const int last = plan.mip_filter == arch::MipFilter::kNone ? 0 : last_level(sampler);
  if (plan.mip_filter == arch::MipFilter::kNearest) {
    lod = (lod + ints(kFractionOne / 2)) & ints(-kFractionOne);
  }
  lod = clamp(lod, ints(0), ints(last << kFractionBits));
  footprint.level = hn::ShiftRight<kFractionBits>(lod);
  footprint.next_weight = lod & ints(kFractionOne - 1);
}

/// `given_gradients()` is called if the operation is `gradients` and they matter.
HWY_INLINE void locate_sample(const auto& plan, const Point& point, Floats d,
                              const auto& given_gradients, Footprint& footprint) {
  Gradients gradients{};
  if (plan.has_steps) {
    gradients = plan.operation == arch::SampleOperation::kGradients ? given_gradients()
                                                                    : differences(point);
  }
  if (plan.cube()) {
    const CubeFace face(point);
    footprint.position = face.position();
    if (plan.has_steps) gradients = {face.gradient(gradients[0]), face.gradient(gradients[1])};
  } else {
    const auto along = [&](std::size_t axis) {
      return flat_position(point[axis], plan.wraps[axis], plan.counts_texels());
    };
    footprint.position[0] = along(0);
    footprint.position[1] = along(1);
    if (!plan.flat()) footprint.position[2] = plan.volume() ? along(2) : nearest_layer(point[2]);
  }

  Ints lod = ints(0);
  if (plan.anisotropic) {
    footprint.detail = anisotropic_detail(plan, gradients);
    lod = footprint.detail.lod;
  } else if (plan.has_steps) {
    lod = isotropic_lod(plan, gradients);
  }
  if (plan.takes_d()) lod = lod + given_lod(d);
  select_levels(plan, lod, footprint);
  footprint.reads = plan.buffer() ? no_lanes() : footprint.wanted;
}

HWY_INLINE void locate_fetch(const auto& plan, const Point& point, Floats d, Footprint& footprint) {
  footprint.position = each<3>([&](std::size_t axis) {
    return clamp(as_ints(point[axis]), ints(-kFarIndex), ints(kFarIndex));
  });
  const auto below = [](Floats x, std::uint32_t limit) {
    return hn::RebindMask(IntTag{}, as_uints(x) < hn::Set(UintTag{}, limit));
  };
  const LaneMask has_level = below(d, last_level(plan.sampler) + 1);
  footprint.level = hn::IfThenElseZero(has_level, as_ints(d));
  footprint.reads = hn::And(footprint.wanted, has_level);
  if (plan.buffer()) {
    footprint.position[0] = as_ints(point[0]);
    footprint.level = ints(0);
    footprint.reads = hn::And(footprint.wanted, below(point[0], plan.sampler.elements));
  }
  footprint.next_weight = ints(0);
  footprint.linear = footprint.cubic = no_lanes();
}

/// Width, height, depth and level count. A level that does not exist has no size.
constexpr std::array<std::uint32_t, 4> size_of_level(const arch::Sampler& sampler,
                                                     std::uint32_t level) {
  using enum arch::TextureTarget;
  if (sampler.format == arch::Format::kNone) return {};
  if (sampler.target == kBuffer) return {sampler.elements, 1, 1, 1};
  const std::uint32_t levels = last_level(sampler) + 1;
  if (level >= levels) return {0, 0, 0, levels};
  const auto halved = [&](std::uint32_t side) { return std::max(side >> level, 1U); };
  const std::uint32_t layers = sampler.target == kArray ? sampler.depth : 1;
  return {halved(sampler.width), halved(sampler.height),
          sampler.target == kVolume ? halved(sampler.depth) : layers, levels};
}

}  // namespace rastrum::golden::texture
