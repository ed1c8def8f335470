#include "model/golden/format/decompress.hpp"

#include "model/golden/format/bptc.hpp"
#include "model/golden/format/etc.hpp"
#include "model/golden/format/s3tc.hpp"

namespace rastrum::golden::texel {

[[gnu::flatten]] Element decompress(arch::Format format, arch::Number number, const Element& block,
                                    Ints texel) {
  using enum arch::Format;
  const bool is_snorm = number == arch::Number::kSnorm;
  const auto word = [](Ints value) { return Element{value, ints(0), ints(0), ints(0)}; };
  const auto with_alpha = [&](Ints color, Ints alpha) {
    return word((color & ints(0xffffff)) | hn::ShiftLeft<24>(alpha));
  };
  const auto bc_color = [&](std::size_t at) {
    return decode_bc_color(block[at], block[at + 1], texel, at == 0);
  };
  const auto bc4 = [&](std::size_t at) {
    return decode_bc4(block[at], block[at + 1], texel, is_snorm);
  };
  const auto eac11 = [&](std::size_t at) {
    return decode_eac11(block[at], block[at + 1], texel, is_snorm);
  };
  switch (format) {
    case kBc1Rgb: return with_alpha(bc_color(0), ints(0xff));
    case kBc1Rgba: return word(bc_color(0));
    case kBc2: return with_alpha(bc_color(2), decode_bc2_alpha(block[0], block[1], texel));
    case kBc3: return with_alpha(bc_color(2), decode_bc3_alpha(block[0], block[1], texel));
    case kBc4: return word(bc4(0));
    case kBc5: return word(bc4(0) | hn::ShiftLeft<16>(bc4(2)));
    case kBc6h: return decode_bc6h(block, texel, number != arch::Number::kUnsignedFloat);
    case kBc7: return word(decode_bc7(block, texel));
    case kEtc1:
    case kEtc2Rgba1: return word(decode_etc2_color(block[0], block[1], texel, format != kEtc1));
    case kEtc2Rgba:
      return with_alpha(decode_etc2_color(block[2], block[3], texel, false),
                        decode_eac_alpha(block[0], block[1], texel));
    case kEacR11: return word(eac11(0));
    case kEacRg11: return word(eac11(0) | hn::ShiftLeft<16>(eac11(2)));
    default: return block;
  }
}

}  // namespace rastrum::golden::texel
