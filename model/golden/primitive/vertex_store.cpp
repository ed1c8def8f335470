#include "model/golden/primitive/vertex_store.hpp"

#include <bit>
#include <numeric>

#include "model/golden/common/transpose.hpp"

namespace rastrum::golden {

// A displaced vertex can be in a primitive that is completed ten references later. Any eight
// references queue an item, so that primitive has been read once a queueful more have gone by.
// `write` runs up to three vertices ahead of the hardware, which stores a quad lane by lane.
static_assert(arch::kSpareVertices >=
              10 + 8 * arch::kAssembledDepth + arch::kVerticesLoadedAhead + 3);
static_assert(std::has_single_bit(arch::kSpareVertices));

VertexStore::VertexStore(std::uint32_t entries)
    : data_(arch::kSpareVertices + entries + 1),
      entries_(entries),
      parked_(arch::kSpareVertices + entries) {
  std::iota(spares_.begin(), spares_.end(), 0);
  std::iota(entries_.begin(), entries_.end(), arch::kSpareVertices);
}

void VertexStore::write(const arch::QuadBeat& beat, std::uint32_t slot, bool is_last_slot) {
  const Uint4Tag tag;
  Uint4 rows[4];
  for (int i = 0; i < 4; ++i) rows[i] = hn::LoadU(tag, beat.value[i].data());
  transpose(rows[0], rows[1], rows[2], rows[3]);
  const int count = std::popcount(beat.lanes);
  for (int lane = 0; lane < count; ++lane) {
    hn::StoreU(rows[lane], tag, data_[spares_[(loaded_ + lane) % spares_.size()]][slot].data());
  }
  if (is_last_slot) loaded_ += count;
}

}  // namespace rastrum::golden
