#include "model/golden/shader/warp.hpp"

#include "model/golden/numeric/simd.hpp"

namespace rastrum::golden {
namespace {

constexpr Uint4Tag kQuad;

HWY_INLINE auto quad_mask(unsigned lanes) {
  static constexpr std::array<std::uint32_t, 4> kBits{1, 2, 4, 8};
  return hn::TestBit(hn::Set(kQuad, lanes), hn::LoadU(kQuad, kBits.data()));
}

}  // namespace

void Warp::unload(const arch::ShaderState& state, unsigned quad, unsigned slot,
                  arch::QuadBeat& beat) const {
  const std::uint8_t alive = lanes_of(lanes, quad);
  const auto mask = quad_mask(alive);
  const unsigned components = stopped ? 0 : state.output_components[slot];
  const unsigned first = state.output_base + 4 * slot;
#pragma GCC unroll 4
  for (unsigned component = 0; component < 4; ++component) {
    const auto& source = registers[(first + component) % arch::kShaderRegisters];
    const Uint4 value = (components >> component & 1) != 0
                            ? hn::IfThenElseZero(mask, hn::Load(kQuad, &source[4 * quad]))
                            : hn::Zero(kQuad);
    hn::StoreU(value, kQuad, beat.value[component].data());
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
