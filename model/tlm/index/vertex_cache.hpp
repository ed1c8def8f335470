#pragma once

#include "model/golden/index/vertex_cache.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class VertexCache : public Unit<arch::VertexCacheUnit> {
 public:
  VertexCache(const Ports& ports, Scheduler& scheduler);

 private:
  Task look_up();
  Task send();

  golden::VertexTags tags_;
  Channel<golden::VertexTags::Outcome> outcomes_;
};

}  // namespace rastrum::timed
