#include "model/tlm/rop/pixel_cache.hpp"

namespace rastrum::timed {

using arch::kLineBytes;
using arch::kRopEvictions;

PixelCache::PixelCache(Scheduler& scheduler, const Shape& shape, const Ports& ports)
    : ports_(ports),
      ways_(shape.ways),
      update_cycles_(shape.update_cycles),
      reversed_rows_(shape.size_bytes / kLineBytes / shape.ways),
      tags_(reversed_rows_.size(), shape.ways),
      promises_(shape.size_bytes / kLineBytes),
      lines_(promises_.size()),
      accesses_(scheduler, arch::kRopStageQuads),
      jobs_(scheduler, shape.waiting_quads),
      departures_(scheduler, kRopEvictions),
      evictions_over_(scheduler, kRopEvictions),
      flushed_(scheduler, 1),
      reopened_(scheduler, 1) {
  const std::size_t sets = reversed_rows_.size();
  for (std::size_t row = 1; row < sets; ++row) {
    reversed_rows_[row] = reversed_rows_[row / 2] / 2 | row % 2 * sets / 2;
  }
  scheduler.spawn(look_up());
  scheduler.spawn(acknowledge());
}

std::uint32_t PixelCache::plan(Job& job) {
  const Access& access = job.access;
  const std::uint32_t last_set = reversed_rows_.size() - 1;
  const std::uint32_t set = (access.tile_x & last_set) ^ reversed_rows_[access.tile_y & last_set];
  const std::uint32_t line = access.address / kLineBytes;
  // Another look-up of the newest line would change nothing in the tags.
  const golden::CacheTags::Lookup found =
      line == newest_line_ ? golden::CacheTags::Lookup{.hit = true, .way = newest_way_}
                           : tags_.look_up(set, line);
  newest_line_ = line;
  newest_way_ = found.way;
  ++(found.hit ? ports_.hits : ports_.misses);
  job.slot = set * ways_ + found.way;
  Promise& promise = promises_[job.slot];
  job.misses = !found.hit;
  job.evicts = found.evicts && promise.written;
  if (job.misses) promise = {};
  job.fills = access.reads && !promise.whole;
  promise.whole |= access.reads;
  promise.written |= access.writes;
  return found.evicted_tag;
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
    now = co_await accesses_.valid(now);
    const Access access = accesses_.front();
    accesses_.pop(now++);
    const Cycle room = co_await jobs_.room(now);
    Job& job = jobs_.back();
    job.access = access;
    job.misses = job.fills = job.evicts = false;
    const std::uint32_t line = access.address / kLineBytes;
    const std::uint32_t victim = access.reads || access.writes ? plan(job) : 0;
    std::size_t awaited = 0;
    if (job.fills) {
      awaited = evictions_before(line);
      now = co_await ports_.read.room(now + 1);  // The search takes a cycle.
    }
    if (job.evicts) {
      evicted_lines_[evictions_++ % kRopEvictions] = victim;
      if (evictions_ > kRopEvictions) awaited = std::max(awaited, evictions_ - kRopEvictions);
    }
    for (; evictions_over_.taken() < awaited; evictions_over_.take()) {
      now = co_await evictions_over_.wait(now);
    }
    now = std::max(now, room);
    jobs_.push(now + 1);
    if (job.fills) ports_.read.push(now + 1, {line * kLineBytes});
    if (access.token == arch::Token::kBarrier) {
      tags_.invalidate();
      newest_line_ = kNoLine;
      now = co_await reopened_.wait(now);
      reopened_.take();
    }
  }
}

Task PixelCache::serve(std::vector<Timeline*> rooms, Finish finish) {
  // The line is read, its pixels are picked, the client works, and the update is written.
  const Cycle latency = 3 + update_cycles_;
  std::array<Update, 2 + std::max(arch::kDepthTestCycles, arch::kBlendCycles)> updates{};
  std::size_t update_count = 0;
  Cycle all_settled = 0;
  for (Cycle now = 0;;) {
    now = co_await jobs_.valid(now);
    const Job& job = jobs_.front();
    const Access& access = job.access;
    Line& line = lines_[job.slot];
    if (job.misses || job.fills) {
      now = std::max(now, line.settled);
      if (job.fills) now = co_await ports_.data.valid(now);
      const bool displaces_dirty = job.misses && line.dirty;
      if (displaces_dirty) {
        now = co_await ports_.write.room(now);
        write_back(line, now);
      }
      if (job.fills) ports_.data.pop(now);
      if (job.evicts) {
        departures_.push(now + kDepartureCycles,
                         displaces_dirty ? Departure::kEvicted : Departure::kClean);
      }
      line.address = access.address / kLineBytes * kLineBytes;
      ++now;
    } else if (access.reads && line.settled > now) {
      for (const Update& update : updates) {
        const bool overlaps =
            update.address == access.address && (update.pixels & access.pixels) != 0;
        if (overlaps) now = std::max(now, update.settled);
      }
    }
    for (Timeline* room : rooms) now = co_await room->wait(now);
    if (access.writes) {
      all_settled = line.settled = now + latency;
      line.dirty |= access.dirties;
      updates[update_count++ % updates.size()] = {all_settled, access.address, access.pixels};
    }
    finish(access, now + latency);
    const bool is_barrier = access.token == arch::Token::kBarrier;
    jobs_.pop(now++);
    if (is_barrier) {
      now = std::max(now, all_settled);
      co_await flush(now);
    }
  }
}

Task PixelCache::flush(Cycle& now) {
  // Each step takes a cycle to find the next dirty line, and one to send it.
  for (Line& line : lines_) {
    if (!line.dirty) continue;
    now = co_await departures_.room(now + 1);
    now = co_await ports_.write.room(now);
    write_back(line, now);
    departures_.push(now++ + kDepartureCycles, Departure::kFlushed);
  }
  now = co_await departures_.room(now + 1);
  departures_.push(now++ + kDepartureCycles, Departure::kFence);
}

void PixelCache::write_back(Line& line, Cycle now) {
  // The kernels have already written memory.
  ports_.write.push(now + kDepartureCycles, {.byte_mask = 0, .address = line.address});
  line.dirty = false;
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
    departures_.pop(now);
  }
}

}  // namespace rastrum::timed
