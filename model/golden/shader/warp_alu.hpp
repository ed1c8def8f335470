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

  /// For the instructions that compute a register or a local word.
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
      case kIntEqual: return each([](V a, V b) { return ones_if(as_uints(a) == as_uints(b)); });
      case kLess: return each([](V a, V b) { return ones_if(fp::less(a, b)); });
      case kGreaterEqual: return each([](V a, V b) { return ones_if(fp::less_equal(b, a)); });
      case kEqual: return each([](V a, V b) { return ones_if(fp::equal(a, b)); });
      case kNotEqual: return each([](V a, V b) { return ones_if(hn::Not(fp::equal(a, b))); });
      case kFloatToUint: return each([](V a) { return fp::to_uint(a); });
      case kUintToFloat: return each([](V a) { return fp::from_int(as_uints(a)); });
      case kIntSubtract: return each([](V a, V b) { return hn::Sub(as_uints(a), as_uints(b)); });
      case kIntMultiply: return each([](V a, V b) { return hn::Mul(as_uints(a), as_uints(b)); });
      case kUintMultiplyHigh:
        return each([](V a, V b) { return multiply_high(as_uints(a), as_uints(b)); });
      case kIntLess: return each([](V a, V b) { return ones_if(as_ints(a) < as_ints(b)); });
      case kUintLess: return each([](V a, V b) { return ones_if(as_uints(a) < as_uints(b)); });
      case kBitAnd: return each([](V a, V b) { return hn::And(a, b); });
      case kBitOr: return each([](V a, V b) { return hn::Or(a, b); });
      case kBitXor: return each([](V a, V b) { return hn::Xor(a, b); });
      case kShiftLeft: return each([](V a, V b) { return as_uints(a) << shift_count(b); });
      case kShiftRight: return each([](V a, V b) { return as_uints(a) >> shift_count(b); });
      case kShiftRightSigned:
        return each([](V a, V b) { return as_ints(a) >> as_ints(shift_count(b)); });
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
      case kLoadLocal: return load_local(operation);
      case kStoreLocal: return store_local(operation);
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

  HWY_INLINE static Uints ones_if(auto mask) {
    return hn::VecFromMask(kThreads, hn::RebindMask(kThreads, mask));
  }

  HWY_INLINE static Uints shift_count(Floats b) {
    return hn::And(as_uints(b), hn::Set(kThreads, 31));
  }

  HWY_INLINE static Uints multiply_high(Uints a, Uints b) {
    const Uints even = hn::BitCast(kThreads, hn::MulEven(a, b));
    const Uints odd = hn::BitCast(kThreads, hn::MulEven(hn::DupOdd(a), hn::DupOdd(b)));
    return hn::OddEven(odd, hn::DupOdd(even));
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

  HWY_NOINLINE void load_local(const Operation& operation) const {
    const Uints offset = hn::Set(kThreads, operation.instruction.literal);
    const Uints words = hn::Set(kThreads, warp_.local_words);
    Uints thread = hn::Iota(kThreads, 0);
    apply(operation, [&](Floats a) {
      const Uints word = hn::Add(as_uints(a), offset);
      const Uints index = hn::Add(hn::Mul(word, hn::Set(kThreads, kWarpThreads)), thread);
      thread = hn::Add(thread, hn::Set(kThreads, kLanes));
      const Ints inside = as_ints(hn::IfThenElseZero(word < words, index));
      return hn::IfThenElseZero(word < words,
                                hn::GatherIndex(kThreads, warp_.local.front().data(), inside));
    });
  }

  HWY_NOINLINE void store_local(const Operation& operation) const {
    const SourceReader<UintTag> a(operation.sources[0], warp_, constants_);
    const SourceReader<UintTag> b(operation.sources[1], warp_, constants_);
    const std::uint32_t offset = operation.instruction.literal;
    for (unsigned thread = 0; thread < threads_; thread += kLanes) {
      const Uints word = hn::Add(as_uints(a(thread)), hn::Set(kThreads, offset));
      const std::uint32_t first = hn::GetLane(word);
      if (first < warp_.local_words && hn::AllTrue(kThreads, word == hn::Set(kThreads, first))) {
        hn::BlendedStore(as_uints(b(thread)), vector_mask(warp_.awake, thread), kThreads,
                         &warp_.local[first][thread]);
        continue;
      }
      std::array<std::uint32_t, kLanes> words;
      std::array<std::uint32_t, kLanes> values;
      hn::StoreU(word, kThreads, words.data());
      hn::StoreU(as_uints(b(thread)), kThreads, values.data());
      for (unsigned lane = 0; lane < kLanes; ++lane) {
        if ((warp_.awake >> (thread + lane) & 1) == 0 || words[lane] >= warp_.local_words) continue;
        warp_.local[words[lane]][thread + lane] = values[lane];
      }
    }
  }

  Warp& warp_;
  std::span<const std::uint32_t> constants_;
  unsigned threads_;
  ThreadMask present_;
};

}  // namespace rastrum::golden
