#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <exception>
#include <systemc>

#include "model/tlm/execution.hpp"

namespace rastrum::timed {

sc_core::sc_time clock_period(const arch::Config& config);

/// The GPU as a SystemC module. Its units run ahead of the kernel by up to a quantum, and each line
/// crosses the socket as a TLM-2.0 transaction whose delay is exact to the cycle.
class GpuModule : public sc_core::sc_module, public Bus {
 public:
  SC_HAS_PROCESS(GpuModule);
  explicit GpuModule(const sc_core::sc_module_name& name);

  /// Starts an execution whose bus is this module. `each_quantum` is called as it goes.
  void start(Execution& execution, const arch::Config& config, std::function<void()> each_quantum);
  /// The cycles that it took, once it has ended; or rethrows what stopped it.
  Cycle result() const;

  Cycle read(Cycle arrival, const arch::ReadRequest& request, arch::ReadReply& reply) override;
  Cycle write(Cycle arrival, const arch::WriteRequest& request) override;

  tlm_utils::simple_initiator_socket<GpuModule> memory_socket{"memory_socket"};

 private:
  void run();
  Cycle transport(Cycle arrival, tlm::tlm_command command, std::uint32_t address, void* line);

  sc_core::sc_event started_;
  Execution* execution_ = nullptr;
  std::function<void()> each_quantum_;
  std::uint64_t period_ = 1;  ///< In units of the kernel's resolution.
  Cycle now_ = 0;
  std::exception_ptr failure_;
  tlm::tlm_generic_payload payload_;
};

}  // namespace rastrum::timed
