#pragma once

#include "model/golden/common/unit.hpp"
#include "model/golden/stream_out/capture_writer.hpp"

namespace rastrum::golden {

/// Appends whole primitives to buffers, while they fit.
class StreamOut : public Unit<arch::StreamOutUnit> {
 public:
  explicit StreamOut(const Ports& ports) : Unit(ports), writer_(ports.memory, ports.counters) {}

  void run();

 private:
  CaptureWriter writer_;
};

}  // namespace rastrum::golden
