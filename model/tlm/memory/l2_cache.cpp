#include "model/tlm/memory/l2_cache.hpp"

#include "model/arch/contract/common.hpp"

namespace rastrum::timed {

L2Cache::L2Cache(const arch::Config& config)
    : ways_(config.l2_cache.ways),
      slots_(config.l2_cache.size_bytes / arch::kLineBytes),
      sets_(slots_.size() / ways_),
      tags_(sets_, ways_) {}

bool L2Cache::apply_writes(Cycle now) {
  bool updates_now = false;
  for (; !writes_.empty() && writes_.front().cycle <= now; writes_.pop_front()) {
    const auto [cycle, address] = writes_.front();
    const std::uint32_t line = address / arch::kLineBytes;
    const std::uint32_t set = line & (sets_ - 1);
    if (const auto way = tags_.peek(set, line)) {
      Slot& slot = slots_[set * ways_ + *way];
      const bool busy = slot.last_job > cycle;
      slot.stale |= busy;
      updates_now = !busy && cycle == now;
    }
  }
  return updates_now;
}

L2Cache::Lookup L2Cache::read(std::uint32_t address) {
  const std::uint32_t line = address / arch::kLineBytes;
  const std::uint32_t set = line & (sets_ - 1);
  const golden::CacheTags::Lookup found = tags_.look_up(set, line);
  Slot& slot = slots_[set * ways_ + found.way];
  const bool hit = found.hit && !slot.stale;
  slot.stale = false;
  ++(hit ? counters_.hits : counters_.misses);
  return {hit, &slot};
}

}  // namespace rastrum::timed
