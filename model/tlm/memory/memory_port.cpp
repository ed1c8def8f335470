#include "model/tlm/memory/memory_port.hpp"

#include "model/arch/contract/common.hpp"
#include "model/arch/line_access.hpp"

namespace rastrum::timed {

MemoryPort::MemoryPort(const arch::Config& config, const arch::Memory& memory, Scheduler& scheduler,
                       Bus& bus)
    : memory_(memory),
      scheduler_(scheduler),
      bus_(bus),
      beat_shift_(std::countr_zero(config.memory_port.width_bits / 8)),
      read_slots_(scheduler, config.memory_port.outstanding_bursts,
                  config.memory_port.outstanding_bursts),
      write_slots_(read_slots_),
      writes_(scheduler, arch::kWritePortDepth) {
  if (config.l2_cache.size_bytes != 0) l2_.emplace(config);
  scheduler.spawn(read());
  scheduler.spawn(accept_writes());
  scheduler.spawn(send_writes());
}

Cycle MemoryPort::beats(std::uint32_t address) const {
  return std::max(arch::moved_bytes(address) >> beat_shift_, 1U);
}

Task MemoryPort::read() {
  constexpr Cycle kDeliveryCycles = 2;  // The line register, then the reader's queue.
  Cycle last_job = 0;
  for (Cycle now = 0;; ++now) {
    now = co_await read_slots_.wait(now);
    now = co_await FirstOf(scheduler_, now, readers_.awaited());
    auto* const client = readers_.grant(now);
    if (client == nullptr) continue;
    const arch::ReadRequest request = client->requests->front();
    client->requests->pop(now);
    const bool meets_update = l2_ && l2_->apply_writes(now);
    const auto [hit, slot] = l2_ ? l2_->read(request.address) : L2Cache::Lookup{};
    const Cycle looked_up = now + 1;
    if (hit) {
      client->replies->back() = arch::read_line(memory_, request);
      if (!meets_update && std::max(slot->last_job, client->last_job) < looked_up) {
        client->replies->push(looked_up + kDeliveryCycles);
        continue;
      }
      last_job = std::max(looked_up, last_job) + 1;
    } else {
      const Cycle ready = bus_.read(looked_up, request, client->replies->back());
      last_job = std::max(ready, last_job + 1) + beats(request.address) - 1;
    }
    if (slot != nullptr) slot->last_job = last_job;
    client->last_job = last_job;
    client->replies->push(last_job + kDeliveryCycles);
    read_slots_.take();
    read_slots_.give(last_job + 1);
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
    now = co_await writes_.valid(now);
    now += beats(writes_.front().request.address) - 1;
    // The reads that arrive with this write's last beat were granted a cycle ago, and go first.
    co_await scheduler_.until(now - 1, /*late=*/true);
    last_reply = std::max(bus_.write(now, writes_.front().request), last_reply + 1);
    writes_.front().replies->back() = {true};
    writes_.front().replies->deliver(last_reply + 1);
    write_slots_.give(last_reply + 1);
    if (l2_) {
      l2_->apply_writes(now - 1);  // Or they would pile up while nothing reads.
      l2_->expect_write(last_reply, writes_.front().request.address);
    }
    writes_.pop(now);
  }
}

}  // namespace rastrum::timed
