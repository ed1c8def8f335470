#pragma once

#include "model/arch/contract/index.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class IndexFetch : public Unit<arch::IndexFetchUnit> {
 public:
  IndexFetch(const Ports& ports, Scheduler& scheduler);

 private:
  Task request();
  Task send();

  Channel<arch::IndexFetchState> draws_;  ///< One for each instance.
};

}  // namespace rastrum::timed
