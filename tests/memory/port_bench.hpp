#pragma once

#include "model/arch/contract/config.hpp"
#include "model/arch/statistics.hpp"
#include "tests/memory/clients.hpp"

namespace rastrum::test {

/// Runs the memory port alone. Fill `config` and the clients' accesses, then call a `check`. Every
/// run checks the bytes that are read, and those left in memory.
class PortBench {
 public:
  static constexpr std::uint32_t kLines = 1 << 15;

  struct Result {
    Clients clients;
    arch::Statistics statistics;
  };

  PortBench();

  /// Expects the TLM and the RTL to agree on every cycle and counter, before the DRAM model.
  Result check() const;
  /// Runs the RTL before a memory that stalls each channel in up to this share of the cycles.
  Result check_with_stalling_memory(unsigned percent) const;
  /// Runs the RTL before the DRAM model.
  Result rtl() const;

  arch::Config config;
  Clients clients;
  Cycle invalidation = timed::kNever;  ///< When the RTL is told to empty its cache.

 private:
  Result tlm() const;
};

}  // namespace rastrum::test
