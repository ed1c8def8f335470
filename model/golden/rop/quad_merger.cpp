#include "model/golden/rop/quad_merger.hpp"

namespace rastrum::golden {
namespace {

HWY_INLINE Float4 component_of(const arch::QuadBeat& beat, std::size_t component) {
  return as_floats(hn::LoadU(Uint4Tag{}, beat.value[component].data()));
}

HWY_INLINE unsigned written_pixels(const QuadUpdate& update) {
  return pixels_of(hn::Ne(update.bits, each_pixel(0)));
}

void log_write(Fifo<arch::PixelQuad>& log, const arch::FragmentQuad& quad, QuadUpdate update) {
  arch::PixelQuad entry{.primitive_id = quad.primitive_id, .x = quad.x, .y = quad.y};
  hn::StoreU(update.value, Uint4Tag{}, entry.value.data());
  entry.written = written_pixels(update);
  if (entry.written != 0) log.push(entry);
}

}  // namespace

QuadMerger::QuadMerger(const arch::RopState& state, arch::Memory& memory, Logs logs)
    : blender_(state),
      memory_(memory),
      logs_(logs),
      beats_(std::max<std::size_t>(state.output_count, 1)),
      depth_target_(state.depth),
      color_target_(state.color),
      depth_tests_{DepthTest(state, state.stencil_back), DepthTest(state, state.stencil_front)},
      alpha_reference_(fp::saturate(state.alpha_reference)),
      alpha_compare_(state.alpha_compare),
      shader_depth_(state.shader_depth) {}

HWY_FLATTEN QuadMerger::Outcome QuadMerger::merge(const arch::FragmentQuad& quad,
                                                  const arch::QuadBeat& first_beat,
                                                  const arch::QuadBeat& last_beat) const {
  unsigned pixels = quad.coverage & first_beat.lanes;
  if (alpha_compare_ != arch::Compare::kAlways) {
    // Floats in [0, 1] sort as their bits do.
    pixels &= passing_pixels(alpha_compare_, as_uints(fp::saturate(component_of(first_beat, 3))),
                             each_pixel(std::bit_cast<std::uint32_t>(alpha_reference_)));
  }
  Outcome outcome{.tested = static_cast<std::uint8_t>(pixels)};

  const DepthTest& test = depth_test(quad.front);
  if (pixels != 0 && !test.is_off()) {
    const Float4 depths =
        shader_depth_ ? component_of(last_beat, 0) : hn::LoadU(Float4Tag{}, quad.depth.data());
    const auto apply = [&](Uint4 stored) { return test.apply(depths, stored, pixels); };
    const QuadUpdate update = depth_target_.modify(memory_, depth_target_.address_of(quad), apply);
    outcome.wrote_depth = written_pixels(update) != 0;
    if (logs_.depth != nullptr) log_write(*logs_.depth, quad, update);
  }
  outcome.passed = pixels;

  if (pixels != 0 && blender_.writes()) {
    const QuadUpdate update = color_target_.modify(
        memory_, color_target_.address_of(quad),
        [&](Uint4 stored) { return blender_.apply(first_beat, stored, pixels); });
    if (logs_.color != nullptr) log_write(*logs_.color, quad, update);
  }
  return outcome;
}

}  // namespace rastrum::golden
