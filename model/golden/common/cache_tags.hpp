#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

/// The tags of a set-associative cache of up to 64 ways. A miss takes its way at once, whatever is
/// in flight, so hits and misses depend only on the order of the look-ups within each set. Empty
/// ways fill from way 0.
class CacheTags {
 public:
  struct Lookup {
    bool hit = false;
    bool evicts = false;
    std::uint32_t way = 0;
    std::uint32_t evicted_tag = 0;
  };

  CacheTags(std::uint32_t sets, std::uint32_t ways,
            arch::Replacement replacement = arch::Replacement::kLru)
      : ways_(ways),
        replacement_(replacement),
        filled_(sets),
        tags_(sets * ways),
        history_(sets * ways) {}

  Lookup look_up(std::uint32_t set, std::uint64_t tag) {
    std::uint64_t* const tags = &tags_[set * ways_];
    std::uint64_t* const history = &history_[set * ways_];
    std::uint32_t& filled = filled_[set];
    for (std::uint32_t way = 0; way < filled; ++way) {
      if (tags[way] != tag) continue;
      if (replacement_ == kLru) {
        history[way] = ++clock_;
      } else if (replacement_ == kTree) {
        point_away(*history, way);
      }
      return {.hit = true, .way = way};
    }
    Lookup miss{.evicts = filled == ways_};
    if (replacement_ == kLru || replacement_ == kFifo) {
      miss.way = miss.evicts ? std::min_element(history, history + ways_) - history : filled++;
      history[miss.way] = ++clock_;
    } else if (replacement_ == kTree) {
      miss.way = miss.evicts ? pointed_at(*history) : filled++;
      point_away(*history, miss.way);
    } else {
      miss.way = miss.evicts ? *history * ways_ >> 16 : filled++;
      *history = miss.evicts ? next_random(*history) : kRandomSeed;
    }
    if (miss.evicts) miss.evicted_tag = tags[miss.way];
    tags[miss.way] = tag;
    return miss;
  }

  /// The way that holds `tag`, if any. It changes nothing.
  std::optional<std::uint32_t> peek(std::uint32_t set, std::uint64_t tag) const {
    for (std::uint32_t way = 0; way < filled_[set]; ++way) {
      if (tags_[set * ways_ + way] == tag) return way;
    }
    return std::nullopt;
  }

  void invalidate() { std::ranges::fill(filled_, 0); }

 private:
  using enum arch::Replacement;
  static constexpr std::uint16_t kRandomSeed = 0xace1;

  /// Bit n of a tree is the node between ways n - 1 and n, and is set if it points at the higher.
  void point_away(std::uint64_t& tree, std::uint32_t way) const {
    for (std::uint32_t half = 1; half < ways_; half *= 2) {
      const std::uint64_t node = std::uint64_t{1} << ((way & -half) | half);
      tree = (way & half) != 0 ? tree & ~node : tree | node;
    }
  }

  std::uint32_t pointed_at(std::uint64_t tree) const {
    std::uint32_t way = 0;
    for (std::uint32_t half = std::bit_floor(ways_ - 1); half != 0; half /= 2) {
      if (way + half < ways_ && (tree >> (way + half) & 1) != 0) way += half;
    }
    return way;
  }

  /// A xorshift register of period 65,535.
  static std::uint16_t next_random(std::uint16_t state) {
    state ^= state << 7;
    state ^= state >> 9;
    return state ^ state << 8;
  }

  std::uint32_t ways_;
  arch::Replacement replacement_;
  std::uint64_t clock_ = 0;
  std::vector<std::uint32_t> filled_;
  std::vector<std::uint64_t> tags_;
  /// A time stamp for each way; or, in a set's first word, its tree or its shift register.
  std::vector<std::uint64_t> history_;
};

}  // namespace rastrum::golden
