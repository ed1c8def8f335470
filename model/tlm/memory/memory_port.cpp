#include "model/tlm/memory/memory_port.hpp"

#include "model/arch/contract/common.hpp"

namespace rastrum::timed {

MemoryPort::MemoryPort(const arch::Config& config, Scheduler& scheduler, Bus& bus)
    : scheduler_(scheduler),
      bus_(bus),
      line_beats_(8 * arch::kLineBytes / config.memory_port.width_bits),
      read_slots_(scheduler, config.memory_port.outstanding_bursts,
                  config.memory_port.outstanding_bursts),
      write_slots_(read_slots_),
      writes_(scheduler, arch::kWritePortDepth) {
  scheduler.spawn(read());
  scheduler.spawn(accept_writes());
  scheduler.spawn(send_writes());
}

Task MemoryPort::read() {
  constexpr Cycle kDeliveryCycles = 2;  // The line register, then the reader's queue.
  Cycle last_beat = 0;
  for (Cycle now = 0;;) {
    now = co_await read_slots_.wait(now);
    now = co_await FirstOf(scheduler_, now, readers_.awaited());
    const auto* const client = readers_.grant(now);
    if (client == nullptr) continue;
    const Cycle ready = bus_.read(now + 1, client->requests->front(), client->replies->back());
    last_beat = std::max(ready, last_beat + 1) + line_beats_ - 1;
    client->replies->push(last_beat + kDeliveryCycles);
    client->requests->pop(now++);
    read_slots_.take();
    read_slots_.give(last_beat + 1);
  }
}

Task MemoryPort::accept_writes() {
  constexpr Cycle kLatencyCycles = 2;  // The request register, then the queue.
  for (Cycle now = 0;;) {
    now = co_await write_slots_.wait(now);
    now = co_await writes_.room(now);
    now = co_await FirstOf(scheduler_, now, writers_.awaited());
    const auto* const client = writers_.grant(now);
    if (client == nullptr) continue;
    writes_.push(now + kLatencyCycles, {client->requests->front(), client->replies});
    client->replies->claim();
    client->requests->pop(now++);
    write_slots_.take();
  }
}

Task MemoryPort::send_writes() {
  Cycle last_reply = 0;
  for (Cycle now = 0;; ++now) {
    now = co_await writes_.valid(now) + line_beats_ - 1;
    // The reads that arrive with this write's last beat were granted a cycle ago, and go first.
    co_await scheduler_.until(now - 1, /*late=*/true);
    last_reply = std::max(bus_.write(now, writes_.front().request), last_reply + 1);
    writes_.front().replies->back() = {true};
    writes_.front().replies->deliver(last_reply + 1);
    write_slots_.give(last_reply + 1);
    writes_.pop(now);
  }
}

}  // namespace rastrum::timed
