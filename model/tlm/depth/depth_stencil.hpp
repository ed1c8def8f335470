#pragma once

#include "model/golden/depth/hierarchical_z.hpp"
#include "model/tlm/common/unit.hpp"
#include "model/tlm/pixel_cache/pixel_cache.hpp"

namespace rastrum::timed {

/// Each sample is tested on memory as it enters; what then goes through the cache is its timing.
class DepthStencil : public Unit<arch::DepthStencilUnit> {
 public:
  DepthStencil(const Ports& ports, Scheduler& scheduler);

 private:
  struct Draw {
    arch::DepthStencilState state{};
    arch::Token token{};  ///< Of a draw without tests, which is over when it arrives.
  };

  /// The outputs that an access ends in, as bits.
  enum Output : std::uint8_t { kSurvivor = 1, kVerdict = 2, kWrite = 4 };

  struct Result {
    arch::Token token;
    std::uint8_t outputs;
  };

  /// Opens each draw, and passes on the quads that are not tested early.
  Task route();
  Task take_in();
  /// Takes the quads of one draw from `quads` or from `shaded`, and leaves the token there.
  template <class Quad>
  Task take_quads(Channel<Quad>& quads, const arch::DepthStencilState& state, Cycle& now);
  /// Each counts a quad, keeps what is left of it, and gives its output.
  std::uint8_t conclude(const arch::RasterQuad& quad, std::uint32_t passed);
  std::uint8_t conclude(const arch::FragmentQuad& quad, std::uint32_t passed);
  void close(const Draw& draw, arch::Token token);
  Task test();
  Task send();

  PixelCache cache_;
  golden::HierarchicalZ bounds_;
  Timeline draw_places_;
  Timeline early_draws_over_;
  Channel<Draw> draws_;
  Channel<Result> results_;
  // What will be sent, ahead of its time.
  golden::Fifo<arch::RasterQuad> survivors_;
  golden::Fifo<arch::Verdict> verdicts_;
  golden::Fifo<arch::PixelQuad> writes_;
  golden::Fifo<std::uint8_t> token_outputs_;
};

}  // namespace rastrum::timed
