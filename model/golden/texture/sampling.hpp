#pragma once

#include "model/arch/memory.hpp"
#include "model/golden/texture/batch.hpp"
#include "model/golden/texture/texture_cache.hpp"

namespace rastrum::golden::texture {

/// All that the texture unit computes, for the untimed unit and the timed one.
class Sampling {
 public:
  /// For each quad, how many probes the hardware makes.
  using ProbeTotals = Fifo<std::uint16_t>;

  Sampling(const arch::Config& config, const arch::Memory& memory,
           arch::TextureUnit::Counters& counters, CachePlan* plan = nullptr)
      : counters_(counters), cache_(config, memory, counters, plan), lanes_(config.texture.lanes) {}

  /// Samples up to a warp of quads, as far as they are data and ask the same of the same sampler,
  /// and returns how many that was. `totals` may be null.
  std::size_t sample(const arch::TextureState& state, std::span<const arch::SampleQuad> quads,
                     Fifo<arch::TexelQuad>& results, ProbeTotals* totals);

  arch::TextureUsage finish_draw(arch::Token token);

 private:
  void keep_operands(std::span<const arch::SampleQuad> quads, Fifo<arch::TexelQuad>& results,
                     ProbeTotals* totals);
  std::span<const arch::SampleQuad> take_operands(arch::SampleOperation kind, std::size_t count);
  void answer_sizes(const arch::Sampler& sampler, std::span<const arch::SampleQuad> quads,
                    Fifo<arch::TexelQuad>& results, ProbeTotals* totals);
  void read_texels(const arch::Sampler& sampler, std::span<const arch::SampleQuad> quads,
                   Fifo<arch::TexelQuad>& results);
  void look_up(std::span<const arch::SampleQuad> quads, ProbeTotals* totals);
  void count_taps(std::size_t quads);
  void probe_nothing(int probes, ProbeTotals* totals);
  bool wants_lanes(const arch::SampleQuad& quad, std::uint32_t first_lane) const {
    return (quad.lanes >> first_lane & ((1U << lanes_) - 1)) != 0;
  }

  arch::TextureUnit::Counters& counters_;
  TextureCache cache_;
  std::uint32_t lanes_;
  std::array<Fifo<arch::SampleQuad>, 3> operands_;  ///< In the order of their operations.
  BatchProbes probes_;
};

}  // namespace rastrum::golden::texture
