#pragma once

#include <array>
#include <cstdint>

#include "firmware/api/commands.hpp"

// virgl's numbers for formats and primitives.
namespace rastrum::record {

/// One bit for each virgl format.
using FormatMask = std::array<std::uint32_t, 16>;

FormatMask texture_formats();
FormatMask target_formats();
FormatMask window_formats();
/// One bit for each kind of primitive that a trace can hold.
std::uint32_t primitive_mask();

using Swizzles = std::array<api::Swizzle, 4>;

/// The swizzle of a view, once its format is texture_format().
Swizzles view_swizzle(std::uint32_t virgl_format, Swizzles swizzle);

// These throw InputError for a format that a trace cannot hold.
api::Format texture_format(std::uint32_t virgl_format);
/// With only `type`, `components` and `bgra` set.
api::SetVertexAttribute vertex_format(std::uint32_t virgl_format);

}  // namespace rastrum::record
