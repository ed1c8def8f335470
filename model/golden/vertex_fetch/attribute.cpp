#include "model/golden/vertex_fetch/attribute.hpp"

#include <algorithm>

#include "model/golden/common/transpose.hpp"
#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden {
namespace {

using arch::ComponentType;
using ElementBytes = std::array<std::uint8_t, 16>;

/// The longest element that could start there.
HWY_INLINE Uint4 load(const arch::Memory& memory, const Element& element) {
  if (!element.is_read) return hn::Zero(Uint4Tag{});
  const auto bytes = memory.view(element.address, sizeof(ElementBytes));
  const hn::Repartition<std::uint8_t, Uint4Tag> tag;
  if (bytes.size() == sizeof(ElementBytes)) {
    return hn::BitCast(Uint4Tag{}, hn::LoadU(tag, bytes.data()));
  }
  ElementBytes padded;
  std::uint32_t address = element.address;
  for (std::uint8_t& byte : padded) byte = memory.load<std::uint8_t>(address++);
  return hn::BitCast(Uint4Tag{}, hn::LoadU(tag, padded.data()));
}

/// The element's components, rounded to floats.
Uint4 load_doubles(const arch::Memory& memory, const Element& element) {
  if (!element.is_read) return hn::Zero(Uint4Tag{});
  std::array<std::uint8_t, 4 * sizeof(double)> bytes;
  std::uint32_t address = element.address;
  for (std::uint8_t& byte : bytes) byte = memory.load<std::uint8_t>(address++);
  std::array<float, 4> floats;
  std::ranges::transform(std::bit_cast<std::array<double, 4>>(bytes), floats.begin(),
                         [](double value) { return static_cast<float>(value); });
  return as_uints(fp::canonical(hn::LoadU(Float4Tag{}, floats.data())));
}

/// From an integer in the top `bits` of each lane.
Float4 from_integer(const arch::Attribute& attribute, Uint4 field, int bits) {
  if (!attribute.is_signed) {
    const Uint4 n = hn::ShiftRightSame(field, 32 - bits);
    if (attribute.normalized && bits < 32) return fp::from_unorm(n, bits);
    return hn::Mul(fp::from_int(n), hn::Set(Float4Tag{}, attribute.normalized ? 0x1p-32F : 1));
  }
  const Int4 n = hn::ShiftRightSame(as_ints(field), 32 - bits);
  if (attribute.normalized && bits < 32) {
    const Int4 size = hn::Min(hn::Abs(n), splat_like(n, (1 << (bits - 1)) - 1));
    return hn::CopySignToAbs(fp::from_unorm(size, bits - 1), as_floats(n));
  }
  return hn::Mul(fp::from_int(n), hn::Set(Float4Tag{}, attribute.normalized ? 0x1p-31F : 1));
}

HWY_INLINE Uint4 convert(const arch::Attribute& attribute, const Uint4* words, int component) {
  const ComponentType type = attribute.component_type;
  if (type == ComponentType::kFloat32 || type == ComponentType::kFloat64) return words[component];
  if (type == ComponentType::kFixed32) {
    return as_uints(
        hn::Mul(fp::from_int(as_ints(words[component])), hn::Set(Float4Tag{}, 0x1p-16F)));
  }
  const int pitch = static_cast<int>(component_bits(type));
  const int first_bit = component * pitch % 32;
  const int bits = std::min(pitch, 32 - first_bit);
  const Uint4 field = hn::ShiftLeftSame(words[component * pitch / 32], 32 - first_bit - bits);
  if (type == ComponentType::kFloat16) {
    return as_uints(fp::from_half(hn::ShiftRight<16>(field)));
  }
  if (!attribute.is_integer) return as_uints(from_integer(attribute, field, bits));
  return attribute.is_signed ? as_uints(hn::ShiftRightSame(as_ints(field), 32 - bits))
                             : hn::ShiftRightSame(field, 32 - bits);
}

void write_ids(const arch::Attribute& attribute, const VertexQuad& quad, arch::QuadBeat& beat) {
  beat.value = {};
  for (std::uint32_t lane = 0; lane < quad.count; ++lane) {
    beat.value[0][lane] = quad.indices[lane];
    beat.value[1][lane] = element_number(attribute, quad, lane);
  }
}

}  // namespace

void read_attribute(const arch::Memory& memory, const arch::Attribute& attribute,
                    const QuadElements& elements, const VertexQuad& quad, arch::QuadBeat& beat) {
  beat.token = arch::Token::kData;
  beat.lanes = (1U << quad.count) - 1;
  beat.closes_warp = false;
  if (attribute.is_ids) return write_ids(attribute, quad, beat);
  const Uint4Tag tag;
  Uint4 words[] = {load(memory, elements[0]), load(memory, elements[1]), load(memory, elements[2]),
                   load(memory, elements[3])};
  if (attribute.component_type == ComponentType::kFloat64) {
    for (int lane = 0; lane < 4; ++lane) words[lane] = load_doubles(memory, elements[lane]);
  }
  transpose(words[0], words[1], words[2], words[3]);
  for (int component = 0; component < 4; ++component) {
    Uint4 value = hn::Zero(tag);
    if (component < attribute.components) {
      value = convert(attribute, words, component);
    } else if (component == 3) {
      value = hn::IfThenElseZero(hn::FirstN(tag, quad.count),
                                 hn::Set(tag, attribute.is_integer ? 1 : fp::kOneBits));
    }
    const bool swaps = attribute.swap_red_blue && component % 2 == 0;
    hn::StoreU(value, tag, beat.value[swaps ? 2 - component : component].data());
  }
}

}  // namespace rastrum::golden
