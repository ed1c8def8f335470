// One instruction on all threads of a warp, as vector operations.
#pragma once

#include <algorithm>

#include "model/arch/instruction.hpp"
#include "model/golden/numeric/transcendental.hpp"
#include "model/golden/shader/program.hpp"
#include "model/golden/shader/warp.hpp"

namespace rastrum::golden {

/// Reads a source, a vector of threads at a time.
template <class Tag>
class SourceReader {
 public:
  HWY_INLINE SourceReader(const Source& source, const Warp& warp,
                          std::span<const std::uint32_t> constants)
      : threads_(warp.registers[source.register_index].data()),
        mask_(hn::Set(Tag{}, source.register_mask)),
        flip_(hn::Set(Tag{}, uniform_part(source, constants))) {}

  HWY_INLINE auto operator()(unsigned thread) const {
    return as_floats(hn::Xor(hn::And(hn::Load(Tag{}, threads_ + thread), mask_), flip_));
  }

 private:
  HWY_INLINE static std::uint32_t uniform_part(const Source& source,
                                               std::span<const std::uint32_t> constants) {
    const std::size_t index = std::min<std::size_t>(source.constant_index, constants.size() - 1);
    return (constants[index] & source.constant_mask) ^ source.flip;
  }

  const std::uint32_t* threads_;
  hn::Vec<Tag> mask_;
  hn::Vec<Tag> flip_;
};

class WarpAlu {
 public:
  WarpAlu(Warp& warp, std::span<const std::uint32_t> constants)
      : warp_(warp), constants_(constants), threads_(4 * warp.quads), present_(warp.present()) {}

  /// For the instructions that compute a register.
  HWY_INLINE void compute(const Operation& operation) const {
    using enum arch::Opcode;
    using V = Floats;
    const auto each = [&](auto function) __attribute__((always_inline)) {
      apply(operation, function);
    };
    switch (operation.instruction.opcode) {
      case kMove: return each([](V a) { return a; });
      case kAdd: return each([](V a, V b) { return fp::add(a, b); });
      case kMultiply: return each([](V a, V b) { return fp::multiply(a, b); });
      case kMultiplyZero: return each([](V a, V b) { return multiply_zero(a, b); });
      case kMultiplyAdd: return each([](V a, V b, V c) { return fp::multiply_add(a, b, c); });
      case kMinimum: return each([](V a, V b) { return fp::minimum(a, b); });
      case kMaximum: return each([](V a, V b) { return fp::maximum(a, b); });
      case kFloor: return each([](V a) { return fp::floor(a); });
      case kTruncate: return each([](V a) { return fp::truncate(a); });
      case kRound: return each([](V a) { return fp::round(a); });
      case kSetLess: return each([](V a, V b) { return one_if(fp::less(a, b)); });
      case kSetGreaterEqual: return each([](V a, V b) { return one_if(fp::less_equal(b, a)); });
      case kSetEqual: return each([](V a, V b) { return one_if(fp::equal(a, b)); });
      case kSetNotEqual: return each([](V a, V b) { return one_if(hn::Not(fp::equal(a, b))); });
      case kSelect: return each([](V a, V b, V c) { return choose(is_set(a), b, c); });
      case kSelectNegative:
        return each([](V a, V b, V c) { return choose(fp::less(a, splat_like(a, 0)), b, c); });
      case kFloatToInt: return each([](V a) { return fp::to_int(a); });
      case kIntToFloat: return each([](V a) { return fp::from_int(as_ints(a)); });
      case kIntAdd: return each([](V a, V b) { return hn::Add(as_uints(a), as_uints(b)); });
      case kIntEqual:
        return each(
            [](V a, V b) { return hn::VecFromMask(kThreads, hn::Eq(as_uints(a), as_uints(b))); });
      case kReciprocal: return each([](V a) { return fp::reciprocal(a); });
      case kReciprocalSqrt: return each([](V a) { return fp::reciprocal_sqrt(a); });
      case kExp2: return each([](V a) { return fp::exp2(a); });
      case kLog2: return each([](V a) { return fp::log2(a); });
      case kSine: return each([](V a) { return fp::sine(a); });
      case kCosine: return each([](V a) { return fp::cosine(a); });
      case kDerivativeX:
        return each([](V a) { return fp::subtract(hn::DupOdd(a), hn::DupEven(a)); });
      case kDerivativeY: return each([](V a) { return derivative_y(a); });
      case kLoadConstant:
        return each([&](V a) { return load_constant(a, operation.instruction.literal); });
      default: return;
    }
  }

  /// The threads that are present, and in which the source has a bit set.
  ThreadMask where(const Source& source) const {
    const SourceReader<UintTag> read(source, warp_, constants_);
    ThreadMask result = 0;
    for (unsigned thread = 0; thread < threads_; thread += kLanes) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(kThreads, is_set(read(thread)), bytes.data());
      result |= std::bit_cast<ThreadMask>(bytes) << thread;
    }
    return result & present_;
  }

  void set_wake_address(ThreadMask sleepers, unsigned address) const {
    for (unsigned thread = 0; thread < threads_; thread += kLanes) {
      hn::BlendedStore(hn::Set(kThreads, address), vector_mask(sleepers, thread), kThreads,
                       &warp_.registers[kWakeRegister][thread]);
    }
  }

 private:
  static constexpr UintTag kThreads{};

  template <class Function>
  HWY_INLINE void apply(const Operation& operation, Function function) const {
    const SourceReader<UintTag> a(operation.sources[0], warp_, constants_);
    const SourceReader<UintTag> b(operation.sources[1], warp_, constants_);
    const SourceReader<UintTag> c(operation.sources[2], warp_, constants_);
    std::uint32_t* const destination = warp_.registers[operation.instruction.destination].data();
    const bool saturates = operation.instruction.saturate;
    const ThreadMask awake = warp_.awake;
    for (unsigned thread = 0; thread < threads_; thread += kLanes) {
      Floats result;
      if constexpr (std::is_invocable_v<Function, Floats>) {
        result = as_floats(function(a(thread)));
      } else if constexpr (std::is_invocable_v<Function, Floats, Floats>) {
        result = as_floats(function(a(thread), b(thread)));
      } else {
        result = as_floats(function(a(thread), b(thread), c(thread)));
      }
      if (saturates) result = fp::saturate(result);
      Uints bits = as_uints(result);
      if (awake != present_) {
        bits = choose(vector_mask(awake, thread), bits, hn::Load(kThreads, destination + thread));
      }
      hn::Store(bits, kThreads, destination + thread);
    }
  }

  HWY_INLINE static hn::Mask<UintTag> vector_mask(ThreadMask mask, unsigned thread) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(mask >> thread);
    return hn::LoadMaskBits(kThreads, bytes.data());
  }

  HWY_INLINE static hn::Mask<UintTag> is_set(Floats a) {
    return hn::Ne(as_uints(a), hn::Zero(kThreads));
  }

  HWY_INLINE static Floats one_if(hn::Mask<FloatTag> mask) {
    return hn::IfThenElseZero(mask, hn::Set(FloatTag{}, 1));
  }

  HWY_INLINE static Floats multiply_zero(Floats a, Floats b) {
    const Floats zero = splat_like(a, 0);
    return hn::IfThenZeroElse(hn::Or(fp::equal(a, zero), fp::equal(b, zero)), fp::multiply(a, b));
  }

  HWY_INLINE static Floats derivative_y(Floats a) {
    const auto rows = hn::BitCast(hn::Repartition<std::uint64_t, FloatTag>{}, a);
    return fp::subtract(hn::BitCast(FloatTag{}, hn::DupOdd(rows)),
                        hn::BitCast(FloatTag{}, hn::DupEven(rows)));
  }

  HWY_INLINE Uints load_constant(Floats a, std::uint32_t offset) const {
    const Uints index = hn::Add(as_uints(a), hn::Set(kThreads, offset));
    const Uints outside = hn::Set(kThreads, constants_.size() - 1);
    return hn::GatherIndex(kThreads, constants_.data(), as_ints(hn::Min(index, outside)));
  }

  Warp& warp_;
  std::span<const std::uint32_t> constants_;
  unsigned threads_;
  ThreadMask present_;
};

}  // namespace rastrum::golden
