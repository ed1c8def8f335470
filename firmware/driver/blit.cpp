#include "firmware/driver/blit.hpp"

#include <cmath>

#include "firmware/api/format.hpp"
#include "firmware/driver/refuse.hpp"
#include "firmware/driver/sampler_state.hpp"
#include "firmware/shaders/shaders.hpp"

namespace rastrum::driver {
namespace {

using api::wire::EnumNameFormat;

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
              .number = hardware_format(source.format).number,
              .conditional = blit.conditional};
  if (blit.scissor) paint.area = intersect(paint.area, blit.scissor_rect);
  if (is_scaled(blit) || blit.filter == api::Filter::Cubic) paint.filter = filter_of(blit.filter);
  return paint;
}

/// A source of several samples is averaged. One of two slices is blended, with `depth` counted in
/// slices.
void blit_color(const api::Blit& blit, const View& source, float depth, const View& target,
                Painter& painter) {
  const HardwareFormat format = hardware_format(source.format);
  if (format.is_integer() != hardware_format(target.format).is_integer()) {
    throw InputError("the integers of {} cannot be converted to {}",
                     EnumNameFormat(format.is_integer() ? source.format : target.format),
                     EnumNameFormat(format.is_integer() ? target.format : source.format));
  }
  Paint paint = blit_geometry(blit, source, target.surface);
  if (source.surface.samples > 1) {
    paint.shader = shaders::kResolve;
    paint.constants[4] = static_cast<float>(source.surface.samples);
    paint.constants[5] = 1 / paint.constants[4];
  } else if (source.surface.slices > 1) {
    paint.shader = shaders::kBlitVolume;
    paint.constants[4] = depth;
    paint.filter = arch::Filter::kLinear;
  }
  paint.decode_srgb = api::info(source.format).srgb;
  refuse_if(source.format == api::Format::L8A8Srgb, "the format L8A8Srgb");
  paint.swizzle = format.load;
  paint.color = target;
  paint.color_mask = blit.color_mask;
  paint.alpha_blend = blit.alpha_blend;
  if (paint.color_mask != 0) painter.paint(paint);
}

/// Where a depth format keeps its stencil, when its bytes are seen as integers.
struct StencilPlace {
  explicit StencilPlace(const View& depth)
      : view(raw(depth.surface)),
        channel(view.format == api::Format::Rgba8 ? arch::Swizzle::kAlpha : arch::Swizzle::kGreen) {
    if (view.format == api::Format::Rgba8) view.format = api::Format::Rgba8Uint;
  }
  std::uint8_t mask() const { return 1U << static_cast<unsigned>(channel); }

  View view;
  arch::Swizzle channel;
};

void blit_depth_stencil(const api::Blit& blit, const View& source, const View& target,
                        Painter& painter) {
  Paint paint = blit_geometry(blit, source, target.surface);
  const bool same_layout = source.surface.format == target.surface.format;
  const bool converts = !same_layout || paint.filter != arch::Filter::kNearest;
  if (blit.depth && converts) {
    Paint depth = paint;
    depth.shader = shaders::kBlitDepth;
    depth.depth = target.surface;
    depth.tests.depth_write = true;
    painter.paint(depth);
  }
  const StencilPlace from(source);
  const StencilPlace to(target);
  const bool stencil =
      blit.stencil && api::info(source.format).stencil && api::info(target.format).stencil;
  const bool shares_element =
      target.surface.format == arch::Format::kZ24s8 || api::info(target.format).stencil;
  const std::uint8_t depth_mask = shares_element ? 0xf & ~to.mask() : 0xf;
  paint.color_mask = (blit.depth && !converts ? depth_mask : 0) | (stencil ? to.mask() : 0);
  if (paint.color_mask == 0) return;
  paint.filter = arch::Filter::kNearest;
  paint.source = from.view.surface;
  paint.number = hardware_format(from.view.format).number;
  if (!same_layout) paint.swizzle.fill(from.channel);
  paint.color = to.view;
  painter.paint(paint);
}

/// From one layer to another, with all their samples.
void blit_layer(const api::Blit& blit, const View& source, float depth, const View& target,
                Painter& painter) {
  const bool is_depth = api::info(target.format).depth;
  const bool resolves =
      target.surface.samples == 1 && !is_depth && !hardware_format(source.format).is_integer();
  for (std::int32_t sample = 0; sample < target.surface.samples; ++sample) {
    View from = source;
    if (source.surface.samples > 1 && !resolves) {
      from.surface = source.surface.plane(sample * source.surface.samples / target.surface.samples);
    }
    const View to{target.surface.plane(sample), target.format};
    if (is_depth) {
      blit_depth_stencil(blit, from, to, painter);
    } else {
      blit_color(blit, from, depth, to, painter);
    }
  }
}

bool lies_in(const api::Box& box, const Surface& surface) {
  return intersect(spanned(box), surface.rect()) == spanned(box);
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
  for (const std::int32_t layer : {first, end - 1})
    resource.layers(level, layer, 1, api::Format::Default);
  return {first, end};
}

}  // namespace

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
  // Only normalised channels are sure to keep their bits on the way through a float.
  const HardwareFormat format = hardware_format(target.format);
  const bool keeps_bits =
      !format.is_drawable() || (format.number != arch::Number::kUnorm && !blit.conditional &&
                                lies_in(box, source.surface) && lies_in(at, target.surface));
  const std::int32_t samples = source.surface.samples;
  if (keeps_bits && source.format == target.format && samples == 1 && target.surface.samples == 1 &&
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
  const std::int32_t last_layer = end - first - 1;
  source.surface = source.surface.part(first * samples, (end - first) * samples);
  std::optional<Storage> before;
  if (source.surface.storage == target.surface.storage) {
    before = painter.snapshot(source.surface);
    source.surface = source.surface.moved_to(*before);
  }
  for (std::int32_t z = first_target; z < end_target; ++z) {
    const double depth = box.z - first + (z + 0.5 - at.z) * box.depth / at.depth;
    const auto slice_at = [&](double offset) {
      return std::clamp<std::int32_t>(std::floor(depth + offset), 0, last_layer);
    };
    const double reach = blends_slices ? 0.5 : 0;
    const std::int32_t near = slice_at(-reach);
    const View slices{source.surface.part(near * samples, (slice_at(reach) - near + 1) * samples),
                      source.format};
    const View image{target.surface.part(z * target.surface.samples, target.surface.samples),
                     target.format};
    blit_layer(blit, slices, static_cast<float>(depth - near), image, painter);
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
