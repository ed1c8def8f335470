#pragma once

#include "sim/import/texture.hpp"

namespace rastrum::importer {

/// One frame that uploads the whole texture, and has the GPU copy the first layer, face or slice
/// of `level` to an RGBA8 picture of the same size.
std::vector<api::Command> texture_frame(Texture texture, std::uint32_t level);

}  // namespace rastrum::importer
