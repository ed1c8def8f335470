// A sampler's registers.
#pragma once

#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

/// Fills `sampler`, apart from its addresses, and gives the levels that it can reach. A texture
/// that is incomplete, or not of the shader's kind, has none, and reads as (0, 0, 0, 1).
std::span<Storage> set_sampler(const api::SetTexture& set, compiler::SamplerTarget target,
                               Resource& texture, arch::Sampler& sampler);

}  // namespace rastrum::driver
