#include "model/golden/format/decompress.hpp"

#include "model/golden/format/blocks.hpp"

namespace rastrum::golden::texel {

Element decompress(arch::Format format, arch::Number /*number*/, const Element& block, Ints texel) {
  using enum arch::Format;
  const auto word = [](Ints value) { return Element{value, ints(0), ints(0), ints(0)}; };
  const auto with_alpha = [&](Ints color, Ints alpha) {
    return word((color & ints(0xffffff)) | hn::ShiftLeft<24>(alpha));
  };
  switch (format) {
    case kBc1Rgb: return with_alpha(decode_bc_color(block[0], block[1], texel, true), ints(0xff));
    case kBc1Rgba: return word(decode_bc_color(block[0], block[1], texel, true));
    case kBc2:
      return with_alpha(decode_bc_color(block[2], block[3], texel, false),
                        decode_bc2_alpha(block[0], block[1], texel));
    case kBc3:
      return with_alpha(decode_bc_color(block[2], block[3], texel, false),
                        decode_bc3_alpha(block[0], block[1], texel));
    case kEtc1: return with_alpha(decode_etc1(block[0], block[1], texel), ints(0xff));
    default: return arch::is_compressed(format) ? word(ints(0)) : block;
  }
}

}  // namespace rastrum::golden::texel
