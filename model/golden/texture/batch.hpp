// What goes into the kernels, and what they leave behind besides the results.
#pragma once

#include <span>
#include <vector>

#include "model/golden/texture/probe_lines.hpp"

namespace rastrum::golden::texture {

/// Which of a quad's probes. The parts are a volume's two slices, or a cubic filter's four patches.
struct ProbeIndex {
  int tap;
  int level;
  int part;
};

/// Up to a warp of quads that ask the same of the same sampler.
struct Batch {
  std::span<const arch::SampleQuad> quads;
  /// One for each quad, if the operation takes them.
  std::array<std::span<const arch::SampleQuad>, 2> gradients;
  std::span<const arch::SampleQuad> references;
};

/// How many of each the hardware steps through; a probe's number counts parts first, and taps last.
struct ProbeCounts {
  int taps = 1;
  int levels = 1;
  int parts = 1;

  int total() const { return taps * levels * parts; }
  int number_of(ProbeIndex index) const {
    return (index.tap * levels + index.level) * parts + index.part;
  }
  HWY_INLINE void for_each(const auto& visit) const {
    for (int tap = 0; tap < taps; ++tap) {
      for (int level = 0; level < levels; ++level) {
        for (int part = 0; part < parts; ++part) visit(ProbeIndex{tap, level, part});
      }
    }
  }
};

inline constexpr std::size_t kBatchGroups = arch::kWarpQuads / kGroupQuads;

/// What a batch leaves for the cache's look-ups, and for the counters.
struct BatchProbes {
  std::array<ProbeCounts, arch::kWarpQuads> of_quad;
  ProbeCounts most;
  std::vector<std::array<ProbeLines, kBatchGroups>> lines;  ///< By probe number of `most`.
  std::size_t texels = 0;
};

}  // namespace rastrum::golden::texture
