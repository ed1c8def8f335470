#include "firmware/driver/clear.hpp"

#include "firmware/api/format.hpp"
#include "firmware/driver/fast_clear.hpp"
#include "firmware/shaders/shaders.hpp"

namespace rastrum::driver {
namespace {

void add_depth(const api::Clear& clear, bool stencil, const Surface& plane, Paint& paint) {
  paint.depth = plane;
  paint.depth_value = clear_depth(clear);
  paint.tests.depth_write = clear.depth;
  if (!stencil) return;
  paint.tests.stencil_front.value = clear.stencil_value;
  paint.tests.stencil_front.write_mask = 0xff;
  paint.tests.stencil_front.on_pass = arch::StencilOp::kReplace;
  paint.tests.stencil_back = paint.tests.stencil_front;
}

}  // namespace

void clear(const api::Clear& clear, const Targets& targets, Painter& painter, Batch& batch) {
  const Surface& depth = targets.depth.surface;
  const bool stencil = clear.stencil && api::info(targets.depth.format).stencil;
  const bool paints_depth =
      targets.depth && (clear.depth || stencil) && !fast_clear_depth(clear, targets.depth, batch);
  const std::int32_t depth_planes = paints_depth ? depth.slices : 0;
  std::int32_t depth_done = 0;
  for (std::size_t slot = 0; slot < targets.colors.size(); ++slot) {
    const View& color = targets.colors[slot];
    if (!color || (clear.color_targets >> slot & 1) == 0) continue;
    check_drawable(color.format);
    if (fast_clear_color(clear, color, batch)) continue;
    for (std::int32_t plane = 0; plane < color.surface.slices; ++plane) {
      Paint paint{.shader = shaders::kClear,
                  .area = color.surface.rect(),
                  .color = {color.surface.plane(plane), color.format},
                  .conditional = true};
      std::ranges::copy(clear.color_value, paint.constants.begin());
      if (depth_done < depth_planes && depth.rect() == paint.area)
        add_depth(clear, stencil, depth.plane(depth_done++), paint);
      painter.paint(paint);
    }
  }
  for (; depth_done < depth_planes; ++depth_done) {
    Paint paint{.shader = shaders::kClear, .area = depth.rect(), .conditional = true};
    add_depth(clear, stencil, depth.plane(depth_done), paint);
    painter.paint(paint);
  }
}

}  // namespace rastrum::driver
