#include "model/tlm/pixel_cache/cache_planner.hpp"

#include "model/arch/contract/memory.hpp"
#include "model/golden/pixel_cache/cache_command.hpp"

namespace rastrum::timed {

using arch::kLineBytes;

constexpr std::uint32_t kHalfBytes = kLineBytes / 2;

CachePlanner::CachePlanner(std::uint32_t lines, std::uint32_t ways, arch::Memory& memory,
                           const Counters& counters)
    : memory_(memory),
      counters_(counters),
      ways_(ways),
      last_set_(lines / ways - 1),
      reversed_rows_(lines / ways),
      tags_(lines / ways, ways),
      slots_(lines) {
  const std::size_t sets = reversed_rows_.size();
  for (std::size_t row = 1; row < sets; ++row) {
    reversed_rows_[row] = reversed_rows_[row / 2] / 2 | row % 2 * sets / 2;
  }
}

void CachePlanner::plan(Job& job) {
  const Access& access = job.access;
  const std::uint32_t line = access.address / kLineBytes;
  // Another look-up of the newest line would change nothing in the tags.
  if (line != newest_line_) {
    const golden::CacheTags::Lookup found = tags_.look_up(set_, line);
    newest_line_ = line;
    newest_slot_ = set_ * ways_ + found.way;
    if (!found.hit) replace(job, slots_[newest_slot_], line);
  }
  ++(job.misses ? counters_.misses : counters_.hits);
  job.slot = newest_slot_;
  Slot& slot = slots_[newest_slot_];
  if (job.searches || (access.reads && !slot.whole)) fill(job, slot);
  slot.written |= access.writes;
  slot.dirty |= access.writes && access.dirties;
  if (slot.packs) slot.words = memory_.load<golden::LineWords>(std::size_t{line} * kLineBytes);
}

void CachePlanner::replace(Job& job, Slot& slot, std::uint32_t line) {
  job.misses = true;
  job.evicts = slot.written;
  job.writes_back = slot.dirty;
  job.victim = slot.dirty ? write_back(slot) : slot.line * kLineBytes;
  slot.line = line;
  slot.whole = slot.written = slot.packs = false;
  slot.region = nullptr;
  for (Region& region : regions_) {
    if (line - region.command.address / kLineBytes < region.states.size()) slot.region = &region;
  }
  job.searches = slot.region != nullptr;
}

void CachePlanner::fill(Job& job, Slot& slot) {
  const State state = slot.region != nullptr ? state_of(slot) : State::kPlain;
  job.searches = true;
  if (state == State::kPlain && !job.access.reads) return;
  job.fills = slot.whole = true;
  job.fetches = state != State::kCleared;
  job.half = state == State::kHalf;
  if (job.fetches) {
    counters_.read_bytes += job.half ? kHalfBytes : kLineBytes;
  } else {
    ++counters_.cleared_fills;
  }
  if (slot.region == nullptr) return;
  const arch::CacheCommand& command = slot.region->command;
  slot.packs = command.codec != arch::LineCodec::kNone &&
               (!command.revisits_only || (job.fetches && job.access.reads));
}

std::uint32_t CachePlanner::write_back(Slot& slot) {
  const bool half = slot.packs && golden::fits_half(slot.region->command.codec,
                                                    slot.region->command.narrow, slot.words);
  if (slot.region != nullptr) state_of(slot) = half ? State::kHalf : State::kPlain;
  slot.dirty = false;
  counters_.half_writes += half;
  counters_.write_bytes += half ? kHalfBytes : kLineBytes;
  return slot.line * kLineBytes | (half ? arch::kHalfLineFlag : 0);
}

void CachePlanner::add_token(arch::Token token, const arch::CacheCommand& command) {
  Job job;
  job.access.token = token;
  if (token == arch::Token::kBarrier || command.op != arch::CacheOp::kNone) flush(job);
  Region& region = regions_[command.region];
  if (command.op == arch::CacheOp::kClear) {
    golden::execute(command, memory_);
    region.command = command;
    region.states.assign(command.lines, State::kCleared);
    job.later_cycles = (command.lines - 1) / arch::kLineStatesPerWord + 1;
  }
  planned_.push(job);
  if (command.op == arch::CacheOp::kExpand && !region.states.empty()) expand(region);
}

void CachePlanner::flush(Job& job) {
  job.flushes = true;
  for (Slot& slot : slots_) {
    slot.written = false;
    if (slot.dirty) flushed_lines_.push(write_back(slot));
  }
  flushed_lines_.push(kEndOfFlush);
  tags_.invalidate();
  newest_line_ = kNoLine;
}

void CachePlanner::expand(Region& region) {
  // A word of states takes two cycles to arrive, and one to be seen to have no more lines.
  constexpr std::uint32_t kArrivalCycles = 2;
  // Each line passes through slot 0, where it displaces the one before.
  Job job{.misses = true, .fills = true, .evicts = true, .expands = true};
  for (std::uint32_t i = 0; i < region.states.size(); ++i) {
    if (i % arch::kLineStatesPerWord == 0) job.earlier_cycles += kArrivalCycles + (i != 0);
    if (region.states[i] == State::kPlain) continue;
    job.access.address = region.command.address + i * kLineBytes;
    job.fetches = job.half = region.states[i] == State::kHalf;
    counters_.expand_bytes += kLineBytes + (job.half ? kHalfBytes : 0);
    planned_.push(job);
    job.earlier_cycles = 0;
    job.victim = job.access.address;
    job.writes_back = true;
  }
  if (job.writes_back) flushed_lines_.push(job.victim);
  flushed_lines_.push(kEndOfFlush);
  ++job.earlier_cycles;
  planned_.push({.earlier_cycles = job.earlier_cycles, .flushes = true, .expands = true});
  region.states.clear();
}

}  // namespace rastrum::timed
