// A sampler's registers, apart from its addresses.
#pragma once

#include "firmware/compiler/compiler.hpp"
#include "firmware/driver/resources.hpp"

namespace rastrum::driver {

arch::Filter filter_of(api::Filter filter);

/// Gives false, and leaves `sampler` alone, for a texture that is incomplete or not of the shader's
/// kind.
bool set_sampler(const api::SetTexture& set, const compiler::SamplerUse& use, Resource& texture,
                 arch::Sampler& sampler);

}  // namespace rastrum::driver
