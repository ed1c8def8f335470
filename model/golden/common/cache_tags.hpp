#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

/// The tags of a set-associative cache. A miss takes its way at once, whatever is in flight, so
/// hits and misses depend only on the order of the look-ups. Empty ways fill from way 0.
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
        hits_refresh_(replacement == arch::Replacement::kLru),
        filled_(sets),
        tags_(sets * ways),
        stamps_(sets * ways) {}

  Lookup look_up(std::uint32_t set, std::uint32_t tag) {
    std::uint32_t* const tags = &tags_[set * ways_];
    std::uint64_t* const stamps = &stamps_[set * ways_];
    std::uint32_t& filled = filled_[set];
    for (std::uint32_t way = 0; way < filled; ++way) {
      if (tags[way] != tag) continue;
      if (hits_refresh_) stamps[way] = ++clock_;
      return {.hit = true, .way = way};
    }
    Lookup miss{.evicts = filled == ways_};
    miss.way = miss.evicts ? std::min_element(stamps, stamps + ways_) - stamps : filled++;
    if (miss.evicts) miss.evicted_tag = tags[miss.way];
    tags[miss.way] = tag;
    stamps[miss.way] = ++clock_;
    return miss;
  }

  void invalidate() { std::ranges::fill(filled_, 0); }

 private:
  std::uint32_t ways_;
  bool hits_refresh_;
  std::uint64_t clock_ = 0;
  std::vector<std::uint32_t> filled_;
  std::vector<std::uint32_t> tags_;
  std::vector<std::uint64_t> stamps_;
};

}  // namespace rastrum::golden
