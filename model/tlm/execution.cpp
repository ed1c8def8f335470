#include "model/tlm/execution.hpp"

#include "model/arch/error.hpp"
#include "model/arch/model_list.hpp"
#include "model/tlm/command/command_processor.hpp"
#include "model/tlm/common/watchdog.hpp"
#include "model/tlm/depth/depth_stencil.hpp"
#include "model/tlm/index/index_fetch.hpp"
#include "model/tlm/index/vertex_cache.hpp"
#include "model/tlm/primitive/clipper.hpp"
#include "model/tlm/primitive/primitive_assembly.hpp"
#include "model/tlm/raster/interpolator.hpp"
#include "model/tlm/raster/rasterizer.hpp"
#include "model/tlm/raster/setup.hpp"
#include "model/tlm/rop/rop.hpp"
#include "model/tlm/shader/shader_core.hpp"
#include "model/tlm/stream_out/stream_out.hpp"
#include "model/tlm/texture/texture.hpp"
#include "model/tlm/vertex_fetch/vertex_fetch.hpp"

namespace rastrum::timed {
namespace {

using arch::Pipeline;

template <class Contract>
using Model =
    typename arch::ModelOf<Contract, CommandProcessor, IndexFetch, VertexCache, VertexFetch,
                           ShaderCore, PrimitiveAssembly, StreamOut, Clipper, Setup, Rasterizer,
                           Interpolator, Texture, DepthStencil, Rop>::type;

}  // namespace

Execution::Execution(const arch::Config& config, arch::Memory& memory,
                     const arch::Submission& submission, const arch::Taps& taps,
                     const StandIns& stand_ins, Bus& bus)
    : wiring_{config, memory}, port_(config, memory, wiring_.scheduler, bus) {
  Pipeline::for_each_stream(
      config,
      [&](const arch::StreamInfo& stream, auto& channel, const auto& tap) {
        channel.open(wiring_.scheduler, std::max(stream.depth, 1U), !stream.consumer.empty());
        channel.observe(tap);
        port_.attach(channel);
      },
      wiring_.streams, taps);
  wiring_.for_each_instance(
      [&]<class Contract>(std::string_view name, Contract, const auto& ports) {
        std::shared_ptr<void> unit = stand_ins ? stand_ins(name, wiring_) : nullptr;
        units_.push_back(unit ? unit : std::make_shared<Model<Contract>>(ports, wiring_.scheduler));
      });
  wiring_.scheduler.spawn(host({submission.address, submission.size_words}));
}

Task Execution::host(arch::CommandStream stream) {
  wiring_.streams.host_streams.push(0, stream);
  const Cycle completed = co_await wiring_.streams.command_processor_completions.valid(0);
  co_await wiring_.scheduler.until(completed + kDrainCycles);
  end_ = completed + 1;
  wiring_.scheduler.stop();
}

bool Execution::is_moving(Cycle now) {
  Pipeline::for_each_stream(
      wiring_.config,
      [&](const arch::StreamInfo&, auto& channel) {
        last_activity_ =
            std::max({last_activity_, channel.arrivals().latest(), channel.credits().latest()});
      },
      wiring_.streams);
  const std::uint64_t events = arch::total_events(wiring_.counters);
  if (now != kNever && std::exchange(events_, events) != events) {
    last_activity_ = std::max(last_activity_, now);
  }
  return now < last_activity_ + kPatienceCycles;
}

Cycle Execution::advance(Cycle limit) {
  const Cycle next = wiring_.scheduler.run(limit);
  if (is_complete()) return end_;
  if (is_moving(next)) return next;
  std::vector<StreamStatus> statuses;
  Pipeline::for_each_stream(
      wiring_.config,
      [&](const arch::StreamInfo& stream, auto& channel) {
        statuses.push_back({stream, channel.arrivals().known() > 0});
      },
      wiring_.streams);
  throw CheckError("{}", describe_hang(statuses, last_activity_));
}

}  // namespace rastrum::timed
