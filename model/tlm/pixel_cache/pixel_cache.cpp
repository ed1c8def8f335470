#include "model/tlm/pixel_cache/pixel_cache.hpp"

namespace rastrum::timed {

using arch::kLineBytes;
using arch::kRopEvictions;

PixelCache::PixelCache(Scheduler& scheduler, const Shape& shape, const Ports& ports)
    : CachePlanner(shape.size_bytes / kLineBytes, shape.ways, ports.memory, ports.counters),
      ports_(ports),
      update_cycles_(shape.update_cycles),
      settled_(shape.size_bytes / kLineBytes),
      accesses_(scheduler, arch::kRopStageQuads),
      jobs_(scheduler, shape.waiting_quads),
      departures_(scheduler, kRopEvictions),
      evictions_over_(scheduler, kRopEvictions),
      flushed_(scheduler, 1),
      reopened_(scheduler, 1) {
  scheduler.spawn(look_up());
  scheduler.spawn(acknowledge());
}

std::size_t PixelCache::evictions_before(std::uint32_t line) const {
  std::uint32_t matches = 0;
  for (const std::uint32_t evicted : evicted_lines_) matches += evicted == line;
  if (matches == 0) return 0;
  std::size_t count = evictions_;
  while (count > 0 && evicted_lines_[(count - 1) % kRopEvictions] != line) --count;
  return count;
}

Task PixelCache::look_up() {
  for (Cycle now = 0;;) {
    // The jobs of an expansion are planned together with its token.
    if (!planned().empty() && planned().front().expands) {
      now += planned().front().earlier_cycles;
    } else {
      now = co_await accesses_.valid(now);
      accesses_.pop(now++);
    }
    const Cycle room = co_await jobs_.room(now);
    const Job& job = jobs_.back() = planned().front();
    planned().pop();
    const std::uint32_t line = job.access.address / kLineBytes;
    std::size_t awaited = 0;
    if (job.searches) {
      awaited = evictions_before(line);
      ++now;
    }
    if (job.fetches) now = co_await ports_.read.room(now);
    if (job.evicts) {
      evicted_lines_[evictions_++ % kRopEvictions] = job.victim / kLineBytes;
      if (evictions_ > kRopEvictions) awaited = std::max(awaited, evictions_ - kRopEvictions);
    }
    for (; evictions_over_.taken() < awaited; evictions_over_.take()) {
      now = co_await evictions_over_.wait(now);
    }
    now = std::max(now, room);
    jobs_.push(now + 1);
    if (job.fetches) {
      ports_.read.push(now + 1, {line * kLineBytes | (job.half ? arch::kHalfLineFlag : 0)});
    }
    if (job.flushes) {
      now = co_await reopened_.wait(now) + job.later_cycles;
      reopened_.take();
    } else if (job.expands) {
      ++now;
    }
  }
}

Task PixelCache::serve(std::vector<Timeline*> rooms, Finish finish) {
  // The line is read, its pixels are picked, the client works, and the update is written.
  const Cycle latency = 3 + update_cycles_;
  std::vector<Update> updates(latency - 1);
  std::size_t next_update = 0;
  Cycle all_settled = 0;
  for (Cycle now = 0;;) {
    now = co_await jobs_.valid(now);
    const Job& job = jobs_.front();
    const Access& access = job.access;
    Cycle& settled = settled_[job.slot];
    if (job.misses || job.fills) {
      now = std::max(now, settled);
      if (job.fetches) now = co_await ports_.data.valid(now);
      if (job.writes_back) {
        now = co_await ports_.write.room(now);
        write_back(job.victim, now);
      }
      if (job.fetches) ports_.data.pop(now);
      if (job.evicts) {
        departures_.push(now + kDepartureCycles,
                         job.writes_back ? Departure::kEvicted : Departure::kClean);
      }
      ++now;
    } else if (access.reads && settled > now) {
      for (const Update& update : updates) {
        const bool overlaps =
            update.address == access.address && (update.pixels & access.pixels) != 0;
        if (overlaps) now = std::max(now, update.settled);
      }
    }
    if (!job.expands) {
      for (Timeline* room : rooms) now = co_await room->wait(now);
      now += access.extra_cycles;
      if (access.writes) {
        all_settled = settled = now + latency;
        updates[next_update] = {all_settled, access.address, access.pixels};
        next_update = next_update + 1 == updates.size() ? 0 : next_update + 1;
      }
      finish(access, now + latency);
    }
    const bool flushes = job.flushes;
    const bool is_barrier = access.token == arch::Token::kBarrier;
    jobs_.pop(now++);
    if (flushes) {
      now = std::max(now, all_settled);
      co_await flush(now, is_barrier ? Departure::kFence : Departure::kDrained);
    }
  }
}

Task PixelCache::flush(Cycle& now, Departure fence) {
  // Each step takes a cycle to find the next dirty line, and one to send it.
  for (; flushed_lines().front() != kEndOfFlush; flushed_lines().pop()) {
    now = co_await departures_.room(now + 1);
    now = co_await ports_.write.room(now);
    write_back(flushed_lines().front(), now);
    departures_.push(now++ + kDepartureCycles, Departure::kFlushed);
  }
  flushed_lines().pop();
  now = co_await departures_.room(now + 1);
  departures_.push(now++ + kDepartureCycles, fence);
}

void PixelCache::write_back(std::uint32_t address, Cycle now) {
  // The kernels have already written memory.
  arch::WriteRequest& request = ports_.write.back();
  request.byte_mask = 0;
  request.address = address;
  ports_.write.push(now + kWriteCycles);
}

Task PixelCache::acknowledge() {
  for (Cycle now = 0;; ++now) {
    now = co_await departures_.valid(now);
    const Departure departure = departures_.front();
    if (departure == Departure::kEvicted || departure == Departure::kFlushed) {
      now = co_await ports_.written.valid(now);
      ports_.written.pop(now);
    }
    if (departure == Departure::kClean || departure == Departure::kEvicted) {
      evictions_over_.give(now + 1);
    }
    if (departure == Departure::kFence) flushed_.give(now);
    if (departure == Departure::kDrained) reopened_.give(now + 1);
    departures_.pop(now);
  }
}

}  // namespace rastrum::timed
