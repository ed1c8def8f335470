#include "model/golden/rop/color_writer.hpp"

#include "model/golden/numeric/arithmetic.hpp"

namespace rastrum::golden {
namespace {

bool splits_a_byte(std::uint32_t mask) { return mask != (mask & 0x01010101) * 0xff; }

Uint4 combined(unsigned logic_op, Uint4 source, Uint4 target) {
  const auto where = [&](unsigned bit, Uint4 bits) {
    return bits & each_pixel(-(logic_op >> bit & 1));
  };
  return where(0, hn::Not(source | target)) | where(1, hn::AndNot(source, target)) |
         where(2, hn::AndNot(target, source)) | where(3, source & target);
}

arch::QuadBeat with_alpha_one(arch::QuadBeat beat) {
  beat.value[kAlphaChannel].fill(fp::kOneBits);
  return beat;
}

}  // namespace

ColorWriter::ColorWriter(const arch::RopState& state, std::size_t target, arch::Memory& memory,
                         Fifo<arch::PixelQuad>* log)
    : memory_(memory),
      log_(log),
      target_(state.targets[target]),
      layout_(state.targets[target].format, state.rules[target]),
      rule_(state.rules[target]),
      constant_(state.blend_constant),
      blends_(rule_.blend && !rule_.has_logic_op && !layout_.is_integer()),
      reads_(rule_.has_logic_op || splits_a_byte(layout_.write_bits[0]) ||
             (blends_ && (uses_target(rule_.blend_color) || uses_target(rule_.blend_alpha)))),
      alpha_to_one_(state.alpha_to_one && !layout_.is_integer()) {
  if (layout_.is_small) fixed_.emplace(layout_, rule_, constant_, blends_);
}

HWY_INLINE Uint4 ColorWriter::store(std::uint8_t* first, std::size_t word, unsigned pixels,
                                    Uint4 value, Uint4 stored) const {
  if (rule_.has_logic_op) value = combined(rule_.logic_op, value, stored);
  const Uint4 bits = hn::IfThenElseZero(lanes_of(pixels), each_pixel(layout_.write_bits[word]));
  target_.store(hn::AndNot(bits, stored) | (value & bits), first, word);
  return value & bits;
}

HWY_INLINE Uint4 ColorWriter::write_small(std::uint8_t* first, const QuadPlace& place,
                                          SourceColors colors) const {
  const Uint4 stored = target_.load(first, 0);
  return store(first, 0, place.pixels, fixed_->apply(colors, stored, place.x, place.y), stored);
}

HWY_NOINLINE Uint4 ColorWriter::write_any(std::uint8_t* first, const QuadPlace& place,
                                          SourceColors colors) const {
  QuadVectors stored{};
  QuadVectors channels;
  QuadVectors words{};
  for (std::size_t word = 0; word < target_.words(); ++word) {
    stored[word] = target_.load(first, word);
  }
  if (blends_) channels = blend_floats(layout_, rule_, constant_, colors, stored);
  for (std::size_t i = 0; i < 4; ++i) {
    if (!layout_.writes(i)) continue;
    const texel::Channel& channel = layout_.channels[i];
    const Uint4 value = blends_ ? channels[i] : hn::LoadU(Uint4Tag{}, colors.first.value[i].data());
    words[channel.word] |= hn::ShiftLeftSame(encode_channel(channel, value), channel.shift);
  }
  Uint4 folded = each_pixel(0);
  for (std::size_t word = 0; word < target_.words(); ++word) {
    folded ^= store(first, word, place.pixels, words[word], stored[word]);
  }
  return folded;
}

void ColorWriter::write(const QuadPlace& place, SourceColors colors) const {
  const std::uint32_t address = target_.address_of(place.plane, place.x, place.y);
  std::array<std::uint8_t, arch::kLineBytes> outside;
  const auto line = memory_.view(address & ~(arch::kLineBytes - 1), arch::kLineBytes);
  const bool exists = line.size() == arch::kLineBytes;
  if (!exists) outside.fill(0);
  std::uint8_t* const first = (exists ? line.data() : outside.data()) + address % arch::kLineBytes;

  const auto write_from = [&](SourceColors sources) __attribute__((always_inline)) {
    return fixed_ ? write_small(first, place, sources) : write_any(first, place, sources);
  };
  const Uint4 written =
      alpha_to_one_ ? write_from({with_alpha_one(colors.first), with_alpha_one(colors.second)})
                    : write_from(colors);
  if (log_ == nullptr) return;
  arch::PixelQuad entry{.primitive_id = place.primitive_id,
                        .plane = place.plane,
                        .x = place.x,
                        .y = place.y,
                        .written = place.pixels};
  hn::StoreU(written, Uint4Tag{}, entry.value.data());
  log_->push(entry);
}

}  // namespace rastrum::golden
