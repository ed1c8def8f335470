#include "model/tlm/gpu.hpp"

#include "model/tlm/dram_module.hpp"
#include "model/tlm/gpu_module.hpp"

// SystemC's library asks for this symbol even when the program brings its own main.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

namespace rastrum::timed {
namespace {

struct Platform {
  Platform() { gpu.memory_socket.bind(dram.socket); }

  GpuModule gpu{"gpu"};
  DramModule dram{"dram"};
};

/// SystemC elaborates once in a process, so every Gpu takes its turn on the same modules.
Platform& platform() {
  static Platform instance;
  return instance;
}

}  // namespace

void Gpu::execute(arch::Memory& memory, const arch::Submission& submission) {
  auto& [gpu, dram] = platform();
  arch::Taps all_taps = taps_for(submission);
  watch_readout(all_taps, submission, [] { return platform().dram.statistics(); });
  Execution execution(config_, memory, submission, all_taps, stand_ins_, gpu);
  dram.reset(config_, clock_period(config_), memory);
  gpu.start(execution, config_, [&] { report_progress(execution.counters(), submission); });
  sc_core::sc_start();
  account_time(gpu.result(), dram.statistics());
  arch::add(statistics, execution.port().statistics());
  account(execution.counters(), submission, /*timed=*/true);
}

}  // namespace rastrum::timed
