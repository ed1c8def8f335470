// BC6H and BC7: one texel from a block in each lane. `texel` is 4 y + x.
#pragma once

#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// As four halves. A reserved mode gives opaque black.
Element decode_bc6h(const Element& block, Ints texel, bool is_signed);

/// As r8g8b8a8. The reserved mode gives transparent black.
Ints decode_bc7(const Element& block, Ints texel);

}  // namespace rastrum::golden::texel
