// ETC2 and EAC: one texel from the two words of half a block in each lane. `texel` is 4 y + x.
#pragma once

#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// As r8g8b8a8. With `punch_through`, the bit that would choose the differential mode says whether
/// the block is opaque.
Ints decode_etc2_color(Ints first, Ints second, Ints texel, bool punch_through);

Ints decode_eac_alpha(Ints first, Ints second, Ints texel);

/// As a UNORM or SNORM of 16 bits.
Ints decode_eac11(Ints first, Ints second, Ints texel, bool is_signed);

}  // namespace rastrum::golden::texel
