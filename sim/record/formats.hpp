#pragma once

#include <array>
#include <cstdint>

#include "firmware/api/commands.hpp"

// virgl's numbers for formats.
namespace rastrum::record {

/// One bit for each virgl format.
using FormatMask = std::array<std::uint32_t, 16>;

FormatMask texture_formats();
FormatMask color_target_formats();

// These throw InputError for a format that a trace cannot hold.
api::Format texture_format(std::uint32_t virgl_format);
/// With only `type`, `components` and `bgra` set.
api::SetVertexAttribute vertex_format(std::uint32_t virgl_format);

}  // namespace rastrum::record
