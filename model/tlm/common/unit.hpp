#pragma once

#include "model/arch/memory.hpp"
#include "model/tlm/common/channel.hpp"

namespace rastrum::timed {

/// The base of a timed unit. Its constructor spawns one process for each part of the hardware that
/// stalls on its own. Pixels and vertices are the golden kernels' business, and they use memory
/// directly: the memory streams only say when.
template <class UnitContract>
class Unit {
 public:
  using Contract = UnitContract;
  using Ports = typename Contract::template Ports<Channel>;

  explicit Unit(const Ports& ports) : ports_(ports) {}
  Unit(const Unit&) = delete;

 protected:
  Ports ports_;
};

}  // namespace rastrum::timed
