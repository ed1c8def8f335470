// What a sampler and an operation ask of the kernels.
#pragma once

#include <algorithm>

#include "model/arch/contract/texture.hpp"
#include "model/golden/format/channels.hpp"

namespace rastrum::golden::texture {

constexpr bool is_integer(arch::Number number) {
  return number == arch::Number::kUint || number == arch::Number::kSint;
}

constexpr bool repeats(arch::Wrap wrap) {
  return wrap == arch::Wrap::kRepeat || wrap == arch::Wrap::kMirroredRepeat;
}

constexpr bool has_border(arch::Wrap wrap) {
  return !repeats(wrap) && wrap != arch::Wrap::kClampToEdge &&
         wrap != arch::Wrap::kMirrorClampToEdge;
}

constexpr int last_level(const arch::Sampler& sampler) {
  return std::min<int>(sampler.last_level, arch::kMaxLevels - 1);
}

/// Flat textures of four plain bytes a texel, with no border, offset, comparison or cubic filter.
constexpr bool is_common(const arch::Sampler& sampler, const arch::SampleQuad& quad) {
  const arch::Format format = texel::decompressed_format(sampler.format);
  return (format == arch::Format::kR8g8b8a8 || format == arch::Format::kB8g8r8a8) &&
         sampler.number == arch::Number::kUnorm && !sampler.srgb && !sampler.compares &&
         sampler.target == arch::TextureTarget::kFlat && !has_border(sampler.wrap_s) &&
         !has_border(sampler.wrap_t) && sampler.min_filter != arch::Filter::kCubic &&
         sampler.mag_filter != arch::Filter::kCubic &&
         quad.operation <= arch::SampleOperation::kGradients &&
         (quad.offset[0] | quad.offset[1]) == 0;
}

/// Where `is_common` holds, `Common` makes most answers constants, and the compiler drops all else.
template <bool Common>
class Plan {
 public:
  static constexpr bool kCommon = Common;

  Plan(const arch::Sampler& state, const arch::SampleQuad& quad)
      : sampler(state), operation(quad.operation) {
    using enum arch::Filter;
    if (!Common) number_ = texel::effective_number(state.format, state.number);
    min_filter = effective_filter(state.min_filter);
    mag_filter = effective_filter(state.mag_filter);
    mip_filter = state.last_level == 0 ? arch::MipFilter::kNone : state.mip_filter;
    if (is_integer(number())) mip_filter = std::min(mip_filter, arch::MipFilter::kNearest);
    const bool may_step = !fetches() && operation != arch::SampleOperation::kGiven;
    anisotropic = may_step && state.max_anisotropy > 1 && min_filter == kLinear && !volume();
    has_steps = anisotropic ||
                (may_step && (mip_filter != arch::MipFilter::kNone || min_filter != mag_filter));
    wraps = {effective_wrap(state.wrap_s), effective_wrap(state.wrap_t),
             effective_wrap(volume() ? state.wrap_r : arch::Wrap::kClampToEdge)};
    sides = {state.width, cube() ? state.width : state.height, cube() ? 6 : state.depth};
    if (Common || cube()) return;
    for (std::size_t axis = 0; axis < (volume() ? 3 : 2); ++axis) {
      offsets_[axis] = (quad.offset[axis] ^ 8) - 8;
    }
  }

  arch::Number number() const { return Common ? arch::Number::kUnorm : number_; }
  bool fetches() const {
    return !Common && (operation == arch::SampleOperation::kFetch || loads());
  }
  bool loads() const { return !Common && operation == arch::SampleOperation::kLoad; }
  bool flat() const { return target() == arch::TextureTarget::kFlat; }
  bool volume() const { return target() == arch::TextureTarget::kVolume; }
  bool buffer() const { return target() == arch::TextureTarget::kBuffer; }
  bool cube() const { return target() == arch::TextureTarget::kCube; }
  bool seamless() const { return cube() && !fetches() && sampler.seamless; }
  bool counts_texels() const { return sampler.unnormalized && !cube(); }
  bool compares() const {
    return !Common && sampler.compares && !fetches() && !is_integer(number());
  }
  bool takes_d() const {
    return operation == arch::SampleOperation::kBias || operation == arch::SampleOperation::kGiven;
  }
  bool may_be_cubic() const {
    return !Common && (min_filter == arch::Filter::kCubic || mag_filter == arch::Filter::kCubic);
  }
  std::int32_t offset(std::size_t axis) const { return Common ? 0 : offsets_[axis]; }

  const arch::Sampler& sampler;
  arch::SampleOperation operation;
  arch::Filter min_filter;
  arch::Filter mag_filter;
  arch::MipFilter mip_filter;
  bool anisotropic;
  bool has_steps;  ///< The level of detail depends on gradients.
  std::array<arch::Wrap, 3> wraps;
  std::array<std::int32_t, 3> sides;  ///< Of the base level.

 private:
  arch::TextureTarget target() const {
    return Common ? arch::TextureTarget::kFlat : sampler.target;
  }

  arch::Filter effective_filter(arch::Filter asked) const {
    if (is_integer(number())) return arch::Filter::kNearest;
    return asked == arch::Filter::kCubic && (cube() || volume()) ? arch::Filter::kLinear : asked;
  }

  /// Whatever lies outside a fetch's texture, or a seamless face, is marked as on the border.
  arch::Wrap effective_wrap(arch::Wrap wrap) const {
    if (fetches() || seamless()) return arch::Wrap::kClampToBorder;
    return counts_texels() && repeats(wrap) ? arch::Wrap::kClampToEdge : wrap;
  }

  arch::Number number_{};
  std::array<std::int32_t, 3> offsets_{};
};

}  // namespace rastrum::golden::texture
