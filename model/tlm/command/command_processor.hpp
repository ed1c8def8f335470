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
  golden::QueryCounters queries_;
  Channel<arch::CommandStream> requested_;
  Channel<golden::Packet> unretired_;
  Timeline unblocked_;
  std::vector<Timeline*> state_credits_;
};

}  // namespace rastrum::timed
