#include "firmware/driver/painter.hpp"

#include <cstring>

#include "firmware/driver/raster_state.hpp"
#include "firmware/shaders/shaders.hpp"

namespace rastrum::driver {
namespace {

/// One triangle over the whole viewport, so that no quad is shaded twice.
constexpr std::array<float, 6> kCorners = {-1, -1, 3, -1, -1, 3};

void set_source(const Paint& paint, arch::Sampler& sampler) {
  sampler.level_address[0] = paint.source.address();
  sampler.width = paint.source.width;
  sampler.height = paint.source.height;
  sampler.format = paint.source.format;
  sampler.unnormalized = true;
  sampler.wrap_s = sampler.wrap_t = arch::Wrap::kClampToEdge;
  sampler.min_filter = sampler.mag_filter = paint.filter;
  sampler.swizzle = paint.swizzle;
  sampler.srgb = paint.decode_srgb;
}

api::SetViewport viewport_over(const api::Rect& area) {
  const auto half = [](std::int32_t pixels) { return 0.5F * static_cast<float>(pixels); };
  return {.scale = {half(area.x1 - area.x0), half(area.y1 - area.y0), 0},
          .translate = {half(area.x1 + area.x0), half(area.y1 + area.y0), 0}};
}

/// The same tiles, in a format that the texture unit and the ROP pass on unchanged.
Surface raw(Surface surface) {
  if (arch::is_compressed(surface.format)) {
    const arch::TileShape shape(surface.format);
    surface.width = 4 * shape.tiles_per_row(surface.width);
    surface.height = 4 * shape.tile_rows(surface.height);
  }
  surface.format = raw_format(surface.format);
  return surface;
}

template <class... Numbers>
std::array<float, 8> floats(Numbers... numbers) {
  return {static_cast<float>(numbers)...};
}

}  // namespace

Painter::Painter(Heap& heap, Batch& batch)
    : heap_(heap), batch_(batch), corners_(heap, sizeof(kCorners)) {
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

  arch::Registers registers{.rop = paint.rop};
  link(*vertex_, fragment, false, registers);
  registers.fragment_shader.constants_address =
      batch_.place(std::span(paint.constants).first(fragment.constants), constants_);
  registers.index_fetch.count = 3;
  registers.vertex_fetch.attributes[0] = {.address = corners_.address(),
                                          .available_bytes = sizeof(kCorners),
                                          .stride_bytes = 2 * sizeof(float),
                                          .component_type = arch::ComponentType::kFloat32,
                                          .components = 2};
  registers.primitive_assembly.topology = arch::Topology::kTriangles;
  registers.clipper.shape = arch::Shape::kTriangle;
  set_window(viewport_over(paint.area), paint.area, registers);
  registers.rasterizer = {.depth_min = paint.depth_value, .depth_max = paint.depth_value};
  if (fragment.writes_depth) registers.rasterizer.depth_max = 1;

  std::vector<Use> uses;
  if (paint.source.storage != nullptr) {
    set_source(paint, registers.texture.samplers[0]);
    uses.push_back({paint.source.storage, paint.source.range()});
  }
  if (paint.color.storage != nullptr) {
    registers.rop.color = paint.color.target();
    registers.rop.color_mask = paint.color_mask;
  }
  if (paint.depth.storage != nullptr) registers.rop.depth = paint.depth.target();
  add_target_uses(registers.rop, paint.color, paint.depth, uses);
  batch_.draw(registers, uses);
}

Storage Painter::snapshot(const Surface& surface) {
  Storage storage(heap_, surface.size_bytes());
  copy(surface, surface.rect(), surface.moved_to(storage), 0, 0);
  return storage;
}

void Painter::copy(const Surface& source, const api::Rect& rect, const Surface& target,
                   std::int32_t x, std::int32_t y) {
  if (source.storage == target.storage) {
    Storage before = snapshot(source);
    return copy(source.moved_to(before), rect, target, x, y);
  }
  if (arch::is_compressed(source.format)) return copy_blocks(source, rect, target, x, y);
  paint({.shader = shaders::kBlitColor,
         .constants = floats(1, 1, rect.x0 - x, rect.y0 - y),
         .area = {x, y, x + rect.x1 - rect.x0, y + rect.y1 - rect.y0},
         .source = raw(source),
         .color = raw(target)});
}

void Painter::copy_blocks(const Surface& source, const api::Rect& rect, const Surface& target,
                          std::int32_t x, std::int32_t y) {
  const std::int32_t block_words = arch::element_bytes(source.format) / 4;
  const auto rows = [](std::int32_t texels) { return (texels + 3) / 4; };
  const auto words = [&](std::int32_t texels) { return rows(texels) * block_words; };
  const api::Rect to{words(x), rows(y), words(x + rect.x1 - rect.x0), rows(y + rect.y1 - rect.y0)};
  paint({.shader = shaders::kCopyBlocks,
         .constants = floats(to.x0, to.y0, to.x1 - 1, to.y1 - 1, words(rect.x0) - to.x0,
                             rows(rect.y0) - to.y0),
         .area = {to.x0 / 8 * 4, 2 * to.y0, (to.x1 + 7) / 8 * 4, 2 * to.y1},
         .source = raw(source),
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
           .color = to});
  }
}

}  // namespace rastrum::driver
