#pragma once

#include "model/golden/command/command_processor.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class CommandProcessor : public Unit<arch::CommandProcessorUnit> {
 public:
  CommandProcessor(const Ports& ports, Scheduler& scheduler);

 private:
  Task request();
  Task decode();
  Task retire();

  golden::PacketDecoder decoder_;
  Channel<arch::CommandStream> requested_;
  Timeline retired_barriers_;
  std::vector<Timeline*> state_credits_;
};

}  // namespace rastrum::timed
