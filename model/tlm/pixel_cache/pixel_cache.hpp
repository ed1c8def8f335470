#pragma once

#include "model/arch/contract/memory.hpp"
#include "model/tlm/common/channel.hpp"
#include "model/tlm/pixel_cache/cache_planner.hpp"

namespace rastrum::timed {

/// The timing of rtl/pixel_cache/pixel_cache.sv. The client's kernels work on memory itself.
class PixelCache : public CachePlanner {
 public:
  struct Shape {
    std::uint32_t size_bytes;
    std::uint32_t ways;
    std::uint32_t waiting_quads;
    Cycle update_cycles;
  };

  struct Ports {
    Channel<arch::ReadRequest>& read;
    Channel<arch::ReadReply>& data;
    Channel<arch::WriteRequest>& write;
    Channel<arch::WriteReply>& written;
    arch::Memory& memory;
    Counters counters;
  };

  /// Told of each access, and of the cycle from which a queue could offer its result.
  using Finish = std::function<void(const Access&, Cycle)>;

  PixelCache(Scheduler& scheduler, const Shape& shape, const Ports& ports);

  /// As of a Channel, for the oldest access or token that has been added and not yet pushed.
  auto room(Cycle now) { return accesses_.room(now); }
  Timeline& credits() { return accesses_.credits(); }
  void push(Cycle ready) { accesses_.push(ready); }
  void claim() { accesses_.claim(); }
  void deliver(Cycle ready) { accesses_.deliver(ready); }

  /// The client's process. An access starts when there is room in all of `rooms`.
  Task serve(std::vector<Timeline*> rooms, Finish finish);

  /// When a barrier's last write-back has been acknowledged.
  Timeline& flushed() { return flushed_; }
  void take_flushed(Cycle now) {
    flushed_.take();
    reopened_.give(now + 1);
  }

 private:
  struct Update {
    Cycle settled = 0;
    std::uint32_t address = 0;
    std::uint8_t pixels = 0;
  };

  enum class Departure : std::uint8_t { kClean, kEvicted, kFlushed, kFence, kDrained };

  /// A line is read in one cycle, and noted in the next, while it is encoded.
  static constexpr Cycle kDepartureCycles = 2;
  static constexpr Cycle kWriteCycles = 3;

  Task look_up();
  /// How many evictions must be over before `line` is read.
  std::size_t evictions_before(std::uint32_t line) const;
  Task flush(Cycle& now, Departure fence);
  void write_back(std::uint32_t address, Cycle now);
  Task acknowledge();

  Ports ports_;
  Cycle update_cycles_;
  std::vector<Cycle> settled_;  ///< When the last update is in each line.
  std::array<std::uint32_t, arch::kRopEvictions> evicted_lines_{};
  std::size_t evictions_ = 0;
  Channel<std::uint8_t> accesses_;
  Channel<Job> jobs_;
  Channel<Departure> departures_;
  Timeline evictions_over_;
  Timeline flushed_;
  Timeline reopened_;
};

}  // namespace rastrum::timed
