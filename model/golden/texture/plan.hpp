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
      : sampler(state),
        operation(quad.operation),
        number_(texel::effective_number(state.format, state.number)),
        offset_(quad.offset) {}

  arch::Number number() const { return Common ? arch::Number::kUnorm : number_; }
  arch::TextureTarget target() const {
    return Common ? arch::TextureTarget::kFlat : sampler.target;
  }
  bool fetches() const { return !Common && operation == arch::SampleOperation::kFetch; }
  bool flat() const { return target() == arch::TextureTarget::kFlat; }
  bool volume() const { return target() == arch::TextureTarget::kVolume; }
  bool buffer() const { return target() == arch::TextureTarget::kBuffer; }
  bool cube() const { return target() == arch::TextureTarget::kCube; }
  bool projects() const { return cube() && !fetches(); }
  bool seamless() const { return projects() && sampler.seamless; }
  bool counts_texels() const { return sampler.unnormalized && !cube(); }
  bool compares() const {
    return !Common && sampler.compares && !fetches() && !is_integer(number());
  }
  bool takes_d() const {
    return operation == arch::SampleOperation::kBias || operation == arch::SampleOperation::kGiven;
  }

  /// Of the base level.
  std::int32_t side(std::size_t axis) const {
    if (axis == 2) return cube() ? 6 : sampler.depth;
    return axis == 0 || cube() ? sampler.width : sampler.height;
  }

  std::int32_t offset(std::size_t axis) const {
    return Common || cube() || (axis == 2 && !volume()) ? 0 : (offset_[axis] ^ 8) - 8;
  }

  /// Whatever lies outside a fetch's texture, or a seamless face, is marked as on the border.
  arch::Wrap wrap(std::size_t axis) const {
    if (fetches()) return arch::Wrap::kClampToBorder;
    if (axis == 2 && !volume()) return arch::Wrap::kClampToEdge;
    if (seamless()) return arch::Wrap::kClampToBorder;
    const arch::Wrap wrap = std::array{sampler.wrap_s, sampler.wrap_t, sampler.wrap_r}[axis];
    return counts_texels() && repeats(wrap) ? arch::Wrap::kClampToEdge : wrap;
  }

  /// What becomes of the sampler's `min_filter` or `mag_filter`.
  arch::Filter filter(arch::Filter asked) const {
    if (is_integer(number())) return arch::Filter::kNearest;
    return asked == arch::Filter::kCubic && (cube() || volume()) ? arch::Filter::kLinear : asked;
  }

  arch::MipFilter mip_filter() const {
    if (sampler.last_level == 0) return arch::MipFilter::kNone;
    return is_integer(number()) ? std::min(sampler.mip_filter, arch::MipFilter::kNearest)
                                : sampler.mip_filter;
  }

  bool may_be_cubic() const {
    return !Common && (filter(sampler.min_filter) == arch::Filter::kCubic ||
                       filter(sampler.mag_filter) == arch::Filter::kCubic);
  }

  bool anisotropic() const {
    return sampler.max_anisotropy > 1 && filter(sampler.min_filter) == arch::Filter::kLinear &&
           !volume() && !fetches() && operation != arch::SampleOperation::kGiven;
  }

  bool needs_lod() const {
    return mip_filter() != arch::MipFilter::kNone || sampler.min_filter != sampler.mag_filter ||
           anisotropic();
  }

  const arch::Sampler& sampler;
  const arch::SampleOperation operation;

 private:
  arch::Number number_;
  decltype(arch::SampleQuad::offset) offset_;
};

}  // namespace rastrum::golden::texture
