#pragma once

#include "model/arch/contract/index.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/golden/common/unit.hpp"

namespace rastrum::golden {

/// The tags of the post-T&L cache, and the count that closes a part-full warp.
class VertexTags {
 public:
  struct Outcome {
    arch::VertexReference reference;
    arch::VertexRequest request;

    bool sends_request() const {
      return request.has_vertex || request.closes_warp || request.token != arch::Token::kData;
    }
  };

  explicit VertexTags(const arch::Config& config)
      : tags_(1, config.vertex_cache.entries, config.vertex_cache.replacement) {}

  Outcome look_up(const arch::VertexIndex& index, arch::VertexCacheUnit::Counters& counters);

 private:
  CacheTags tags_;
  std::uint32_t warp_vertices_ = 0;
  std::uint32_t warp_references_ = 0;
  bool starts_instance_ = false;
};

class VertexCache : public Unit<arch::VertexCacheUnit> {
 public:
  explicit VertexCache(const Ports& ports) : Unit(ports), tags_(ports.config) {}
  void run();

 private:
  VertexTags tags_;
};

}  // namespace rastrum::golden
