#include "model/golden/rop/color_layout.hpp"

#include <cmath>

#include "model/golden/format/unpack.hpp"
#include "model/golden/numeric/convert.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {
namespace {

using arch::ChannelOrder;
using texel::Coding;

constexpr std::size_t kAbsent = 4;
constexpr int kLinearBits = 16;

/// The channel of the format that holds each of red, green, blue and alpha.
constexpr std::array<std::size_t, 4> places_of(ChannelOrder order) {
  switch (order) {
    case ChannelOrder::kBgra: return {2, 1, 0, 3};
    case ChannelOrder::kAlpha: return {kAbsent, kAbsent, kAbsent, 0};
    case ChannelOrder::kLuminanceAlpha: return {0, kAbsent, kAbsent, 1};
    case ChannelOrder::kIntensity: return {0, kAbsent, kAbsent, 0};
    default: return {0, 1, 2, 3};
  }
}

std::uint32_t largest_of(int bits) { return ~0U >> (32 - bits); }

/// The nearest sRGB code to each linear value.
const std::array<std::uint8_t, 1 << kLinearBits>& srgb_codes() {
  static const auto table = [] {
    std::array<std::uint8_t, 1 << kLinearBits> codes{};
    std::size_t begin = 0;
    for (int code = 0; code < 256; ++code) {
      const double x = std::min((code + 0.5) / 255.0, 1.0);
      const double linear = x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
      const auto end = code == 255 ? codes.size() : static_cast<std::size_t>(linear * 0xffff) + 1;
      for (; begin < end; ++begin) codes[begin] = code;
    }
    return codes;
  }();
  return table;
}

Uint4 to_srgb(Float4 linear) {
  std::array<std::uint32_t, 4> lanes;
  hn::StoreU(fp::to_unorm(linear, kLinearBits), Uint4Tag{}, lanes.data());
  for (std::uint32_t& lane : lanes) lane = srgb_codes()[lane];
  return hn::LoadU(Uint4Tag{}, lanes.data());
}

Uint4 to_snorm(Float4 value, int bits) {
  const Int4 size = as_ints(fp::to_unorm(hn::Abs(value), bits - 1));
  return as_uints(hn::IfNegativeThenElse(as_ints(value), hn::Neg(size), size));
}

/// To nearest even. Of 11 and 10 bits there is no sign, and a finite value stays finite.
Uint4 to_small_float(Float4 value, int bits) {
  const bool is_half = bits == 16;
  const int fraction = is_half ? 10 : bits - 5;
  const int dropped = 23 - fraction;
  const auto each = [](std::int32_t number) { return hn::Set(Int4Tag{}, number); };
  const Int4 infinity = each(31 << fraction);
  const Int4 size = as_ints(hn::Abs(value));
  const Int4 rebiased = size - each((127 - 15) << 23);
  const Int4 odd = hn::ShiftRightSame(rebiased, dropped) & each(1);
  Int4 code = hn::ShiftRightSame(rebiased + each((1 << (dropped - 1)) - 1) + odd, dropped);
  code = hn::IfThenElse(size < each((127 - 14) << 23), fp::to_fixed(as_floats(size), 14 + fraction),
                        hn::Min(code, infinity - each(is_half ? 0 : 1)));
  code = hn::IfThenElse(size == each(fp::kInfinityBits), infinity, code);
  code = hn::IfNegativeThenElse(as_ints(value), is_half ? code | each(0x8000) : each(0), code);
  return as_uints(hn::IfThenElse(size > each(fp::kInfinityBits), each(63 << (fraction - 1)), code));
}

}  // namespace

ColorLayout::ColorLayout(arch::Format format, const arch::ColorRule& rule)
    : number(texel::effective_number(format, rule.number)),
      is_small(format <= arch::Format::kB4g4r4a4 && number == arch::Number::kUnorm && !rule.srgb) {
  if (format == arch::Format::kR9g9b9e5 || arch::is_compressed(format)) return;
  const auto places = places_of(rule.order);
  for (std::size_t i = 0; i < 4; ++i) {
    if (places[i] == kAbsent) continue;
    const bool is_alpha = i == kAlphaChannel;
    const texel::Channel& channel = channels[i] =
        texel::channels_of(format, rule.number, rule.srgb && !is_alpha)[places[i]];
    if (channel.width == 0 || (rule.mask >> i & 1) == 0) continue;
    if (is_alpha && rule.order == ChannelOrder::kIntensity) continue;
    written |= 1U << i;
    write_bits[channel.word] |= largest_of(channel.width) << channel.shift;
  }
}

Uint4 encode_channel(const texel::Channel& channel, Uint4 value) {
  const Uint4 largest = each_pixel(largest_of(channel.width));
  switch (channel.coding) {
    case Coding::kUnorm: return fp::to_unorm(as_floats(value), channel.width);
    case Coding::kSrgb: return to_srgb(as_floats(value));
    case Coding::kSnorm: return to_snorm(as_floats(value), channel.width) & largest;
    case Coding::kUint: return hn::Min(value, largest);
    case Coding::kSint: {
      const Int4 most = as_ints(hn::ShiftRight<1>(largest));
      return as_uints(hn::Min(hn::Max(as_ints(value), hn::Not(most)), most)) & largest;
    }
    case Coding::kSmallFloat: return to_small_float(as_floats(value), channel.width);
    default: return value;
  }
}

Float4 decode_channel(const texel::Channel& channel, Uint4 words) {
  std::array<std::int32_t, kLanes> lanes;
  hn::StoreU(as_ints(words), Int4Tag{}, lanes.data());
  const Ints word = hn::LoadDup128(IntTag{}, lanes.data());
  hn::StoreU(texel::unpack_channel(channel, {word, word, word, word}), IntTag{}, lanes.data());
  const Int4 value = hn::LoadU(Int4Tag{}, lanes.data());
  if (channel.coding != Coding::kUnorm && channel.coding != Coding::kSrgb) return as_floats(value);
  return fp::from_unorm(hn::ShiftRightSame(value, texel::kChannelBits - channel.precision),
                        channel.precision);
}

}  // namespace rastrum::golden
