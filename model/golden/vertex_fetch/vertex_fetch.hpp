#pragma once

#include "model/arch/contract/vertex_fetch.hpp"
#include "model/golden/common/unit.hpp"
#include "model/golden/vertex_fetch/quad_gatherer.hpp"
#include "model/golden/vertex_fetch/vertex_fetch_cache.hpp"

namespace rastrum::golden {

/// Reads the attributes of the vertices to shade, four vertices to a quad.
class VertexFetch : public Unit<arch::VertexFetchUnit> {
 public:
  explicit VertexFetch(const Ports& ports) : Unit(ports), cache_(ports.config, ports.counters) {}

  void run();

 private:
  void fetch(const VertexQuad& quad);

  QuadGatherer gatherer_;
  VertexFetchCache cache_;
};

}  // namespace rastrum::golden
