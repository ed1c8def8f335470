#pragma once

#include "model/arch/contract/memory.hpp"
#include "model/arch/contract/rop.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/tlm/common/channel.hpp"

namespace rastrum::timed {

/// The timing of rtl/rop/pixel_cache.sv. It holds no pixels.
class PixelCache {
 public:
  struct alignas(16) Access {
    std::uint32_t address;
    std::uint16_t tile_x;
    std::uint16_t tile_y;
    arch::Token token;
    std::uint8_t pixels;
    bool reads;
    bool writes;   ///< It may, as far as the look-up can tell.
    bool dirties;  ///< It does.
  };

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
    std::uint64_t& hits;
    std::uint64_t& misses;
  };

  /// Told of each access, and of the cycle from which a queue could offer its result.
  using Finish = std::function<void(const Access&, Cycle)>;

  PixelCache(Scheduler& scheduler, const Shape& shape, const Ports& ports);

  Channel<Access>& accesses() { return accesses_; }
  /// The client's process. An access starts when there is room in all of `rooms`.
  Task serve(std::vector<Timeline*> rooms, Finish finish);

  /// When a barrier's last write-back has been acknowledged.
  Timeline& flushed() { return flushed_; }
  void take_flushed(Cycle now) {
    flushed_.take();
    reopened_.give(now + 1);
  }

 private:
  struct Job {
    Access access{};
    std::uint32_t slot = 0;
    bool misses = false;
    bool fills = false;
    bool evicts = false;
  };

  /// What the look-up knows of a line.
  struct Promise {
    bool whole = false;
    bool written = false;
  };

  struct Line {
    Cycle settled = 0;  ///< When the last update is in it.
    std::uint32_t address = 0;
    bool dirty = false;
  };

  struct Update {
    Cycle settled = 0;
    std::uint32_t address = 0;
    std::uint8_t pixels = 0;
  };

  enum class Departure : std::uint8_t { kClean, kEvicted, kFlushed, kFence };

  /// A line is read in one cycle, and pushed in the next.
  static constexpr Cycle kDepartureCycles = 2;
  static constexpr std::uint32_t kNoLine = ~0U;

  Task look_up();
  /// Decides what `job` needs, and returns the line that it replaces.
  std::uint32_t plan(Job& job);
  /// How many evictions must be over before `line` is read.
  std::size_t evictions_before(std::uint32_t line) const;
  Task flush(Cycle& now);
  void write_back(Line& line, Cycle now);
  Task acknowledge();

  Ports ports_;
  std::uint32_t ways_;
  Cycle update_cycles_;
  std::vector<std::uint16_t> reversed_rows_;  ///< One for each set.
  golden::CacheTags tags_;
  std::uint32_t newest_line_ = kNoLine;
  std::uint32_t newest_way_ = 0;
  std::vector<Promise> promises_;
  std::vector<Line> lines_;
  std::array<std::uint32_t, arch::kRopEvictions> evicted_lines_{};
  std::size_t evictions_ = 0;
  Channel<Access> accesses_;
  Channel<Job> jobs_;
  Channel<Departure> departures_;
  Timeline evictions_over_;
  Timeline flushed_;
  Timeline reopened_;
};

}  // namespace rastrum::timed
