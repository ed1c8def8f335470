// The letters after the dot of a TGSI register. Each function also accepts that there is no dot.
#pragma once

#include <array>

#include "firmware/compiler/compiler.hpp"
#include "firmware/compiler/scanner.hpp"

namespace rastrum::compiler::tgsi {

using Swizzle = std::array<std::uint8_t, 4>;

ComponentMask read_write_mask(Scanner& text);
Swizzle read_swizzle(Scanner& text);
/// That of a texel offset may also have two or three letters.
Swizzle read_offset_swizzle(Scanner& text);

}  // namespace rastrum::compiler::tgsi
