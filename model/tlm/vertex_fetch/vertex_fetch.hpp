#pragma once

#include "model/arch/contract/vertex_fetch.hpp"
#include "model/golden/common/fifo.hpp"
#include "model/golden/vertex_fetch/quad_gatherer.hpp"
#include "model/golden/vertex_fetch/vertex_fetch_cache.hpp"
#include "model/tlm/common/unit.hpp"

namespace rastrum::timed {

class VertexFetch : public Unit<arch::VertexFetchUnit> {
 public:
  VertexFetch(const Ports& ports, Scheduler& scheduler);

 private:
  /// One element in one line, or a marker.
  struct Step {
    bool miss = false;
    bool ends_beat = false;
  };

  Task gather();
  Task look_up();
  Task request_lines();
  Task convert();

  golden::VertexFetchCache cache_;
  Channel<golden::VertexQuad> quads_;
  Channel<Step> steps_;
  Channel<arch::ReadRequest> misses_;
  golden::Fifo<arch::QuadBeat> beats_;  // Read at the look-up, and waiting for their last steps.
};

}  // namespace rastrum::timed
