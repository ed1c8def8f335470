#include "model/golden/rop/fixed_blender.hpp"

#include "model/golden/numeric/convert.hpp"

namespace rastrum::golden {
namespace {

using arch::BlendFactor;
using arch::BlendOp;

constexpr int kFraction = arch::kBlendFractionBits;
constexpr std::int32_t kOne = 1 << kFraction;
constexpr int kWideFraction = 24;
/// Few enough that a sum times 255 fits in a lane.
constexpr int kSumFraction = 22;

/// What is added before a sum is truncated, for the pixels of each quad of a 4×4 Bayer matrix.
constexpr auto kDitherOffsets = [] {
  constexpr std::array<std::int32_t, 4> kRanks{0, 2, 3, 1};
  std::array<std::int32_t, 16> offsets{};
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    offsets[i] = (2 * (4 * kRanks[i % 4] + kRanks[i / 4]) + 1) << (kSumFraction - 5);
  }
  return offsets;
}();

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

void FixedBlender::Factor::set(std::size_t channel, BlendFactor factor,
                               const std::array<float, 4>& constant) {
  const bool inverse = is_inverse(factor);
  std::int32_t value = 0;
  switch (without_inverse(factor)) {
    case BlendFactor::kSourceColor: uses[kSource].set(channel, -1); break;
    case BlendFactor::kSourceAlpha: uses[kSourceAlpha].set(channel, -1); break;
    case BlendFactor::kTargetColor: uses[kTarget].set(channel, -1); break;
    case BlendFactor::kTargetAlpha: uses[kTargetAlpha].set(channel, -1); break;
    case BlendFactor::kSecondColor: uses[kSecond].set(channel, -1); break;
    case BlendFactor::kSecondAlpha: uses[kSecondAlpha].set(channel, -1); break;
    case BlendFactor::kConstantColor: value = to_blend_fixed(constant[channel]); break;
    case BlendFactor::kConstantAlpha: value = to_blend_fixed(constant[kAlphaChannel]); break;
    case BlendFactor::kSourceAlphaSaturate:
      if (channel == kAlphaChannel) value = kOne;
      if (channel != kAlphaChannel) uses[kSaturatedAlpha].set(channel, -1);
      break;
    default: break;
  }
  offset.set(channel, inverse ? kOne - value : value);
  negated.set(channel, inverse ? -1 : 0);
}

FixedBlender::FixedBlender(const ColorLayout& layout, const arch::ColorRule& rule,
                           const std::array<float, 4>& constant, bool blends)
    : blends_(blends) {
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const int bits = bits_[channel] = layout.channels[channel].width;
    const std::int32_t largest = (1 << bits) - 1;
    const bool is_narrow = bits != 0 && bits < 8;
    const bool dithers = rule.dither && is_narrow && channel != kAlphaChannel;
    has_bytes_ &= !is_narrow;
    has_extras_ |= dithers;
    shift_.set(channel, layout.channels[channel].shift);
    largest_.set(channel, largest);
    written_.set(channel, layout.writes(channel) ? largest : 0);
    dithered_.set(channel, -dithers);
  }
  if (!blends && !has_extras_) return;

  for (std::size_t channel = 0; channel < 4; ++channel) {
    const std::int32_t largest = largest_[4 * channel];
    const bool is_alpha = channel == kAlphaChannel;
    const bool forced = is_alpha && (largest == 0 || rule.opaque);
    widening_.set(channel, largest == 0 || forced ? 0 : (1 << kWideFraction) / largest);
    forced_.set(channel, forced ? kOne : 0);
    arch::BlendEquation equation{BlendOp::kAdd, BlendFactor::kOne, BlendFactor::kZero};
    if (blends) equation = is_alpha ? rule.blend_alpha : rule.blend_color;
    source_factor_.set(channel, equation.source, constant);
    target_factor_.set(channel, equation.target, constant);
    source_factor_.term_sign.set(channel, -(equation.op == BlendOp::kReverseSubtract));
    target_factor_.term_sign.set(channel, -(equation.op == BlendOp::kSubtract));
    takes_minimum_.set(channel, -(equation.op == BlendOp::kMinimum));
    takes_maximum_.set(channel, -(equation.op >= BlendOp::kMaximum));
    for (const BlendFactor factor : {equation.source, equation.target}) {
      has_extras_ |=
          factor >= BlendFactor::kSecondColor && factor <= BlendFactor::kInverseSecondAlpha;
    }
  }
}

HWY_INLINE Uint4 FixedBlender::pack(const Lanes& channels) const {
  const auto placed = [&](std::size_t lane) {
    const auto from = [&](const Lanes& lanes) {
      return as_uints(hn::Load(Int4Tag{}, &lanes[lane]));
    };
    return hn::Shl(hn::And(from(channels), from(written_)), from(shift_));
  };
  return hn::Or(hn::Or(placed(0), placed(4)), hn::Or(placed(8), placed(12)));
}

Uint4 FixedBlender::convert(const arch::QuadBeat& color) const {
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

template <bool HasExtras>
Uint4 FixedBlender::blend(SourceColors colors, Uint4 stored, unsigned x, unsigned y) const {
  const arch::QuadBeat& color = colors.first;
  const IntTag ints;
  const auto repeated = [&](const Lanes& lanes) {
    return hn::LoadDup128(ints, &lanes[4 * kAlphaChannel]);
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
      to_blend_fixed(hn::LoadDup128(FloatTag{}, floats_of(color, 4 * kAlphaChannel)));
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
      Ints operand = hn::Or3(hn::Or3(used(kSource, source), used(kSourceAlpha, source_alpha),
                                     used(kSaturatedAlpha, saturated_alpha)),
                             used(kTarget, target), used(kTargetAlpha, target_alpha));
      if constexpr (HasExtras) {
        const Floats second = hn::LoadU(FloatTag{}, floats_of(colors.second, lane));
        const Floats alpha =
            hn::LoadDup128(FloatTag{}, floats_of(colors.second, 4 * kAlphaChannel));
        operand = hn::Or3(operand, used(kSecond, to_blend_fixed(second)),
                          used(kSecondAlpha, to_blend_fixed(alpha)));
      }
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
    Ints offset = hn::Set(ints, 1 << (kSumFraction - 1));
    if constexpr (HasExtras) {
      const Ints dither = hn::LoadDup128(ints, &kDitherOffsets[4 * (y & 2) + 2 * (x & 2)]);
      offset = hn::IfVecThenElse(dithered_.from(lane), dither, offset);
    }
    hn::Store(hn::ShiftRight<kSumFraction>(hn::Add(scaled, offset)), ints, &codes[lane]);
  }
  return pack(codes);
}

template Uint4 FixedBlender::blend<false>(SourceColors, Uint4, unsigned, unsigned) const;
template Uint4 FixedBlender::blend<true>(SourceColors, Uint4, unsigned, unsigned) const;

}  // namespace rastrum::golden
