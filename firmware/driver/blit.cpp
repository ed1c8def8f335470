#include "firmware/driver/blit.hpp"

#include <cmath>

#include "firmware/api/format.hpp"
#include "firmware/driver/refuse.hpp"
#include "firmware/driver/sampler_state.hpp"
#include "firmware/shaders/shaders.hpp"

namespace rastrum::driver {
namespace {

using api::wire::EnumNameFormat;

void clear_color(const api::Clear& clear, const View& target, Paint& paint) {
  check_drawable(target.format);
  const api::Vec4 color = hardware_format(target.format).stored_color(clear.color_value);
  const auto is_between = [&](int i) { return 0 < color[i] && color[i] < 1; };
  refuse_if(api::info(target.format).srgb && (is_between(0) || is_between(1) || is_between(2)),
            "encoding to sRGB");
  std::ranges::copy(color, paint.constants.begin());
  paint.color = target.surface;
  paint.area = target.surface.rect();
}

/// Keeps sums of coordinates exact in a float.
void check_reach(const api::Box& box) {
  constexpr std::int32_t kReach = 1 << 20;
  for (const std::int32_t value : {box.x, box.y, box.z, box.width, box.height, box.depth}) {
    if (value < -kReach || value > kReach) {
      throw InputError("a box has the coordinate {}; the limit is ±{}", value, kReach);
    }
  }
}

api::Rect spanned(const api::Box& box) {
  return {std::min(box.x, box.x + box.width), std::min(box.y, box.y + box.height),
          std::max(box.x, box.x + box.width), std::max(box.y, box.y + box.height)};
}

bool is_scaled(const api::Blit& blit) {
  return std::abs(blit.source_box.width) != std::abs(blit.destination_box.width) ||
         std::abs(blit.source_box.height) != std::abs(blit.destination_box.height);
}

/// Where a blit reads and writes, whatever its channels.
Paint blit_geometry(const api::Blit& blit, const View& source, const Surface& target) {
  const api::Box& from = blit.source_box;
  const api::Box& to = blit.destination_box;
  const double scale_x = static_cast<double>(from.width) / to.width;
  const double scale_y = static_cast<double>(from.height) / to.height;
  Paint paint{.shader = shaders::kBlitColor,
              .constants = {static_cast<float>(scale_x), static_cast<float>(scale_y),
                            static_cast<float>(from.x - to.x * scale_x),
                            static_cast<float>(from.y - to.y * scale_y)},
              .area = intersect(spanned(to), target.rect()),
              .source = source.surface,
              .number = hardware_format(source.format).number};
  if (blit.scissor) paint.area = intersect(paint.area, blit.scissor_rect);
  if (is_scaled(blit) || blit.filter == api::Filter::Cubic) paint.filter = filter_of(blit.filter);
  return paint;
}

/// A source of two slices is blended, with `depth` counted in slices.
void blit_color(const api::Blit& blit, const View& source, float depth, const View& target,
                Painter& painter) {
  const HardwareFormat format = hardware_format(target.format);
  Paint paint = blit_geometry(blit, source, target.surface);
  if (source.surface.slices > 1) {
    paint.shader = shaders::kBlitVolume;
    paint.constants[4] = depth;
    paint.filter = arch::Filter::kLinear;
  }
  paint.color_mask = format.stored_mask(blit.color_mask);
  if (paint.color_mask == 0) return;
  const bool from_srgb = api::info(source.format).srgb;
  const bool to_srgb = api::info(target.format).srgb;
  refuse_if(to_srgb && (!from_srgb || paint.filter != arch::Filter::kNearest || blit.alpha_blend),
            "encoding to sRGB");
  paint.decode_srgb = from_srgb && !to_srgb;
  refuse_if(paint.decode_srgb && source.format == api::Format::L8A8Srgb, "the format L8A8Srgb");
  if (hardware_format(source.format).is_integer()) {
    throw InputError("the integers of {} cannot be converted to {}", EnumNameFormat(source.format),
                     EnumNameFormat(target.format));
  }
  paint.color = target.surface;
  paint.swizzle = compose(hardware_format(source.format).load, format.store);
  if (blit.alpha_blend) {
    paint.rop.blend = true;
    paint.rop.blend_color =
        paint.rop.blend_alpha = {arch::BlendOp::kAdd, arch::BlendFactor::kSourceAlpha,
                                 arch::BlendFactor::kInverseSourceAlpha};
  }
  painter.paint(paint);
}

void blit_depth_stencil(const api::Blit& blit, const View& source, const View& target,
                        Painter& painter) {
  Paint paint = blit_geometry(blit, source, target.surface);
  const bool converts =
      source.surface.format != target.surface.format || paint.filter != arch::Filter::kNearest;
  if (blit.depth && converts) {
    Paint depth = paint;
    depth.shader = shaders::kBlitDepth;
    depth.depth = target.surface;
    depth.rop.depth_write = true;
    painter.paint(depth);
  }
  // Seen as a colour, the depth is red, green and blue, and the stencil is alpha.
  const bool stencil =
      blit.stencil && api::info(source.format).stencil && api::info(target.format).stencil;
  paint.color_mask = (blit.depth && !converts ? 0x7 : 0) | (stencil ? 0x8 : 0);
  if (paint.color_mask == 0) return;
  refuse_if(source.format == api::Format::Z32FloatS8X24, "blits of the stencil of Z32FloatS8X24");
  paint.filter = arch::Filter::kNearest;
  paint.color = target.surface;
  paint.source.format = paint.color.format = raw_format(target.surface.format);
  painter.paint(paint);
}

/// Whether a blit between two images of `format` only moves bytes.
bool is_plain_copy(const api::Blit& blit, api::Format format) {
  const api::Box& from = blit.source_box;
  const api::Box& to = blit.destination_box;
  const api::FormatInfo info = api::info(format);
  const bool all_channels =
      info.depth ? blit.depth && (blit.stencil || !info.stencil) : blit.color_mask == 0xf;
  return from.width == to.width && from.height == to.height && from.depth == to.depth &&
         from.width > 0 && from.height > 0 && from.depth > 0 && all_channels && !blit.scissor &&
         !blit.alpha_blend && blit.filter != api::Filter::Cubic;
}

/// The slices that a box spans, which must exist.
std::pair<std::int32_t, std::int32_t> spanned_slices(Resource& resource, std::uint32_t level,
                                                     const api::Box& box) {
  const std::int32_t first = std::min(box.z, box.z + box.depth);
  const std::int32_t end = first + std::abs(box.depth);
  resource.view(level, first);
  resource.view(level, end - 1);
  return {first, end};
}

}  // namespace

void clear(const api::Clear& clear, const Targets& targets, Painter& painter) {
  Paint paint{.shader = shaders::kClear};
  if (targets.color && (clear.color_targets & 1) != 0) clear_color(clear, targets.color, paint);
  const bool stencil = clear.stencil && api::info(targets.depth.format).stencil;
  if (targets.depth && (clear.depth || stencil)) {
    if (paint.area != targets.depth.surface.rect()) {
      painter.paint(paint);
      paint = {.shader = shaders::kClear, .area = targets.depth.surface.rect()};
    }
    check_drawable(targets.depth.format);
    paint.depth = targets.depth.surface;
    paint.depth_value = saturate(static_cast<float>(std::clamp(clear.depth_value, 0.0, 1.0)));
    paint.rop.depth_write = clear.depth;
    if (stencil) {
      paint.rop.stencil_front.value = clear.stencil_value;
      paint.rop.stencil_front.write_mask = 0xff;
      paint.rop.stencil_front.on_pass = arch::StencilOp::kReplace;
      paint.rop.stencil_back = paint.rop.stencil_front;
    }
  }
  painter.paint(paint);
}

void blit(const api::Blit& blit, Resources& resources, Painter& painter) {
  Resource& from = resources.texture(blit.source);
  Resource& to = resources.texture(blit.destination);
  check_reach(blit.source_box);
  check_reach(blit.destination_box);
  const api::Box& box = blit.source_box;
  const api::Box& at = blit.destination_box;
  if (is_empty(spanned(box)) || is_empty(spanned(at)) || box.depth == 0 || at.depth == 0) return;
  View source = from.whole(blit.source_level, blit.source_format);
  const View target = to.whole(blit.destination_level, blit.destination_format);
  if (!hardware_format(target.format).is_drawable() && source.format == target.format &&
      is_plain_copy(blit, target.format)) {
    return copy({{},
                 blit.source,
                 blit.source_level,
                 box,
                 blit.destination,
                 blit.destination_level,
                 at.x,
                 at.y,
                 at.z},
                resources, painter);
  }
  check_drawable(target.format);
  const bool is_depth = api::info(target.format).depth;
  if (is_depth && !api::info(source.format).depth) {
    throw InputError("{} has no depth to blit to {}", EnumNameFormat(source.format),
                     EnumNameFormat(target.format));
  }

  auto [first, end] = spanned_slices(from, blit.source_level, box);
  const auto [first_target, end_target] = spanned_slices(to, blit.destination_level, at);
  const bool blends_slices = from.description.target == api::Target::Texture3D && !is_depth &&
                             blit.filter != api::Filter::Nearest &&
                             std::abs(box.depth) != std::abs(at.depth);
  if (blends_slices) {
    first = std::max(first - 1, 0);
    end = std::min(end + 1, source.surface.slices);
  }
  source.surface = source.surface.part(first, end - first);
  std::optional<Storage> before;
  if (source.surface.storage == target.surface.storage) {
    before = painter.snapshot(source.surface);
    source.surface = source.surface.moved_to(*before);
  }
  for (std::int32_t z = first_target; z < end_target; ++z) {
    const double depth = box.z - first + (z + 0.5 - at.z) * box.depth / at.depth;
    const auto slice_at = [&](double offset) {
      return std::clamp<std::int32_t>(std::floor(depth + offset), 0, source.surface.slices - 1);
    };
    const double reach = blends_slices ? 0.5 : 0;
    const std::int32_t near = slice_at(-reach);
    const View slices{source.surface.part(near, slice_at(reach) - near + 1), source.format};
    const View image{target.surface.part(z), target.format};
    if (is_depth) {
      blit_depth_stencil(blit, slices, image, painter);
    } else {
      blit_color(blit, slices, static_cast<float>(depth - near), image, painter);
    }
  }
}

void copy(const api::Copy& copy, Resources& resources, Painter& painter) {
  Resource& from = resources.at(copy.source);
  Resource& to = resources.at(copy.destination);
  if (from.is_buffer() != to.is_buffer()) {
    throw InputError("of resources {} and {}, only one is a buffer", copy.source, copy.destination);
  }
  if (!api::same_blocks(from.description.format, to.description.format)) {
    throw InputError("the blocks of {} and {} differ in size",
                     EnumNameFormat(from.description.format),
                     EnumNameFormat(to.description.format));
  }
  const api::Box& box = copy.source_box;
  api::check_box(from.description, copy.source_level, box);
  api::check_box(to.description, copy.destination_level,
                 {copy.destination_x, copy.destination_y, copy.destination_z, box.width, box.height,
                  box.depth});
  if (box.width == 0 || box.height == 0 || box.depth == 0) return;
  if (from.is_buffer()) {
    const std::uint32_t begin = box.x;
    return painter.copy(from.levels[0], {begin, begin + box.width}, to.levels[0],
                        copy.destination_x);
  }
  for (std::int32_t i = 0; i < box.depth; ++i) {
    const std::int32_t z = copy.destination_z > box.z ? box.depth - 1 - i : i;
    painter.copy(from.view(copy.source_level, box.z + z).surface, spanned(box),
                 to.view(copy.destination_level, copy.destination_z + z).surface,
                 copy.destination_x, copy.destination_y);
  }
}

}  // namespace rastrum::driver
