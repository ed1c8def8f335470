#include "model/golden/rop/blender.hpp"

#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden {
namespace {

using arch::BlendFactor;
using arch::BlendOp;
using arch::Format;

constexpr std::size_t kAlpha = 3;
constexpr int kFraction = arch::kBlendFractionBits;
constexpr std::int32_t kOne = 1 << kFraction;
constexpr int kWideFraction = 24;
/// Few enough that a sum times 255 fits in a lane.
constexpr int kSumFraction = 22;

/// Of red, green, blue and alpha. A channel that is not stored has no bits.
struct ChannelLayout {
  std::array<int, 4> bits;
  std::array<int, 4> shift;
};

constexpr ChannelLayout layout_of(Format format) {
  switch (format) {
    case Format::kR8: return {{8, 0, 0, 0}, {0, 0, 0, 0}};
    case Format::kR8g8: return {{8, 8, 0, 0}, {0, 8, 0, 0}};
    case Format::kR8g8b8a8: return {{8, 8, 8, 8}, {0, 8, 16, 24}};
    case Format::kB8g8r8a8: return {{8, 8, 8, 8}, {16, 8, 0, 24}};
    case Format::kB5g6r5: return {{5, 6, 5, 0}, {11, 5, 0, 0}};
    case Format::kB5g5r5a1: return {{5, 5, 5, 1}, {10, 5, 0, 15}};
    case Format::kB4g4r4a4: return {{4, 4, 4, 4}, {8, 4, 0, 12}};
    default: return {};
  }
}

bool uses_target(const arch::BlendEquation& equation) {
  const BlendFactor source = equation.source;
  return equation.op >= BlendOp::kMinimum || equation.target != BlendFactor::kZero ||
         source == BlendFactor::kSourceAlphaSaturate ||
         (source >= BlendFactor::kTargetColor && source <= BlendFactor::kInverseTargetAlpha);
}

bool splits_a_byte(std::uint32_t mask) { return mask != (mask & 0x01010101) * 0xff; }

const float* floats_of(const arch::QuadBeat& beat, std::size_t lane) {
  return reinterpret_cast<const float*>(&beat.value) + lane;
}

template <class V>
HWY_INLINE auto to_blend_fixed(V color) {
  return fp::to_fixed(fp::saturate(color), kFraction);
}

/// `mask` is 0 or -1.
HWY_INLINE Ints negate_where(Ints mask, Ints value) { return hn::Sub(hn::Xor(value, mask), mask); }

}  // namespace

void Blender::Factor::set(std::size_t channel, BlendFactor factor,
                          const std::array<float, 4>& constant) {
  // Each factor is followed by its inverse; that of zero is one.
  const bool inverse = static_cast<unsigned>(factor) % 2 != 0;
  std::int32_t value = 0;
  switch (static_cast<BlendFactor>(static_cast<unsigned>(factor) - inverse)) {
    case BlendFactor::kSourceColor: uses[kSource].set(channel, -1); break;
    case BlendFactor::kSourceAlpha: uses[kSourceAlpha].set(channel, -1); break;
    case BlendFactor::kTargetColor: uses[kTarget].set(channel, -1); break;
    case BlendFactor::kTargetAlpha: uses[kTargetAlpha].set(channel, -1); break;
    case BlendFactor::kConstantColor: value = to_blend_fixed(constant[channel]); break;
    case BlendFactor::kConstantAlpha: value = to_blend_fixed(constant[kAlpha]); break;
    case BlendFactor::kSourceAlphaSaturate:
      if (channel == kAlpha) value = kOne;
      if (channel != kAlpha) uses[kSaturatedAlpha].set(channel, -1);
      break;
    default: break;
  }
  offset.set(channel, inverse ? kOne - value : value);
  negated.set(channel, inverse ? -1 : 0);
}

Blender::Blender(const arch::RopState& state) : blends_(state.blend) {
  const ChannelLayout layout = layout_of(state.color.format);
  bits_ = layout.bits;
  has_bytes_ = bits_[0] == 8;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const std::uint32_t largest = (1U << bits_[channel]) - 1;
    if ((state.color_mask >> channel & 1) != 0) write_mask_ |= largest << layout.shift[channel];
    shift_.set(channel, layout.shift[channel]);
    largest_.set(channel, largest);
    if (!blends_) continue;

    const bool forced = channel == kAlpha && (largest == 0 || state.opaque_target);
    widening_.set(channel, largest == 0 || forced ? 0 : (1 << kWideFraction) / largest);
    forced_.set(channel, forced ? kOne : 0);
    const arch::BlendEquation& equation = channel == kAlpha ? state.blend_alpha : state.blend_color;
    source_factor_.set(channel, equation.source, state.blend_constant);
    target_factor_.set(channel, equation.target, state.blend_constant);
    source_factor_.term_sign.set(channel, -(equation.op == BlendOp::kReverseSubtract));
    target_factor_.term_sign.set(channel, -(equation.op == BlendOp::kSubtract));
    takes_minimum_.set(channel, -(equation.op == BlendOp::kMinimum));
    takes_maximum_.set(channel, -(equation.op >= BlendOp::kMaximum));
    reads_ |= uses_target(equation);
  }
  reads_ = writes() && (reads_ || splits_a_byte(write_mask_));
}

HWY_INLINE Uint4 Blender::pack(const Lanes& channels) const {
  const auto placed = [&](std::size_t lane) {
    const auto from = [&](const Lanes& lanes) {
      return as_uints(hn::Load(Int4Tag{}, &lanes[lane]));
    };
    return hn::Shl(hn::And(from(channels), from(largest_)), from(shift_));
  };
  return hn::Or(hn::Or(placed(0), placed(4)), hn::Or(placed(8), placed(12)));
}

Uint4 Blender::convert(const arch::QuadBeat& color) const {
  Lanes codes;
  if (has_bytes_) {
    for (std::size_t lane = 0; lane < codes.size(); lane += kLanes) {
      const Floats value = hn::LoadU(FloatTag{}, floats_of(color, lane));
      hn::Store(as_ints(fp::to_unorm(value, 8)), IntTag{}, &codes[lane]);
    }
  } else {
    for (std::size_t lane = 0; lane < codes.size(); lane += 4) {
      const Float4 value = hn::LoadU(Float4Tag{}, floats_of(color, lane));
      hn::Store(as_ints(fp::to_unorm(value, std::max(bits_[lane / 4], 1))), Int4Tag{},
                &codes[lane]);
    }
  }
  return pack(codes);
}

Uint4 Blender::blend(const arch::QuadBeat& color, Uint4 stored) const {
  const IntTag ints;
  const auto repeated = [&](const Lanes& lanes) {
    return hn::LoadDup128(ints, &lanes[4 * kAlpha]);
  };
  alignas(16) std::array<std::uint32_t, 4> pixels;
  hn::Store(stored, Uint4Tag{}, pixels.data());
  const auto target_of = [&](Ints shift, Ints largest, Ints widening, Ints forced) {
    const Uints shifted = hn::Shr(hn::LoadDup128(UintTag{}, pixels.data()), as_uints(shift));
    const Ints wide = hn::Mul(hn::And(as_ints(shifted), largest), widening);
    constexpr int kDropped = kWideFraction - kFraction;
    return hn::Or(hn::ShiftRight<kDropped>(hn::Add(wide, hn::Set(ints, 1 << (kDropped - 1)))),
                  forced);
  };
  const Ints source_alpha =
      to_blend_fixed(hn::LoadDup128(FloatTag{}, floats_of(color, 4 * kAlpha)));
  const Ints target_alpha =
      target_of(repeated(shift_), repeated(largest_), repeated(widening_), repeated(forced_));
  const Ints saturated_alpha = hn::Min(source_alpha, hn::Sub(hn::Set(ints, kOne), target_alpha));

  Lanes codes;
  for (std::size_t lane = 0; lane < codes.size(); lane += kLanes) {
    const Ints source = to_blend_fixed(hn::LoadU(FloatTag{}, floats_of(color, lane)));
    const Ints target =
        target_of(shift_.from(lane), largest_.from(lane), widening_.from(lane), forced_.from(lane));
    const auto term = [&](Ints value, const Factor& factor) {
      const auto used = [&](Operand name, Ints operand) {
        return hn::And(factor.uses[name].from(lane), operand);
      };
      const Ints operand = hn::Or3(hn::Or3(used(kSource, source), used(kSourceAlpha, source_alpha),
                                           used(kSaturatedAlpha, saturated_alpha)),
                                   used(kTarget, target), used(kTargetAlpha, target_alpha));
      const Ints weight =
          hn::Add(factor.offset.from(lane), negate_where(factor.negated.from(lane), operand));
      return negate_where(factor.term_sign.from(lane),
                          hn::ShiftRight<2 * kFraction - kSumFraction>(hn::Mul(value, weight)));
    };
    Ints sum = hn::Add(term(source, source_factor_), term(target, target_factor_));
    sum = hn::Min(hn::Max(sum, hn::Zero(ints)), hn::Set(ints, 1 << kSumFraction));
    const auto replace = [&](const Lanes& mask, Ints value) {
      sum = hn::IfVecThenElse(mask.from(lane), hn::ShiftLeft<kSumFraction - kFraction>(value), sum);
    };
    replace(takes_minimum_, hn::Min(source, target));
    replace(takes_maximum_, hn::Max(source, target));
    const Ints scaled = hn::Mul(sum, largest_.from(lane));
    hn::Store(hn::ShiftRight<kSumFraction>(hn::Add(scaled, hn::Set(ints, 1 << (kSumFraction - 1)))),
              ints, &codes[lane]);
  }
  return pack(codes);
}

}  // namespace rastrum::golden
