#include "firmware/driver/painter.hpp"

#include <cstring>

#include "firmware/driver/raster_state.hpp"
#include "firmware/driver/rop_state.hpp"
#include "firmware/driver/vertex_state.hpp"
#include "firmware/shaders/shaders.hpp"

namespace rastrum::driver {
namespace {

/// One triangle over the whole viewport, so that no quad is shaded twice.
constexpr std::array<float, 6> kCorners = {-1, -1, 3, -1, -1, 3};

void set_source(const Paint& paint, const Use& use, arch::Sampler& sampler) {
  sampler.level_address[0] = use.storage->address() + use.range.begin;
  sampler.width = paint.source.width;
  sampler.height = paint.source.height;
  if (paint.source.slices > 1) {
    sampler.target = arch::TextureTarget::kVolume;
    sampler.depth = paint.source.slices;
  }
  sampler.format = paint.source.format;
  sampler.number = paint.number;
  sampler.unnormalized = true;
  sampler.wrap_s = sampler.wrap_t = sampler.wrap_r = arch::Wrap::kClampToEdge;
  sampler.min_filter = sampler.mag_filter = paint.filter;
  sampler.swizzle = paint.swizzle;
  sampler.srgb = paint.decode_srgb;
}

template <class... Numbers>
std::array<float, 8> floats(Numbers... numbers) {
  return {static_cast<float>(numbers)...};
}

}  // namespace

View raw(Surface surface) {
  using enum api::Format;
  const arch::TileShape shape(surface.format);
  const api::Format format =
      std::array{R8, Rg8, Rgba8, Rg32Uint, Rgba32Uint}.at(shape.element_shift);
  surface.width = arch::side_elements(surface.format, surface.width);
  surface.height = arch::side_elements(surface.format, surface.height);
  surface.format = hardware_format(format).format;
  return {surface, format};
}

Painter::Painter(Heap& heap, Batch& batch, arch::Layout layout)
    : heap_(heap), batch_(batch), layout_(layout), corners_(heap, sizeof(kCorners)) {
  heap.memory().store(corners_.address(), kCorners);
}

FragmentProgram& Painter::program(std::string_view shader) {
  const auto known = fragments_.find(shader);
  if (known != fragments_.end()) return known->second;
  return fragments_.emplace(shader, load(heap_, compiler::compile_fragment(shader))).first->second;
}

void Painter::paint(const Paint& paint) {
  if (is_empty(paint.area)) return;
  if (!vertex_) vertex_ = load(heap_, compiler::compile_vertex(shaders::kPassPosition));
  const FragmentProgram& fragment = program(paint.shader);

  arch::Registers registers{};
  std::vector<Use> uses;
  std::optional<Storage> laid_out;
  if (paint.source.storage != nullptr) {
    if (layout_ != arch::Layout::kTiled) laid_out = lay_out(paint.source, layout_, heap_, batch_);
    uses.push_back(laid_out ? fetch_all(*laid_out)
                            : Use{paint.source.storage, paint.source.range()});
    set_source(paint, uses.back(), registers.texture.samplers[0]);
  }
  registers.vertex_shader = shader_state(*vertex_);
  registers.fragment_shader = shader_state(fragment);
  registers.fragment_shader.constants_address =
      batch_.place(std::span(paint.constants).first(fragment.constants), constants_);
  set_corner_fetch(corners_.address(), registers);
  set_plain_triangles(registers);
  set_paint_raster(paint.area, paint.depth_value, fragment, registers);
  set_paint_rop(paint.color, paint.color_mask, paint.alpha_blend, fragment, registers, uses);
  registers.depth_stencil = paint.tests;
  if (paint.depth.storage != nullptr) {
    registers.depth_stencil.target = paint.depth.target();
    registers.depth_stencil.late = registers.rop.late_tests = fragment.writes_depth;
    uses.push_back(target_use(paint.depth, Client::kDepth, true));
  }
  batch_.draw(registers, uses, {.fragment = {paint.source.resource}},
              paint.conditional ? DrawKind::kConditionalPaint : DrawKind::kPaint);
}

Storage Painter::snapshot(const Surface& surface) {
  Storage storage(heap_, surface.size_bytes());
  for (std::int32_t slice = 0; slice < surface.slices; ++slice) {
    copy(surface.plane(slice), surface.rect(), surface.moved_to(storage).plane(slice), 0, 0);
  }
  return storage;
}

void Painter::copy(const Surface& source, const api::Rect& rect, const Surface& target,
                   std::int32_t x, std::int32_t y) {
  if (source.storage == target.storage) {
    Storage before = snapshot(source);
    return copy(source.moved_to(before), rect, target, x, y);
  }
  const auto elements = [&](std::int32_t texels) -> std::int32_t {
    return arch::is_compressed(source.format) ? (texels + 3) / 4 : texels;
  };
  const View from = raw(source);
  paint(
      {.shader = shaders::kBlitColor,
       .constants = floats(1, 1, elements(rect.x0) - elements(x), elements(rect.y0) - elements(y)),
       .area = {elements(x), elements(y), elements(x + rect.x1 - rect.x0),
                elements(y + rect.y1 - rect.y0)},
       .source = from.surface,
       .number = hardware_format(from.format).number,
       .color = raw(target)});
}

void Painter::copy(Storage& source, ByteRange range, Storage& target, std::uint32_t offset_bytes) {
  if (&source == &target) {
    Storage before(heap_, range.size());
    copy(source, range, before, 0);
    return copy(before, {0, range.size()}, target, offset_bytes);
  }
  const bool in_words = (range.begin | range.end | offset_bytes) % 4 == 0;
  const arch::Format format = in_words ? arch::Format::kR8g8b8a8 : arch::Format::kR8;
  const arch::TileShape shape(format);
  const std::int32_t width = 1 << shape.width_shift;
  const auto first_element = [&](std::uint32_t offset) -> std::int32_t {
    return offset % arch::kLineBytes >> shape.element_shift;
  };
  // A column of tiles this long is still within the largest surface.
  constexpr std::uint32_t kPieceBytes = 4 * arch::kMaxSurfaceSize;
  for (std::uint32_t done = 0; done < range.size(); done += kPieceBytes) {
    const std::int32_t count = std::min(kPieceBytes, range.size() - done) >> shape.element_shift;
    const auto column = [&](Storage& storage, std::uint32_t offset) {
      return Surface{&storage, offset - offset % arch::kLineBytes, width,
                     (first_element(offset) + count + width - 1) / width, format};
    };
    const std::int32_t first = first_element(offset_bytes + done);
    const Surface to = column(target, offset_bytes + done);
    paint({.shader = shaders::kCopyElements,
           .constants = floats(first, first + count - 1, first_element(range.begin + done) - first,
                               0, width, 1.0 / width),
           .area = to.rect(),
           .source = column(source, range.begin + done),
           .color = raw(to)});
  }
}

}  // namespace rastrum::driver
