#include "model/tlm/dram_module.hpp"

#include "model/arch/contract/common.hpp"
#include "model/arch/contract/memory.hpp"

namespace rastrum::timed {

DramModule::DramModule(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_b_transport(this, &DramModule::transport);
}

void DramModule::reset(const arch::Config& config, const sc_core::sc_time& period,
                       arch::Memory& memory) {
  dram_.emplace(config);
  memory_ = &memory;
  period_ = period.value();
  origin_ = sc_core::sc_time_stamp().value();
}

void DramModule::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  const auto address = static_cast<std::uint32_t>(payload.get_address());
  const unsigned length = payload.get_data_length();
  const bool half = length == arch::kLineBytes / 2;
  if ((length != arch::kLineBytes && !half) || address % arch::kLineBytes != 0) {
    return payload.set_response_status(tlm::TLM_BURST_ERROR_RESPONSE);
  }
  using Line = std::array<unsigned char, arch::kLineBytes>;
  Line line = memory_->load<Line>(address);
  unsigned char* const data = payload.get_data_ptr();
  if (payload.is_write()) {
    Line enables;
    enables.fill(TLM_BYTE_ENABLED);
    if (const unsigned char* given = payload.get_byte_enable_ptr()) {
      if (payload.get_byte_enable_length() != arch::kLineBytes) {
        return payload.set_response_status(tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
      }
      std::memcpy(enables.data(), given, enables.size());
    }
    for (std::size_t i = 0; i < length; ++i) {
      line[i] = (data[i] & enables[i]) | (line[i] & ~enables[i]);
    }
    memory_->store(address, line);
  } else {
    std::memcpy(data, line.data(), length);
  }
  const std::uint64_t elapsed = sc_core::sc_time_stamp().value() - origin_;
  const Cycle ready = dram_->access((elapsed + delay.value()) / period_,
                                    address | (half ? arch::kHalfLineFlag : 0), payload.is_write());
  delay = sc_core::sc_time::from_value(ready * period_ - elapsed);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace rastrum::timed
