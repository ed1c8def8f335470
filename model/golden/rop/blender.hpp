#pragma once

#include "model/arch/contract/rop.hpp"
#include "model/golden/rop/quad_lanes.hpp"

namespace rastrum::golden {

/// The colour path of one draw: conversion, blending and the write mask. It works on 16 lanes, by
/// channel and then pixel, and holds the state as one constant for each lane.
class Blender {
 public:
  explicit Blender(const arch::RopState& state);

  /// Whether the result depends on what is stored, or shares a byte with bits that must stay.
  bool reads() const { return reads_; }
  bool writes() const { return write_mask_ != 0; }

  HWY_INLINE QuadUpdate apply(const arch::QuadBeat& color, Uint4 stored, unsigned pixels) const {
    const Uint4 bits = hn::IfThenElseZero(lanes_of(pixels), each_pixel(write_mask_));
    return {hn::And(blends_ ? blend(color, stored) : convert(color), bits), bits};
  }

 private:
  struct alignas(64) Lanes : std::array<std::int32_t, 16> {
    void set(std::size_t channel, std::int32_t value) {
      hn::Store(hn::Set(Int4Tag{}, value), Int4Tag{}, data() + 4 * channel);
    }
    Ints from(std::size_t lane) const { return hn::Load(IntTag{}, data() + lane); }
  };

  /// The operands of a factor. Each is zero in the lanes that do not use it.
  enum Operand { kSource, kSourceAlpha, kTarget, kTargetAlpha, kSaturatedAlpha, kOperands };

  /// `offset` plus or minus the operand whose mask is set, as `negated` says.
  struct Factor {
    std::array<Lanes, kOperands> uses{};
    Lanes offset;
    Lanes negated;
    Lanes term_sign;  ///< With which its product enters the sum.

    void set(std::size_t channel, arch::BlendFactor factor, const std::array<float, 4>& constant);
  };

  Uint4 convert(const arch::QuadBeat& color) const;
  Uint4 blend(const arch::QuadBeat& color, Uint4 stored) const;
  Uint4 pack(const Lanes& channels) const;

  Lanes shift_;
  Lanes largest_;
  Lanes widening_;  ///< A code times this repeats its bits, up to 24.
  Lanes forced_;    ///< One in a target alpha that is not stored.
  Lanes takes_minimum_;
  Lanes takes_maximum_;
  Factor source_factor_;
  Factor target_factor_;
  std::array<int, 4> bits_{};
  std::uint32_t write_mask_ = 0;
  bool blends_;
  bool reads_ = false;
  bool has_bytes_;  ///< Every stored channel has 8 bits.
};

}  // namespace rastrum::golden
