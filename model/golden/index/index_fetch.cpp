#include "model/golden/index/index_fetch.hpp"

namespace rastrum::golden {

void IndexFetch::run() {
  while (!ports_.state.empty() && ports_.indices.has_room()) {
    const IndexList list(ports_.state.front());
    const std::uint32_t left = ports_.state.front().count - position_;
    const std::size_t batch = std::min<std::size_t>(left, Fifo<arch::VertexIndex>::kBatch);
    for (arch::VertexIndex& index : ports_.indices.extend(batch)) {
      index = list.at(ports_.memory, position_++);
    }
    ports_.counters.indices += batch;
    if (batch < left) continue;
    position_ = 0;
    const bool is_last = instance_++ == ports_.state.front().later_instances;
    ports_.indices.push(list.ending(is_last));
    if (is_last) {
      ports_.state.pop();
      instance_ = 0;
    }
  }
}

}  // namespace rastrum::golden
