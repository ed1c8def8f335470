#include "model/golden/depth/hierarchical_z.hpp"

#include "model/arch/bits.hpp"

namespace rastrum::golden {

using arch::Compare;

void HierarchicalZ::open(const arch::DepthStencilState& state, const SampleTester& tester) {
  const Compare compare = state.depth_compare;
  const bool less = compare == Compare::kLess || compare == Compare::kLessEqual;
  const bool greater = compare == Compare::kGreater || compare == Compare::kGreaterEqual;
  const DepthTest& back = tester.test_of(false);
  const DepthTest& front = tester.test_of(true);
  const bool moves =
      front.writes_depth() && compare != Compare::kNever && compare != Compare::kEqual;

  bool fits = arch::same_bits(state.target, owner_) &&
              (compare == Compare::kEqual || (reversed_ ? greater : less));
  if (moves && !fits) {
    forget();
    owner_ = state.target;
    reversed_ = greater;
    fits = less || greater;
  }
  culls_ = enabled_ && fits && state.target.format != arch::Format::kNone &&
           !back.failure_writes() && !front.failure_writes();
  learns_ = moves && !back.stencil_can_fail() && !front.stencil_can_fail();
  const bool is_float =
      owner_.format == arch::Format::kR32 || owner_.format == arch::Format::kR32g32;
  key_shift_ = is_float ? 6 : 0;
}

HierarchicalZ::Block& HierarchicalZ::block_of(const QuadSample& sample) {
  constexpr unsigned kColumnBits = arch::kBoundsColumnBits;
  constexpr unsigned kRowBits = arch::kBoundsRowBits;
  const unsigned x = sample.x / 8;
  const unsigned y = sample.y / 8;
  const unsigned plane = sample.plane;
  // Each bit of the plane halves the table, so the planes of a small target do not collide.
  const unsigned column = x % (1U << kColumnBits) ^ (plane & 1) << (kColumnBits - 1) ^
                          (plane >> 2) << (kColumnBits - 2);
  const unsigned row = y % (1U << kRowBits) ^ (plane >> 1 & 1) << (kRowBits - 1);
  const std::uint32_t tag = plane << 20 | y >> kRowBits << 10 | x >> kColumnBits;
  const std::size_t index = row << kColumnBits | column;
  if (index >= blocks_.size()) blocks_.resize(std::bit_ceil(index + 1));
  Block& block = blocks_[index];
  if (block.epoch != epoch_ || block.tag != tag) block = {.epoch = epoch_, .tag = tag};
  return block;
}

bool HierarchicalZ::look_up(const QuadSample& sample) {
  Block& block = block_of(sample);
  const unsigned place = (sample.y & 6) * 8 + (sample.x & 6) * 2;
  const Uint4 keys =
      hn::Xor(hn::ShiftRightSame(sample.depths, key_shift_), each_pixel(reversed_ ? kFarthest : 0));
  const Uint4 bounds = hn::IfThenElse(lanes_of(block.mask >> place & 0xf),
                                      each_pixel(block.masked_bound), each_pixel(block.bound));
  if ((sample.pixels & ~pixels_of(hn::Gt(as_ints(keys), as_ints(bounds)))) == 0) return true;
  if (!learns_) return false;

  // Whether it passes or not, a covered pixel ends up no farther than its incoming depth.
  const std::uint32_t farthest =
      hn::GetLane(hn::MaxOfLanes(Uint4Tag{}, hn::IfThenElseZero(lanes_of(sample.pixels), keys)));
  if (farthest >= block.bound) return false;
  // A surface well in front of the masked one takes its place.
  if (farthest + block.bound < 2 * block.masked_bound) block.mask = block.masked_bound = 0;
  block.mask |= std::uint64_t{sample.pixels} << place;
  block.masked_bound = std::max(block.masked_bound, farthest);
  if (block.mask == ~std::uint64_t{0}) {
    block.bound = block.masked_bound;
    block.mask = block.masked_bound = 0;
  }
  return false;
}

}  // namespace rastrum::golden
