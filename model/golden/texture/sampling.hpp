#pragma once

#include <span>

#include "model/arch/memory.hpp"
#include "model/golden/texture/texture_cache.hpp"

namespace rastrum::golden::texture {

/// All that the texture unit computes, for the untimed unit and the timed one.
class Sampling {
 public:
  Sampling(const arch::Config& config, const arch::Memory& memory,
           arch::TextureUnit::Counters& counters, CachePlan* plan = nullptr)
      : counters_(counters), cache_(config, memory, counters, plan) {}

  /// Samples up to a warp of quads, as far as they are data and ask the same of the same sampler,
  /// and returns how many that was. `probe_counts` may be null.
  std::size_t sample(const arch::TextureState& state, std::span<const arch::SampleQuad> quads,
                     Fifo<arch::TexelQuad>& results, Fifo<std::uint8_t>* probe_counts);

  arch::TextureUsage finish_draw(arch::Token token) { return cache_.finish_draw(token); }

 private:
  arch::TextureUnit::Counters& counters_;
  TextureCache cache_;
};

}  // namespace rastrum::golden::texture
