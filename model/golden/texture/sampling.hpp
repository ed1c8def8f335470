#pragma once

#include <span>

#include "model/arch/memory.hpp"
#include "model/golden/texture/texture_cache.hpp"

namespace rastrum::golden::texture {

/// All that the texture unit computes, for the untimed unit and the timed one.
class Sampling {
 public:
  Sampling(const arch::Config& config, const arch::Memory& memory,
           arch::TextureUnit::Counters& counters)
      : memory_(memory), counters_(counters), cache_(config) {}

  /// Samples up to a warp of quads, as far as they are data and ask the same of the same sampler,
  /// and returns how many that was. `passes` may be null.
  std::size_t sample(const arch::TextureState& state, std::span<const arch::SampleQuad> quads,
                     Fifo<arch::TexelQuad>& results, Fifo<Pass>* passes);

  void finish_draw(arch::Token token) {
    if (token == arch::Token::kBarrier) cache_.invalidate();
  }

 private:
  const arch::Memory& memory_;
  arch::TextureUnit::Counters& counters_;
  TextureCache cache_;
};

}  // namespace rastrum::golden::texture
