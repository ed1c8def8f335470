#include "firmware/driver/painter.hpp"

#include <cstring>

#include "firmware/driver/raster_state.hpp"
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

api::SetViewport viewport_over(const api::Rect& area) {
  const auto half = [](std::int32_t pixels) { return 0.5F * static_cast<float>(pixels); };
  return {.scale = {half(area.x1 - area.x0), half(area.y1 - area.y0), 0},
          .translate = {half(area.x1 + area.x0), half(area.y1 + area.y0), 0}};
}

/// The same tiles, in a format that the texture unit and the ROP pass on unchanged.
Surface raw(Surface surface) {
  if (arch::element_bytes(surface.format) > 4) {
    const arch::TileShape shape(surface.format);
    surface.width = 4 * shape.tiles_per_row(surface.width);
    surface.height = 4 * shape.tile_rows(surface.height);
  }
  surface.format = raw_format(surface.format);
  return surface;
}

/// Some of the tiles of a raw() surface of wide elements, which may itself be too large to draw to.
/// `words` counts as kCopyWords does, and is moved to the origin of the result.
Surface window(Surface surface, api::Rect& words) {
  const std::int32_t row_tiles = surface.width / 4;
  const std::int32_t tile_row = words.y0 / 2;
  std::int32_t tile_column = 0;
  surface.height = 4 * ((words.y1 + 1) / 2 - tile_row);
  if (surface.height == 4) {
    tile_column = words.x0 / 8;
    surface.width = 4 * ((words.x1 + 7) / 8 - tile_column);
  }
  surface.offset_bytes += (tile_row * row_tiles + tile_column) * arch::kLineBytes;
  words = {words.x0 - 8 * tile_column, words.y0 - 2 * tile_row, words.x1 - 8 * tile_column,
           words.y1 - 2 * tile_row};
  return surface;
}

template <class... Numbers>
std::array<float, 8> floats(Numbers... numbers) {
  return {static_cast<float>(numbers)...};
}

}  // namespace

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

  arch::Registers registers{.rop = paint.rop};
  std::vector<Use> uses;
  std::optional<Storage> laid_out;
  if (paint.source.storage != nullptr) {
    if (layout_ != arch::Layout::kTiled) laid_out = lay_out(paint.source, layout_, heap_, batch_);
    uses.push_back(laid_out ? fetch_all(*laid_out)
                            : Use{paint.source.storage, paint.source.range()});
    set_source(paint, uses.back(), registers.texture.samplers[0]);
  }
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

  if (paint.color.storage != nullptr) {
    registers.rop.color = paint.color.target();
    registers.rop.color_mask = paint.color_mask;
  }
  if (paint.depth.storage != nullptr) registers.rop.depth = paint.depth.target();
  add_target_uses(registers.rop, paint.color, paint.depth, uses);
  batch_.draw(registers, uses, {.fragment = {paint.source.resource}});
}

Storage Painter::snapshot(const Surface& surface) {
  Storage storage(heap_, surface.size_bytes());
  for (std::int32_t slice = 0; slice < surface.slices; ++slice) {
    copy(surface.part(slice), surface.rect(), surface.moved_to(storage).part(slice), 0, 0);
  }
  return storage;
}

void Painter::copy(const Surface& source, const api::Rect& rect, const Surface& target,
                   std::int32_t x, std::int32_t y) {
  if (source.storage == target.storage) {
    Storage before = snapshot(source);
    return copy(source.moved_to(before), rect, target, x, y);
  }
  if (arch::element_bytes(source.format) > 4) return copy_wide(source, rect, target, x, y);
  paint({.shader = shaders::kBlitColor,
         .constants = floats(1, 1, rect.x0 - x, rect.y0 - y),
         .area = {x, y, x + rect.x1 - rect.x0, y + rect.y1 - rect.y0},
         .source = raw(source),
         .color = raw(target)});
}

void Painter::copy_wide(const Surface& source, const api::Rect& rect, const Surface& target,
                        std::int32_t x, std::int32_t y) {
  const unsigned block_shift = arch::TileShape(source.format).block_shift;
  const std::int32_t element_words = arch::element_bytes(source.format) / 4;
  const auto rows = [&](std::int32_t texels) {
    return (texels + (1 << block_shift) - 1) >> block_shift;
  };
  const auto words = [&](std::int32_t texels) { return rows(texels) * element_words; };
  const std::int32_t width = words(rect.x1 - rect.x0);
  const std::int32_t height = rows(rect.y1 - rect.y0);
  // Each piece must be within the largest surface. One that is too wide is taken row by row.
  constexpr std::int32_t kSide = arch::kMaxSurfaceSize;
  const bool by_rows = std::max(raw(source).width, raw(target).width) > kSide;
  const std::int32_t piece_width = by_rows ? kSide : width;
  const std::int32_t piece_height = by_rows ? 1 : kSide / 4;
  for (std::int32_t v = 0; v < height; v += piece_height) {
    for (std::int32_t u = 0; u < width; u += piece_width) {
      const auto piece = [&](std::int32_t left, std::int32_t top) -> api::Rect {
        return {words(left) + u, rows(top) + v, words(left) + std::min(u + piece_width, width),
                rows(top) + std::min(v + piece_height, height)};
      };
      api::Rect from = piece(rect.x0, rect.y0);
      api::Rect to = piece(x, y);
      const Surface from_tiles = window(raw(source), from);
      const Surface to_tiles = window(raw(target), to);
      paint({.shader = shaders::kCopyWords,
             .constants =
                 floats(to.x0, to.y0, to.x1 - 1, to.y1 - 1, from.x0 - to.x0, from.y0 - to.y0),
             .area = {to.x0 / 8 * 4, 2 * to.y0, (to.x1 + 7) / 8 * 4, 2 * to.y1},
             .source = from_tiles,
             .color = to_tiles});
    }
  }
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
