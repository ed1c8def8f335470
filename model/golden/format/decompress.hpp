// From a compressed block to one of its texels.
#pragma once

#include "model/golden/format/channels.hpp"
#include "model/golden/format/element.hpp"

namespace rastrum::golden::texel {

/// Texel 4 y + x of each lane's block, as an element of `decompressed_format(format)` whose other
/// words are zero. An uncompressed element comes back as it is.
Element decompress(arch::Format format, arch::Number number, const Element& block, Ints texel);

}  // namespace rastrum::golden::texel
