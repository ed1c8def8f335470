#include "model/golden/raster/interpolator.hpp"

namespace rastrum::golden {

void Interpolator::run() {
  while (!ports_.state.empty() && !ports_.planes.empty()) {
    const arch::WeightPlanes& weights = ports_.planes.front();
    if (weights.token != arch::Token::kData) {
      if (!pass_token()) return;
    } else {
      if (!load_varyings() || (weights.visible && !shade_quads())) return;
      if (weights.last) loaded_ = 0;
    }
    ports_.planes.pop();
  }
}

bool Interpolator::pass_token() {
  if (ports_.quads.empty() || ports_.varyings.empty()) return false;
  const arch::Token token = ports_.planes.front().token;
  ports_.inputs.push({.token = token});
  ports_.fragments.push({.token = token});
  ports_.quads.pop();
  ports_.varyings.pop();
  ports_.state.pop();
  return true;
}

bool Interpolator::load_varyings() {
  for (; loaded_ < ports_.state.front().varying_count; ++loaded_) {
    if (ports_.varyings.empty()) return false;
    varyings_[loaded_] = ports_.varyings.front();
    ports_.varyings.pop();
  }
  return true;
}

/// Returns whether it reached the primitive's last quad.
bool Interpolator::shade_quads() {
  const arch::InterpolatorState& state = ports_.state.front();
  while (!ports_.quads.empty() && ports_.inputs.has_room() && ports_.fragments.has_room()) {
    const std::span<const arch::RasterQuad> waiting = ports_.quads.items();
    const std::size_t most = std::min(waiting.size(), kInterpolationBatch);
    const std::span<arch::FragmentQuad> fragments = ports_.fragments.extend(most);
    std::size_t count = 0;
    const arch::RasterQuad* quad = nullptr;
    do {
      quad = &waiting[count];
      fragments[count++] = fragment_of(*quad);
    } while (count < most && quad->coverage != 0 && !quad->last);
    const std::size_t covered = count - (quad->coverage == 0 ? 1 : 0);
    ports_.fragments.retract(most - covered);
    interpolate(state, ports_.planes.front(), varyings_, waiting.first(covered),
                ports_.inputs.extend(covered * state.input_count));
    ports_.counters.vectors += covered * state.input_count;
    const bool last = quad->last;
    ports_.quads.pop(count);
    if (last) return true;
  }
  return false;
}

}  // namespace rastrum::golden
