#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <optional>
#include <systemc>

#include "model/arch/memory.hpp"
#include "model/tlm/memory/dram.hpp"

namespace rastrum::timed {

/// The device's memory behind a TLM-2.0 socket, with the DRAM model's delays.
class DramModule : public sc_core::sc_module {
 public:
  explicit DramModule(const sc_core::sc_module_name& name);

  /// Closes every row, and counts cycles of `period` from now.
  void reset(const arch::Config& config, const sc_core::sc_time& period, arch::Memory& memory);
  arch::Statistics statistics() const { return dram_->statistics(); }

  tlm_utils::simple_target_socket<DramModule> socket{"socket"};

 private:
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

  std::optional<Dram> dram_;
  arch::Memory* memory_ = nullptr;
  std::uint64_t period_ = 1;  ///< Like the origin, in units of the kernel's resolution.
  std::uint64_t origin_ = 0;
};

}  // namespace rastrum::timed
