#pragma once

#include "model/arch/contract/rop.hpp"
#include "model/golden/common/fifo.hpp"
#include "model/tlm/common/channel.hpp"

namespace rastrum::timed {

/// The timing of rtl/rop/write_log.sv. A log that nobody wants never stalls, so it is left out.
class WriteLog {
 public:
  WriteLog(Scheduler& scheduler, Channel<arch::PixelQuad>& out)
      : out_(out), results_(scheduler, arch::kRopStageQuads) {
    scheduler.spawn(forward());
  }

  /// Where the entries go, ahead of their time; null if nobody wants them.
  golden::Fifo<arch::PixelQuad>* entries() { return out_.wanted() ? &entries_ : nullptr; }

  void add_room_to(std::vector<Timeline*>& rooms) {
    if (out_.wanted()) rooms.push_back(&results_.credits());
  }

  void finish(Cycle ready, bool has_entry) {
    if (out_.wanted()) results_.push(ready, has_entry);
  }

 private:
  Task forward() {
    for (Cycle now = 0;; ++now) {
      now = co_await results_.valid(now);
      if (results_.front() != 0) {
        now = co_await out_.room(now);
        out_.push(now + 1, entries_.front());
        entries_.pop();
      }
      results_.pop(now);
    }
  }

  Channel<arch::PixelQuad>& out_;
  Channel<std::uint8_t> results_;
  golden::Fifo<arch::PixelQuad> entries_;
};

}  // namespace rastrum::timed
