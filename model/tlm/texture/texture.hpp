#pragma once

#include <variant>

#include "model/golden/texture/sampling.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

/// The golden kernels run ahead over a batch of quads, and list the passes that the tags will make.
/// Five processes then time those passes.
class Texture : public Unit<arch::TextureUnit> {
 public:
  Texture(const Ports& ports, Scheduler& scheduler);

 private:
  using Pass = golden::texture::Pass;

  enum class Step : std::uint8_t { kFill, kRead, kLastRead };

  Task take_quads();
  Task address_probes();
  Task look_up_lines();
  Task request_lines();
  Task read_lines();

  std::size_t compute_batch();

  golden::texture::Sampling sampling_;
  golden::Fifo<arch::TexelQuad> results_;
  golden::Fifo<Pass> planned_;
  std::size_t addressed_passes_ = 0;  ///< Of `planned_`.

  Channel<arch::Token> footprints_;
  Timeline state_changes_;
  Channel<std::monostate> probes_;
  Channel<Pass> passes_;
  Channel<Step> steps_;
};

}  // namespace rastrum::timed
