#include "model/golden/texture/line_shape.hpp"

#include <algorithm>

#include "model/arch/surface.hpp"

namespace rastrum::golden::texture {

LineShape::LineShape(const arch::Config& config, arch::Format format, bool is_buffer)
    : layout(is_buffer ? arch::Layout::kLinear : config.texture.layout),
      in_order(is_buffer || layout == arch::Layout::kMorton),
      decoded(arch::is_compressed(format) &&
              config.texture_cache.lines == arch::LineContents::kDecoded),
      span_shift(std::countr_zero(config.texture_cache.line_bytes)) {
  const arch::TileShape tile(format);
  const bool is_linear = layout == arch::Layout::kLinear;
  element_shift = tile.element_shift;
  block_shift = tile.block_shift;
  width_shift = tile.width_shift + (is_linear ? tile.height_shift : 0);
  height_shift = is_linear ? 0 : tile.height_shift;
  if (decoded) span_shift -= (format == arch::Format::kBc6h ? 7 : 6) - element_shift;
  halved = span_shift < element_shift;
  const int count_shift = std::max(span_shift - element_shift, 0);
  const int rows_shift = std::clamp(count_shift - width_shift, 0, height_shift);
  column_shift = block_shift + count_shift - rows_shift;
  row_shift = halved ? 1 : block_shift + rows_shift;
}

}  // namespace rastrum::golden::texture
