#include "firmware/driver/sampler_state.hpp"

#include <cmath>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/driver/refuse.hpp"

namespace rastrum::driver {
namespace {

using arch::TextureTarget;
using compiler::SamplerTarget;

constexpr std::uint32_t kMaxAnisotropy = 16;

TextureTarget target_of(api::Target target) {
  switch (target) {
    case api::Target::Buffer: return TextureTarget::kBuffer;
    case api::Target::Texture3D: return TextureTarget::kVolume;
    case api::Target::Cube: return TextureTarget::kCube;
    case api::Target::Texture1DArray:
    case api::Target::Texture2DArray: return TextureTarget::kArray;
    default: return TextureTarget::kFlat;
  }
}

TextureTarget target_of(SamplerTarget target) {
  switch (target) {
    case SamplerTarget::kBuffer: return TextureTarget::kBuffer;
    case SamplerTarget::k3D: return TextureTarget::kVolume;
    case SamplerTarget::kCube: return TextureTarget::kCube;
    case SamplerTarget::kMultisample:
    case SamplerTarget::kMultisampleArray:
    case SamplerTarget::k1DArray:
    case SamplerTarget::k2DArray: return TextureTarget::kArray;
    default: return TextureTarget::kFlat;
  }
}

arch::Wrap wrap_of(api::Wrap wrap) {
  switch (wrap) {
    case api::Wrap::Repeat: return arch::Wrap::kRepeat;
    case api::Wrap::Clamp: return arch::Wrap::kClamp;
    case api::Wrap::ClampToEdge: return arch::Wrap::kClampToEdge;
    case api::Wrap::ClampToBorder: return arch::Wrap::kClampToBorder;
    case api::Wrap::MirrorRepeat: return arch::Wrap::kMirroredRepeat;
    case api::Wrap::MirrorClamp: return arch::Wrap::kMirrorClamp;
    case api::Wrap::MirrorClampToEdge: return arch::Wrap::kMirrorClampToEdge;
    case api::Wrap::MirrorClampToBorder: return arch::Wrap::kMirrorClampToBorder;
  }
  throw InputError("unknown wrap mode {}", static_cast<int>(wrap));
}

arch::MipFilter mip_filter_of(api::MipFilter filter) {
  if (filter == api::MipFilter::BaseLevel) return arch::MipFilter::kNone;
  return filter == api::MipFilter::Linear ? arch::MipFilter::kLinear : arch::MipFilter::kNearest;
}

std::int16_t fixed_lod(float lod) {
  if (std::isnan(lod)) throw InputError("a level of detail is NaN");
  constexpr float kLimit = 64;
  return static_cast<std::int16_t>(
      std::rint(std::clamp(lod, -kLimit, kLimit) * (1 << arch::kLodFractionBits)));
}

void set_format(const api::SetTexture& set, api::Format view, arch::Sampler& sampler) {
  // The hardware would decode the alpha too, which it holds as green.
  refuse_if(view == api::Format::L8A8Srgb, "the format L8A8Srgb");
  const HardwareFormat format = hardware_format(view);
  // The two enums list the same things in the same order.
  const auto swizzle = [](api::Swizzle from) { return static_cast<arch::Swizzle>(from); };
  sampler.format = format.format;
  sampler.number = format.number;
  sampler.srgb = api::info(view).srgb;
  sampler.swizzle = compose(format.load, {swizzle(set.swizzle_r), swizzle(set.swizzle_g),
                                          swizzle(set.swizzle_b), swizzle(set.swizzle_a)});
  sampler.border = format.stored(set.border_color);
}

void set_buffer(const api::SetTexture& set, std::uint32_t buffer_bytes, arch::Sampler& sampler) {
  const api::FormatInfo info = api::info(set.format);
  if (set.format == api::Format::Default || info.block_side != 1) {
    throw InputError("the texels of a buffer need a format that is not compressed");
  }
  if (set.offset_bytes % info.block_bytes != 0) {
    throw InputError("the offset {} is not a multiple of {}", set.offset_bytes, info.block_bytes);
  }
  set_format(set, set.format, sampler);
  const std::uint32_t rest = buffer_bytes - std::min(set.offset_bytes, buffer_bytes);
  sampler.elements = std::min(set.size_bytes, rest) / info.block_bytes;
}

void set_filtering(const api::SetTexture& set, SamplerTarget target, arch::Sampler& sampler) {
  const bool is_1d = target == SamplerTarget::k1D || target == SamplerTarget::k1DArray;
  sampler.unnormalized = target == SamplerTarget::kRectangle;
  sampler.seamless = target == SamplerTarget::kCube && set.seamless_cube;
  sampler.wrap_s = wrap_of(set.wrap_s);
  sampler.wrap_t = is_1d ? arch::Wrap::kClampToEdge : wrap_of(set.wrap_t);
  sampler.wrap_r = wrap_of(set.wrap_r);
  sampler.min_filter = filter_of(set.min_filter);
  sampler.mag_filter = filter_of(set.mag_filter);
  if (!sampler.unnormalized) sampler.mip_filter = mip_filter_of(set.mip_filter);
  sampler.max_anisotropy = std::min(set.max_anisotropy, kMaxAnisotropy);
  sampler.lod_bias = fixed_lod(set.lod_bias);
  sampler.min_lod = fixed_lod(set.min_lod);
  sampler.max_lod = fixed_lod(set.max_lod);
}

}  // namespace

arch::Filter filter_of(api::Filter filter) {
  if (filter == api::Filter::Cubic) return arch::Filter::kCubic;
  return filter == api::Filter::Linear ? arch::Filter::kLinear : arch::Filter::kNearest;
}

bool set_sampler(const api::SetTexture& set, const compiler::SamplerUse& use, Resource& texture,
                 arch::Sampler& sampler) {
  const api::CreateResource& description = texture.description;
  // The planes of the samples are fetched as the layers of an array.
  const bool by_planes =
      use.target == SamplerTarget::kMultisample || use.target == SamplerTarget::kMultisampleArray;
  TextureTarget target = target_of(description.target);
  if (by_planes && target == TextureTarget::kFlat) target = TextureTarget::kArray;
  if (target != target_of(use.target) || (description.samples > 1 && !by_planes)) return false;
  if (target == TextureTarget::kBuffer) {
    sampler.target = target;
    set_buffer(set, description.width, sampler);
    return true;
  }
  const bool is_array = target == TextureTarget::kArray;
  const std::uint32_t last_level = std::min(set.last_level, description.levels - 1);
  const std::uint32_t last_layer = std::min(set.last_layer, description.layers - 1);
  if (set.first_level > last_level || (is_array && set.first_layer > last_layer)) return false;

  const View base = texture.whole(set.first_level, set.format);
  sampler.target = target;
  sampler.width = base.surface.width;
  sampler.height = base.surface.height;
  sampler.depth = target == TextureTarget::kVolume ? base.surface.slices : 1;
  if (is_array) sampler.depth = (last_layer - set.first_layer + 1) * description.samples;
  set_format(set, base.format, sampler);
  set_filtering(set, use.target, sampler);
  if (sampler.mip_filter != arch::MipFilter::kNone || use.names_levels) {
    sampler.last_level = last_level - set.first_level;
  }
  sampler.compares = use.shadow && set.compare_enable && api::info(base.format).depth;
  // These two enums are in the same order too.
  if (sampler.compares) sampler.compare = static_cast<arch::Compare>(set.compare);
  return true;
}

}  // namespace rastrum::driver
