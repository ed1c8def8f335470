#include "model/tlm/texture/texture.hpp"

namespace rastrum::timed {

Texture::Texture(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      sampling_(ports.config, ports.memory, ports.counters),
      footprints_(scheduler, arch::kTextureFootprintDepth),
      state_changes_(scheduler, 1),
      probes_(scheduler, arch::kTextureProbeDepth),
      passes_(scheduler, arch::kTexturePassDepth),
      steps_(scheduler, arch::kTextureStepDepth) {
  scheduler.spawn(take_quads());
  scheduler.spawn(address_probes());
  scheduler.spawn(look_up_lines());
  scheduler.spawn(request_lines());
  scheduler.spawn(read_lines());
}

std::size_t Texture::compute_batch() {
  const arch::SampleQuad* const first = &ports_.samples.front();
  if (first->token != arch::Token::kData) {
    sampling_.finish_draw(first->token);
    results_.push({.token = first->token});
    planned_.push({.ends_probe = true, .ends_quad = true});
    return 1;
  }
  std::size_t adjacent = ports_.samples.arrivals().known();
  while (&ports_.samples.peek(adjacent - 1) < first) --adjacent;
  return sampling_.sample(ports_.state.front(), {first, adjacent}, results_, &planned_);
}

Task Texture::take_quads() {
  std::size_t computed = 0;
  for (Cycle now = 0;; ++now, --computed) {
    now = co_await ports_.samples.valid(now);
    now = co_await ports_.state.valid(now);
    now = co_await footprints_.room(now);
    if (computed == 0) computed = compute_batch();
    const arch::Token token = ports_.samples.front().token;
    footprints_.push(now + arch::kTextureFootprintCycles, token);
    ports_.samples.pop(now);
    if (token != arch::Token::kData) {
      now = co_await state_changes_.wait(now);
      state_changes_.take();
    }
  }
}

Task Texture::address_probes() {
  for (Cycle now = 0;; ++now) {
    now = co_await footprints_.valid(now);
    now = co_await probes_.room(now);
    probes_.push(now + arch::kTextureAddressCycles);
    const std::span<const Pass> passes = planned_.items();
    while (!passes[addressed_passes_].ends_probe) ++addressed_passes_;
    if (!passes[addressed_passes_++].ends_quad) continue;
    if (footprints_.front() != arch::Token::kData) {
      ports_.state.pop(now);
      state_changes_.give(now);
    }
    footprints_.pop(now);
  }
}

Task Texture::look_up_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await probes_.valid(now);
    now = co_await passes_.room(now);
    passes_.push(now + arch::kTextureTagCycles, planned_.front());
    if (planned_.front().ends_probe) probes_.pop(now);
    planned_.pop();
    --addressed_passes_;
  }
}

Task Texture::request_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await passes_.valid(now);
    const Pass& pass = passes_.front();
    for (unsigned banks = pass.missing_banks; banks != 0; banks &= banks - 1) {
      now = co_await steps_.room(now);
      now = co_await ports_.texel_read.room(now);
      ++now;
      ports_.texel_read.push(now, {pass.lines[std::countr_zero(banks)] * arch::kLineBytes});
      steps_.push(now, Step::kFill);
    }
    now = co_await steps_.room(now);
    steps_.push(now + 1, pass.ends_quad ? Step::kLastRead : Step::kRead);
    passes_.pop(now);
  }
}

Task Texture::read_lines() {
  for (Cycle now = 0;; ++now) {
    now = co_await steps_.valid(now);
    if (steps_.front() == Step::kFill) {
      now = co_await ports_.texel_data.valid(now);
      ports_.texel_data.pop(now);
    } else if (steps_.front() == Step::kLastRead) {
      now = co_await ports_.texels.room(now);
      ports_.texels.push(now + arch::kTextureFilterCycles, results_.front());
      results_.pop();
    }
    steps_.pop(now);
  }
}

}  // namespace rastrum::timed
