#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/arch/contract/vertex_fetch.hpp"
#include "model/golden/common/cache_tags.hpp"

namespace rastrum::golden {

/// Which lines the vertex fetch cache holds. It counts its hits and misses.
class VertexFetchCache {
 public:
  VertexFetchCache(const arch::Config& config, arch::VertexFetchUnit::Counters& counters)
      : counters_(counters),
        set_mask_(config.vertex_fetch_cache.size_bytes / arch::kLineBytes /
                      config.vertex_fetch_cache.ways -
                  1),
        tags_(set_mask_ + 1, config.vertex_fetch_cache.ways),
        newest_(set_mask_ + 1, kNoLine) {}

  /// True on a miss.
  bool look_up(std::uint32_t line) {
    const std::uint32_t set = line & set_mask_;
    // Most look-ups find the newest line of their set, and so change nothing.
    const bool misses = newest_[set] != line && !tags_.look_up(set, line).hit;
    newest_[set] = line;
    ++(misses ? counters_.vertex_fetch_cache_misses : counters_.vertex_fetch_cache_hits);
    return misses;
  }

  void invalidate() {
    tags_.invalidate();
    std::ranges::fill(newest_, kNoLine);
  }

 private:
  static constexpr std::uint32_t kNoLine = UINT32_MAX;

  arch::VertexFetchUnit::Counters& counters_;
  std::uint32_t set_mask_;
  CacheTags tags_;
  std::vector<std::uint32_t> newest_;
};

}  // namespace rastrum::golden
