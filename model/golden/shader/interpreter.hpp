#pragma once

#include "model/golden/common/fifo.hpp"
#include "model/golden/shader/program.hpp"
#include "model/golden/shader/warp.hpp"

namespace rastrum::golden {

/// Runs the warps of one core, a stretch of instructions at a time.
class Interpreter {
 public:
  enum class Stop {
    kFetch,  ///< The warp has sent a fetch, and carries on.
    kYield,  ///< It goes to the back of the rotation, to resume once its fetches have arrived.
    kEnd,
  };

  struct Stretch {
    Stop stop = Stop::kEnd;
    unsigned issue_cycles = 0;  ///< Of the instructions before the one that stopped it.
  };

  explicit Interpreter(arch::ShaderCoreUnit::Counters& counters) : counters_(counters) {}

  void start(const Warp& warp) {
    ++counters_.warps;
    counters_.quads += warp.quads;
  }
  void finish_draw(arch::Token token) {
    if (token == arch::Token::kEndOfDraw && !runaway_) ++counters_.sound_draws;
  }

  /// Warps end in order: one that is not the `oldest` yields at its `end`. A fetch appends the same
  /// number of items to `samples` and to `tags`.
  Stretch run(const Program& program, Warp& warp, bool oldest, Fifo<arch::SampleQuad>& samples,
              Fifo<FetchTag>& tags);

 private:
  arch::ShaderCoreUnit::Counters& counters_;
  bool runaway_ = false;  // From the first runaway on, every warp is stopped.
};

}  // namespace rastrum::golden
