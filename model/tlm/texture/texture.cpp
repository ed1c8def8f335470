#include "model/tlm/texture/texture.hpp"

namespace rastrum::timed {

Texture::Texture(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      cache_(ports, scheduler, ports.texels.credits(),
             [this](Cycle now) {
               ports_.texels.back() = results_.front();
               ports_.texels.deliver(now + arch::kTextureFilterCycles);
               results_.pop();
             }),
      sampling_(ports.config, ports.memory, ports.counters, &cache_.plan()),
      footprints_(scheduler, arch::kTextureFootprintDepth),
      state_changes_(scheduler, 1) {
  scheduler.spawn(take_quads());
  scheduler.spawn(address_probes());
}

std::size_t Texture::compute_batch() {
  const arch::SampleQuad* const first = &ports_.samples.front();
  if (first->token != arch::Token::kData) {
    sampling_.finish_draw(first->token);
    results_.push({.token = first->token});
    probe_counts_.push(1);
    return 1;
  }
  std::size_t adjacent = ports_.samples.arrivals().known();
  while (&ports_.samples.peek(adjacent - 1) < first) --adjacent;
  return sampling_.sample(ports_.state.front(), {first, adjacent}, results_, &probe_counts_);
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
    for (unsigned left = probe_counts_.front(); left > 0; now += left > 0) {
      now = co_await cache_.room(now);
      cache_.push(now + arch::kTextureAddressCycles, --left == 0);
    }
    probe_counts_.pop();
    if (footprints_.front() != arch::Token::kData) {
      ports_.state.pop(now);
      state_changes_.give(now);
    }
    footprints_.pop(now);
  }
}

}  // namespace rastrum::timed
