#pragma once

#include "model/golden/texture/sampling.hpp"
#include "model/tlm/texture/texture_cache.hpp"

namespace rastrum::timed {

/// The golden kernels run ahead over a batch of quads, and list the passes that the tags will make.
/// The processes then only time them.
class Texture : public Unit<arch::TextureUnit> {
 public:
  Texture(const Ports& ports, Scheduler& scheduler);

 private:
  Task take_quads();
  Task address_probes();

  std::size_t compute_batch();

  TextureCache cache_;
  golden::texture::Sampling sampling_;
  golden::Fifo<arch::TexelQuad> results_;
  golden::texture::Sampling::ProbeTotals probe_counts_;

  Channel<arch::Token> footprints_;
  Timeline state_changes_;
};

}  // namespace rastrum::timed
