#include "firmware/driver/sampler_state.hpp"

#include <cmath>

#include "firmware/api/format.hpp"
#include "firmware/driver/formats.hpp"
#include "firmware/driver/refuse.hpp"

namespace rastrum::driver {
namespace {

using compiler::SamplerTarget;

arch::Wrap wrap_of(api::Wrap wrap) {
  switch (wrap) {
    case api::Wrap::Repeat: return arch::Wrap::kRepeat;
    case api::Wrap::Clamp: return arch::Wrap::kClamp;
    case api::Wrap::ClampToEdge: return arch::Wrap::kClampToEdge;
    case api::Wrap::ClampToBorder: return arch::Wrap::kClampToBorder;
    case api::Wrap::MirrorRepeat: return arch::Wrap::kMirroredRepeat;
    default:
      throw InputError("the hardware does not support the wrap mode {}",
                       api::wire::EnumNameWrap(wrap));
  }
}

arch::Filter filter_of(api::Filter filter) {
  return filter == api::Filter::Linear ? arch::Filter::kLinear : arch::Filter::kNearest;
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

void check_supported(const api::SetTexture& set, const api::CreateResource& texture,
                     api::Format format) {
  const bool filters =
      set.min_filter == api::Filter::Linear || set.mag_filter == api::Filter::Linear;
  const bool is_cube = texture.target == api::Target::Cube;
  refuse_if(texture.target == api::Target::Texture3D, "3D textures");
  refuse_if(!is_cube && texture.layers > 1, "texture arrays");
  refuse_if(set.compare_enable && api::info(format).depth, "shadow comparison");
  refuse_if(is_cube && set.seamless_cube && filters, "seamless cube filtering");
  // The hardware would decode the alpha too, which it holds as green.
  refuse_if(format == api::Format::L8A8Srgb, "the format L8A8Srgb");
  refuse_if(set.max_anisotropy > 1, "anisotropic filtering");
}

}  // namespace

std::span<Storage> set_sampler(const api::SetTexture& set, SamplerTarget target, Resource& texture,
                               arch::Sampler& sampler) {
  const std::uint32_t last_level = std::min(set.last_level, texture.description.levels - 1);
  const bool is_cube = texture.description.target == api::Target::Cube;
  if (set.first_level > last_level || is_cube != (target == SamplerTarget::kCube)) return {};
  const View base = texture.view(set.first_level, 0, set.format);
  check_supported(set, texture.description, base.format);

  const HardwareFormat format = hardware_format(base.format);
  // The two enums list the same things in the same order.
  const auto swizzle = [](api::Swizzle from) { return static_cast<arch::Swizzle>(from); };
  sampler.format = format.format;
  sampler.number = format.number;
  sampler.swizzle = compose(format.load, {swizzle(set.swizzle_r), swizzle(set.swizzle_g),
                                          swizzle(set.swizzle_b), swizzle(set.swizzle_a)});
  sampler.border = format.stored_color(set.border_color);
  sampler.width = base.surface.width;
  sampler.height = base.surface.height;
  sampler.target = is_cube ? arch::TextureTarget::kCube : arch::TextureTarget::kFlat;
  sampler.srgb = api::info(base.format).srgb;
  sampler.unnormalized = target == SamplerTarget::kRectangle;
  sampler.wrap_s = wrap_of(set.wrap_s);
  sampler.wrap_t = target == SamplerTarget::k1D ? arch::Wrap::kClampToEdge : wrap_of(set.wrap_t);
  sampler.min_filter = filter_of(set.min_filter);
  sampler.mag_filter = filter_of(set.mag_filter);
  sampler.lod_bias = fixed_lod(set.lod_bias);
  sampler.min_lod = fixed_lod(set.min_lod);
  sampler.max_lod = fixed_lod(set.max_lod);
  if (!sampler.unnormalized) sampler.mip_filter = mip_filter_of(set.mip_filter);
  if (sampler.mip_filter != arch::MipFilter::kNone) {
    sampler.last_level = last_level - set.first_level;
  }
  return std::span(texture.levels).subspan(set.first_level, sampler.last_level + 1);
}

}  // namespace rastrum::driver
