#pragma once

#include "model/arch/memory.hpp"
#include "model/golden/common/fifo.hpp"

namespace rastrum::golden {

/// The base of an untimed unit. Its `void run()` does the work that its inputs allow, pauses while
/// an output has no room, and carries on at the next call. It reads and writes memory directly.
template <class UnitContract>
class Unit {
 public:
  using Contract = UnitContract;
  using Ports = typename Contract::template Ports<Fifo>;

  explicit Unit(const Ports& ports) : ports_(ports) {}

 protected:
  Ports ports_;
};

}  // namespace rastrum::golden
