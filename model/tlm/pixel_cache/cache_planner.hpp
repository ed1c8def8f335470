#pragma once

#include "model/arch/memory.hpp"
#include "model/arch/surface.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/golden/common/fifo.hpp"
#include "model/golden/pixel_cache/line_codec.hpp"

namespace rastrum::timed {

/// What each access of a pixel cache evicts and fetches. That depends on their order alone, so it
/// is settled as the client's kernels write memory, while memory still shows what a line holds.
class CachePlanner {
 public:
  struct Access {
    std::uint32_t address = 0;  ///< Of the quad's first pixel.
    std::uint16_t user = 0;     ///< The client's own.
    arch::Token token{};
    std::uint8_t pixels = 0;
    std::uint8_t extra_cycles = 0;
    bool reads = false;
    bool writes = false;   ///< It may, as far as the look-up can tell.
    bool dirties = false;  ///< It does.
  };

  /// A target, as add() wants it.
  struct Planes {
    explicit Planes(const arch::Target& planes = {}) : target(planes), shape(planes.format) {}
    arch::Target target;
    arch::TileShape shape;
  };

  struct Counters {
    std::uint64_t& hits;
    std::uint64_t& misses;
    std::uint64_t& cleared_fills;
    std::uint64_t& half_writes;
    std::uint64_t& read_bytes;
    std::uint64_t& write_bytes;
    std::uint64_t& expand_bytes;
  };

  /// The next access: to the quad at even `x` and `y`. Fill in the rest, and then commit().
  Access& add(const Planes& planes, std::uint32_t plane, std::uint32_t x, std::uint32_t y) {
    const std::uint32_t base = planes.target.address + plane * planes.target.plane_bytes;
    // The plane's address is folded in, so that the planes of a pixel lie in different sets.
    const std::uint32_t first = base / arch::kLineBytes;
    const std::uint32_t fold = first ^ first >> 4 ^ first >> 8 ^ first >> 12 ^ first >> 16;
    set_ = ((x >> planes.shape.width_shift ^ fold) & last_set_) ^
           reversed_rows_[y >> planes.shape.height_shift & last_set_];
    Job& job = planned_.extend(1)[0];
    job = {};
    job.access.address =
        base + planes.shape.offset_bytes(x & ~1U, y & ~1U, planes.target.tiles_per_row);
    newest_ = &job;
    return job.access;
  }
  /// Memory must hold what this access leaves in its line, and nothing that a later one does.
  void commit() {
    if (newest_->access.reads || newest_->access.writes) plan(*newest_);
  }
  /// Ends a draw, and does to memory what its command does.
  void add_token(arch::Token token, const arch::CacheCommand& command);

 protected:
  struct Job {
    Access access{};
    std::uint32_t victim = 0;          ///< The address of its write-back, with kHalfLineFlag.
    std::uint16_t earlier_cycles = 0;  ///< That an expansion spends finding it.
    std::uint16_t later_cycles = 0;    ///< After a flush, until the look-up goes on.
    std::uint16_t slot = 0;
    bool misses = false;
    bool searches = false;  ///< It waits for its line's write-back.
    bool fills = false;
    bool fetches = false;  ///< Its fill comes from memory.
    bool half = false;     ///< What it fetches.
    bool evicts = false;   ///< A line that may be dirty.
    bool writes_back = false;
    bool flushes = false;
    bool expands = false;  ///< It is the cache's own, and the client sees nothing of it.
  };

  static constexpr std::uint32_t kEndOfFlush = ~0U;

  CachePlanner(std::uint32_t lines, std::uint32_t ways, arch::Memory& memory,
               const Counters& counters);

  golden::Fifo<Job>& planned() { return planned_; }
  /// The addresses that the planned flushes write, each followed by kEndOfFlush.
  golden::Fifo<std::uint32_t>& flushed_lines() { return flushed_lines_; }

 private:
  enum class State : std::uint8_t { kCleared, kHalf, kPlain };

  struct Region {
    arch::CacheCommand command{};
    std::vector<State> states;  ///< Empty if there is no region.
  };

  struct Slot {
    golden::LineWords words{};  ///< Kept if it `packs`.
    Region* region = nullptr;
    std::uint32_t line = 0;
    bool whole = false;
    bool written = false;
    bool dirty = false;
    bool packs = false;
  };

  static constexpr std::uint32_t kNoLine = ~0U;

  static State& state_of(const Slot& slot) {
    return slot.region->states[slot.line - slot.region->command.address / arch::kLineBytes];
  }

  void plan(Job& job);
  void replace(Job& job, Slot& slot, std::uint32_t line);
  void fill(Job& job, Slot& slot);
  /// Returns the address of the write.
  std::uint32_t write_back(Slot& slot);
  void flush(Job& job);
  void expand(Region& region);

  arch::Memory& memory_;
  Counters counters_;
  std::uint32_t ways_;
  std::uint32_t last_set_;
  std::vector<std::uint16_t> reversed_rows_;  ///< One for each set.
  golden::CacheTags tags_;
  std::vector<Slot> slots_;
  std::array<Region, arch::kCacheRegions> regions_;
  golden::Fifo<Job> planned_;
  golden::Fifo<std::uint32_t> flushed_lines_;
  Job* newest_ = nullptr;
  std::uint32_t set_ = 0;
  std::uint32_t newest_line_ = kNoLine;
  std::uint32_t newest_slot_ = 0;
};

}  // namespace rastrum::timed
