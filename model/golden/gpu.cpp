#include "model/golden/gpu.hpp"

#include <memory>

#include "model/arch/error.hpp"
#include "model/arch/model_list.hpp"
#include "model/golden/command/command_processor.hpp"
#include "model/golden/depth/depth_stencil.hpp"
#include "model/golden/index/index_fetch.hpp"
#include "model/golden/index/vertex_cache.hpp"
#include "model/golden/primitive/clipper.hpp"
#include "model/golden/primitive/primitive_assembly.hpp"
#include "model/golden/raster/interpolator.hpp"
#include "model/golden/raster/rasterizer.hpp"
#include "model/golden/raster/setup.hpp"
#include "model/golden/rop/rop.hpp"
#include "model/golden/shader/shader_core.hpp"
#include "model/golden/stream_out/stream_out.hpp"
#include "model/golden/texture/texture.hpp"
#include "model/golden/vertex_fetch/vertex_fetch.hpp"

namespace rastrum::golden {
namespace {

using arch::Pipeline;

template <class Contract>
using Model =
    typename arch::ModelOf<Contract, CommandProcessor, IndexFetch, VertexCache, VertexFetch,
                           ShaderCore, PrimitiveAssembly, StreamOut, Clipper, Setup, Rasterizer,
                           Interpolator, Texture, DepthStencil, Rop>::type;

/// A turn that follows the producer's: it shows the new items to the tap, before any is taken.
template <class T>
std::function<void()> tap_turn(Fifo<T>& fifo, const arch::Tap<T>& tap, bool consumed) {
  return [&fifo, &tap, consumed, shown = std::size_t{0}]() mutable {
    if (tap) {
      for (const T& item : fifo.items().last(fifo.pushed() - shown)) tap(item, 0);
    }
    shown = fifo.pushed();
    if (!consumed) fifo.pop(fifo.size());
  };
}

}  // namespace

Execution::Execution(const arch::Config& config, arch::Memory& memory,
                     const arch::Submission& submission, const arch::Taps& taps)
    : config_(config) {
  std::multimap<std::string_view, std::function<void()>> tap_turns;
  Pipeline::for_each_stream(
      config,
      [&](const arch::StreamInfo& stream, auto& fifo, const auto& tap) {
        const bool consumed = !stream.consumer.empty();
        fifo.configure(stream.depth, consumed || tap);
        if (tap || !consumed) tap_turns.emplace(stream.producer, tap_turn(fifo, tap, consumed));
      },
      streams_, taps);
  Pipeline::for_each_instance(
      config, memory, counters_, streams_,
      [&]<class Contract>(std::string_view name, Contract, const auto& ports) {
        turns_.emplace_back([unit = std::make_shared<Model<Contract>>(ports)] { unit->run(); });
        for (auto [turn, end] = tap_turns.equal_range(name); turn != end; ++turn) {
          turns_.push_back(turn->second);
        }
      });
  streams_.host_streams.push({submission.address, submission.size_words});
}

bool Execution::step() {
  if (!streams_.command_processor_completions.empty()) return false;
  for (const std::function<void()>& turn : turns_) turn();
  std::size_t moves = 0;
  Pipeline::for_each_stream(
      config_,
      [&](const arch::StreamInfo&, const auto& fifo) { moves += 2 * fifo.pushed() - fifo.size(); },
      streams_);
  if (std::exchange(moves_, moves) == moves) throw CheckError("the golden pipeline is stuck");
  return true;
}

void Gpu::execute(arch::Memory& memory, const arch::Submission& submission) {
  const arch::Taps all_taps = taps_for(submission);
  Execution execution(config_, memory, submission, all_taps);
  while (execution.step()) {
  }
  account(execution.counters(), submission, /*timed=*/false);
}

}  // namespace rastrum::golden
