#pragma once

#include "model/golden/rop/blend_factors.hpp"
#include "model/golden/rop/color_layout.hpp"

namespace rastrum::golden {

/// Conversion, blending and dither for a target of small channels. It works on 16 lanes, by channel
/// and then pixel, and holds the state as one constant for each lane.
class FixedBlender {
 public:
  FixedBlender(const ColorLayout& layout, const arch::ColorRule& rule,
               const std::array<float, 4>& constant, bool blends);

  /// The new elements of the quad at (x, y).
  HWY_INLINE Uint4 apply(SourceColors colors, Uint4 stored, unsigned x, unsigned y) const {
    if (has_extras_) return blend<true>(colors, stored, x, y);
    return blends_ ? blend<false>(colors, stored, x, y) : convert(colors.first);
  }

 private:
  struct alignas(64) Lanes : std::array<std::int32_t, 16> {
    void set(std::size_t channel, std::int32_t value) {
      hn::Store(hn::Set(Int4Tag{}, value), Int4Tag{}, data() + 4 * channel);
    }
    Ints from(std::size_t lane) const { return hn::Load(IntTag{}, data() + lane); }
  };

  /// The operands of a factor. Each is zero in the lanes that do not use it.
  enum Operand {
    kSource,
    kSourceAlpha,
    kTarget,
    kTargetAlpha,
    kSaturatedAlpha,
    kSecond,
    kSecondAlpha,
    kOperands
  };

  /// `offset` plus or minus the operand whose mask is set, as `negated` says.
  struct Factor {
    std::array<Lanes, kOperands> uses{};
    Lanes offset;
    Lanes negated;
    Lanes term_sign;  ///< With which its product enters the sum.

    void set(std::size_t channel, arch::BlendFactor factor, const std::array<float, 4>& constant);
  };

  Uint4 convert(const arch::QuadBeat& color) const;
  template <bool HasExtras>
  Uint4 blend(SourceColors colors, Uint4 stored, unsigned x, unsigned y) const;
  Uint4 pack(const Lanes& channels) const;

  Lanes shift_;
  Lanes largest_;
  Lanes written_;
  Lanes dithered_;
  Lanes widening_;  ///< A code times this repeats its bits, up to 24.
  Lanes forced_;    ///< One in a target alpha that is not stored.
  Lanes takes_minimum_;
  Lanes takes_maximum_;
  Factor source_factor_;
  Factor target_factor_;
  std::array<int, 4> bits_{};
  bool blends_;
  bool has_extras_ = false;  ///< It dithers, or a factor uses the second colour.
  bool has_bytes_ = true;    ///< Every stored channel has 8 bits.
};

}  // namespace rastrum::golden
