#pragma once

#include <deque>

#include "model/arch/statistics.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/tlm/common/scheduler.hpp"

namespace rastrum::timed {

struct L2Counters {
  std::uint64_t hits = 0;
  std::uint64_t misses = 0;

  arch::Statistics statistics() const {
    return {{"l2_cache.hits", hits}, {"l2_cache.misses", misses}};
  }
};

/// The tags of rtl/memory/l2_cache.sv, and when its slots are busy. It needs no process: nothing
/// waits for a write to reach the cache, so writes are applied when the next read asks.
class L2Cache {
 public:
  struct Slot {
    Cycle last_job = 0;  ///< The cycle in which the last job that uses it ends.
    bool stale = false;
  };
  struct Lookup {
    bool hit = false;
    Slot* slot = nullptr;
  };

  explicit L2Cache(const arch::Config& config);

  /// Notes that memory acknowledges a write in `cycle`. Calls come in order.
  void expect_write(Cycle cycle, std::uint32_t address) { writes_.push_back({cycle, address}); }
  /// Applies the writes up to `now`, and says whether one takes the data port from a read granted
  /// then.
  bool apply_writes(Cycle now);
  Lookup read(std::uint32_t address);

  const L2Counters& counters() const { return counters_; }

 private:
  struct Write {
    Cycle cycle;
    std::uint32_t address;
  };

  std::uint32_t ways_;
  std::vector<Slot> slots_;
  std::uint32_t sets_;
  golden::CacheTags tags_;
  std::deque<Write> writes_;
  L2Counters counters_;
};

}  // namespace rastrum::timed
