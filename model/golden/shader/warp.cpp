#include "model/golden/shader/warp.hpp"

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden {
namespace {

constexpr Uint4Tag kQuad;

HWY_INLINE auto quad_mask(unsigned lanes) {
  static constexpr std::array<std::uint32_t, 4> kBits{1, 2, 4, 8};
  return hn::TestBit(hn::Set(kQuad, lanes), hn::LoadU(kQuad, kBits.data()));
}

HWY_INLINE const Row& output_row(const Warp& warp, const arch::ShaderState& state, unsigned word) {
  word += state.output_base;
  return state.local_outputs ? warp.local[word] : warp.registers[word % arch::kShaderRegisters];
}

HWY_INLINE void copy_slot(const Warp& warp, const arch::ShaderState& state, unsigned quad,
                          unsigned slot, hn::Mask<Uint4Tag> lanes, unsigned components,
                          arch::QuadBeat& beat) {
#pragma GCC unroll 4
  for (unsigned component = 0; component < 4; ++component) {
    const Row& source = output_row(warp, state, 4 * slot + component);
    const Uint4 value = (components >> component & 1) != 0
                            ? hn::IfThenElseZero(lanes, hn::LoadU(kQuad, &source[4 * quad]))
                            : hn::Zero(kQuad);
    hn::StoreU(value, kQuad, beat.value[component].data());
  }
}

}  // namespace

void Warp::reserve_local(const arch::ShaderState& state) {
  local_words = state.local_words;
  const unsigned words =
      std::max<unsigned>({local_words, state.local_inputs ? 4U * state.input_count : 0,
                          state.local_outputs ? state.output_base + 4U * state.output_count : 0});
  if (local.size() < words) local.resize(words);
}

std::array<std::uint32_t, 4> Warp::output_counts(const arch::ShaderState& state,
                                                 unsigned quad) const {
  const Uint4 asked = hn::LoadU(kQuad, &output_row(*this, state, 0)[4 * quad]);
  const Uint4 held = hn::Min(asked, hn::Set(kQuad, state.output_count - 1));
  std::array<std::uint32_t, 4> counts;
  hn::StoreU(hn::IfThenElseZero(quad_mask(stopped ? 0 : lanes_of(lanes, quad)), held), kQuad,
             counts.data());
  return counts;
}

void Warp::unload(const arch::ShaderState& state, unsigned quad, unsigned slot,
                  arch::QuadBeat& beat) const {
  const std::uint8_t alive = lanes_of(lanes, quad);
  if (!state.counted_outputs) [[likely]] {
    copy_slot(*this, state, quad, slot, quad_mask(alive),
              stopped ? 0 : state.output_components[slot], beat);
  } else if (const auto counts = output_counts(state, quad); slot == 0) {
    beat.value = {counts};
  } else {
    copy_slot(*this, state, quad, slot, hn::Set(kQuad, slot - 1) < hn::LoadU(kQuad, counts.data()),
              0xf, beat);
  }
  beat.token = arch::Token::kData;
  beat.lanes = alive;
  beat.closes_warp = false;
}

void write_back(const FetchTag& fetched, const arch::TexelQuad& texels) {
  const FetchTag tag = fetched;  // A copy, which the stores cannot alias.
  const auto mask = quad_mask(tag.lanes);
#pragma GCC unroll 4
  for (unsigned component = 0; component < 4; ++component) {
    if ((tag.write_mask >> component & 1) == 0) continue;
    auto& target = tag.warp->registers[(tag.destination + component) % arch::kShaderRegisters];
    hn::BlendedStore(hn::LoadU(kQuad, texels.value[component].data()), mask, kQuad,
                     &target[4 * tag.quad]);
  }
}

}  // namespace rastrum::golden
