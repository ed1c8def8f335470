#include "model/golden/rop/float_blender.hpp"

#include "model/golden/numeric/arithmetic.hpp"

namespace rastrum::golden {
namespace {

using arch::BlendFactor;
using arch::BlendOp;
using Color = std::array<Float4, 4>;

Float4 each(float value) { return hn::Set(Float4Tag{}, value); }

/// To the range of a fixed-point target.
Float4 clamped(Float4 value, arch::Number number) {
  if (number == arch::Number::kUnorm) return fp::saturate(value);
  if (number != arch::Number::kSnorm) return value;
  return hn::CopySign(fp::saturate(hn::Abs(value)), value);
}

struct Operands {
  Color source;
  Color second;
  Color target;
  Color constant;

  Float4 operand(BlendFactor factor, std::size_t channel) const {
    switch (factor) {
      case BlendFactor::kSourceColor: return source[channel];
      case BlendFactor::kSourceAlpha: return source[kAlphaChannel];
      case BlendFactor::kTargetColor: return target[channel];
      case BlendFactor::kTargetAlpha: return target[kAlphaChannel];
      case BlendFactor::kConstantColor: return constant[channel];
      case BlendFactor::kConstantAlpha: return constant[kAlphaChannel];
      case BlendFactor::kSecondColor: return second[channel];
      case BlendFactor::kSecondAlpha: return second[kAlphaChannel];
      case BlendFactor::kSourceAlphaSaturate:
        if (channel == kAlphaChannel) return each(1);
        return fp::minimum(source[kAlphaChannel], fp::subtract(each(1), target[kAlphaChannel]));
      default: return each(0);
    }
  }

  /// A factor of zero hides even an infinity or a NaN.
  Float4 term(Float4 value, BlendFactor factor, std::size_t channel) const {
    if (factor == BlendFactor::kZero) return each(0);
    const Float4 weight = operand(without_inverse(factor), channel);
    return fp::multiply(value, is_inverse(factor) ? fp::subtract(each(1), weight) : weight);
  }

  Float4 blended(const arch::BlendEquation& equation, std::size_t channel) const {
    if (equation.op == BlendOp::kMinimum) return fp::minimum(source[channel], target[channel]);
    if (equation.op >= BlendOp::kMaximum) return fp::maximum(source[channel], target[channel]);
    const Float4 from_source = term(source[channel], equation.source, channel);
    const Float4 from_target = term(target[channel], equation.target, channel);
    if (equation.op == BlendOp::kAdd) return fp::add(from_source, from_target);
    return equation.op == BlendOp::kSubtract ? fp::subtract(from_source, from_target)
                                             : fp::subtract(from_target, from_source);
  }
};

}  // namespace

QuadVectors blend_floats(const ColorLayout& layout, const arch::ColorRule& rule,
                         const std::array<float, 4>& constant, SourceColors colors,
                         const QuadVectors& stored) {
  Operands operands;
  for (std::size_t i = 0; i < 4; ++i) {
    const auto of = [&](const arch::QuadBeat& beat) {
      return clamped(as_floats(hn::LoadU(Uint4Tag{}, beat.value[i].data())), layout.number);
    };
    operands.source[i] = of(colors.first);
    operands.second[i] = of(colors.second);
    operands.constant[i] = clamped(each(constant[i]), layout.number);
    const texel::Channel& channel = layout.channels[i];
    const bool is_alpha = i == kAlphaChannel;
    operands.target[i] = channel.width == 0 || (is_alpha && rule.opaque)
                             ? each(is_alpha ? 1 : 0)
                             : decode_channel(channel, stored[channel.word]);
  }
  QuadVectors result{};
  for (std::size_t i = 0; i < 4; ++i) {
    if (!layout.writes(i)) continue;
    result[i] =
        as_uints(operands.blended(i == kAlphaChannel ? rule.blend_alpha : rule.blend_color, i));
  }
  return result;
}

}  // namespace rastrum::golden
