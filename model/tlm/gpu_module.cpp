#include "model/tlm/gpu_module.hpp"

#include "model/arch/line_access.hpp"

namespace rastrum::timed {
namespace {

using sc_core::sc_time;

constexpr Cycle kQuantumCycles = 4096;
/// Every unit's kernels, and a co-simulation's golden model, run on this thread's stack.
constexpr std::size_t kStackBytes = 8 << 20;

}  // namespace

sc_time clock_period(const arch::Config& config) {
  return {1.0 / config.gpu.clock_mhz, sc_core::SC_US};
}

GpuModule::GpuModule(const sc_core::sc_module_name& name) : sc_module(name) {
  SC_THREAD(run);
  set_stack_size(kStackBytes);
  sensitive << started_;
  dont_initialize();
}

void GpuModule::start(Execution& execution, const arch::Config& config,
                      std::function<void()> each_quantum) {
  execution_ = &execution;
  each_quantum_ = std::move(each_quantum);
  period_ = clock_period(config).value();
  now_ = 0;
  failure_ = nullptr;
  started_.notify(sc_core::SC_ZERO_TIME);
}

Cycle GpuModule::result() const {
  if (failure_) std::rethrow_exception(failure_);
  return now_;
}

void GpuModule::run() {
  for (;; wait()) {
    while (!failure_ && !execution_->is_complete()) {
      const Cycle before = now_;
      try {
        now_ = execution_->advance(now_ + kQuantumCycles);
        each_quantum_();
      } catch (const std::exception&) {
        failure_ = std::current_exception();
      }
      wait(sc_time::from_value((now_ - before) * period_));
    }
  }
}

Cycle GpuModule::transport(Cycle arrival, tlm::tlm_command command, std::uint32_t address,
                           void* line) {
  payload_.set_command(command);
  payload_.set_address(arch::line_address(address));
  payload_.set_data_length(arch::moved_bytes(address));
  payload_.set_streaming_width(arch::moved_bytes(address));
  payload_.set_data_ptr(static_cast<unsigned char*>(line));
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  sc_time delay = sc_time::from_value((arrival - now_) * period_);
  memory_socket->b_transport(payload_, delay);
  return now_ + (delay.value() + period_ - 1) / period_;
}

Cycle GpuModule::read(Cycle arrival, const arch::ReadRequest& request, arch::ReadReply& reply) {
  payload_.set_byte_enable_ptr(nullptr);
  arch::keep_half(reply);
  return transport(arrival, tlm::TLM_READ_COMMAND, request.address, reply.data.data());
}

Cycle GpuModule::write(Cycle arrival, const arch::WriteRequest& request) {
  std::array<unsigned char, arch::kLineBytes> enables{};
  for (std::uint64_t mask = request.byte_mask; mask != 0; mask &= mask - 1) {
    enables[std::countr_zero(mask)] = TLM_BYTE_ENABLED;
  }
  payload_.set_byte_enable_ptr(enables.data());
  payload_.set_byte_enable_length(enables.size());
  auto data = request.data;
  return transport(arrival, tlm::TLM_WRITE_COMMAND, request.address, data.data());
}

}  // namespace rastrum::timed
