#pragma once

#include "model/golden/stream_out/capture_writer.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class StreamOut : public Unit<arch::StreamOutUnit> {
 public:
  StreamOut(const Ports& ports, Scheduler& scheduler);

 private:
  Task run();
  /// Each of these advances `now` past its last cycle.
  Task read_progress(const arch::StreamOutState& state, Cycle& now);
  Task write_line(Cycle& now);
  Task close(const arch::StreamOutState& state, Cycle& now);

  golden::CaptureWriter writer_;
  std::uint32_t unanswered_writes_ = 0;
};

}  // namespace rastrum::timed
