#include "firmware/driver/targets.hpp"

#include <bit>
#include <limits>

#include "firmware/api/format.hpp"
#include "firmware/api/sample_positions.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {
namespace {

View bound_target(const auto& set, bool depth, Resources& resources) {
  if (set.resource == 0) return {};
  const View view =
      resources.texture(set.resource).layers(set.level, set.layer, set.layers, set.format);
  if (api::info(view.format).depth != depth || arch::is_compressed(view.surface.format)) {
    throw InputError("resource {} is {}, and cannot be a {} target", set.resource,
                     api::wire::EnumNameFormat(view.format), depth ? "depth" : "colour");
  }
  return view;
}

/// The least that `measure` gives for a target that is present, or `otherwise`.
std::int32_t least(const Targets& targets, std::int32_t otherwise, auto measure) {
  constexpr std::int32_t kNone = std::numeric_limits<std::int32_t>::max();
  std::int32_t value = targets.depth ? measure(targets.depth.surface) : kNone;
  for (const View& color : targets.colors) {
    if (color) value = std::min(value, measure(color.surface));
  }
  return value == kNone ? otherwise : value;
}

}  // namespace

api::Rect Targets::area() const {
  return {0, 0, least(*this, 0, [](const Surface& surface) { return surface.width; }),
          least(*this, 0, [](const Surface& surface) { return surface.height; })};
}

std::int32_t Targets::layers() const {
  return least(*this, 1, [](const Surface& surface) { return surface.slices / surface.samples; });
}

std::int32_t Targets::samples() const {
  return least(*this, 1, [](const Surface& surface) { return surface.samples; });
}

Targets bound_targets(const api::State& state, Resources& resources) {
  Targets targets{.depth = bound_target(state.depth_target, true, resources)};
  for (const api::SetColorTarget& set : state.color_targets) {
    const View& color = targets.colors[set.slot] = bound_target(set, false, resources);
    if (color && color.surface.storage == targets.depth.surface.storage) {
      throw InputError("resource {} is both the colour and the depth target", set.resource);
    }
  }
  const std::int32_t most =
      -least(targets, -1, [](const Surface& surface) { return -surface.samples; });
  if (most != targets.samples()) {
    throw InputError("one target has {} samples, and another {}", targets.samples(), most);
  }
  return targets;
}

Use target_use(const Surface& target, Client client, bool writes) {
  const std::uint32_t plane_bytes = target.slice_bytes();
  return {target.storage,
          target.range(),
          client,
          writes,
          {target.offset_bytes % plane_bytes, plane_bytes, arch::element_bytes(target.format)}};
}

arch::SamplePattern sample_pattern(std::int32_t samples, bool spread) {
  arch::SamplePattern pattern{};
  if (samples == 1) return pattern;
  pattern.count_log2 = std::countr_zero(static_cast<unsigned>(samples));
  const auto positions = api::sample_positions(spread ? samples : 1);
  for (std::int32_t i = 0; i < samples; ++i) {
    pattern.x[i] = positions[i].x;
    pattern.y[i] = positions[i].y;
  }
  return pattern;
}

}  // namespace rastrum::driver
