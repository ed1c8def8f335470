// The packed form of the contract's structs: the first field in the lowest bits, with no padding.
// It is the RTL's own, and that of registers and instructions in memory.
#pragma once

#include <bit>
#include <cstring>
#include <span>

#include "model/arch/reflection.hpp"

namespace rastrum::arch {

template <Struct T>
inline constexpr unsigned kWords = (T::kBits + 31) / 32;

template <Struct T>
using Packed = std::array<std::uint32_t, kWords<T>>;

/// Calls `visit(bits, scalars...)` for each scalar of the objects, from the lowest bit.
template <class T, class... Same>
void for_each_scalar(auto&& visit, unsigned bits, T& object, Same&... others) {
  using Plain = std::remove_const_t<T>;
  if constexpr (Struct<Plain>) {
    Plain::for_each_field(
        [&](Field field, auto&... members) { for_each_scalar(visit, field.bits, members...); },
        object, others...);
  } else if constexpr (Array<Plain>) {
    for (std::size_t i = 0; i < object.size(); ++i) {
      for_each_scalar(visit, bits, object[i], others[i]...);
    }
  } else {
    visit(bits, object, others...);
  }
}

template <class Scalar>
constexpr std::uint64_t raw_bits(Scalar value) {
  if constexpr (std::is_same_v<Scalar, float>) {
    return std::bit_cast<std::uint32_t>(value);
  } else {
    return static_cast<std::uint64_t>(value);
  }
}

template <Struct T>
Packed<T> pack(const T& object) {
  Packed<T> words{};
  unsigned position = 0;
  const auto put = [&](std::uint64_t value, unsigned bits) {
    const std::uint64_t placed = (value & ((1ULL << bits) - 1)) << position % 32;
    words[position / 32] |= static_cast<std::uint32_t>(placed);
    if (position % 32 + bits > 32) words[position / 32 + 1] = placed >> 32;
    position += bits;
  };
  for_each_scalar(
      [&](unsigned bits, auto value) {
        put(raw_bits(value), bits < 32 ? bits : 32);
        if (bits > 32) put(raw_bits(value) >> 32, bits - 32);
      },
      0, object);
  return words;
}

template <Struct T>
T unpack(const Packed<T>& words) {
  T object{};
  unsigned position = 0;
  const auto take = [&](unsigned bits) {
    std::uint64_t window = words[position / 32];
    if (position % 32 + bits > 32) window |= std::uint64_t{words[position / 32 + 1]} << 32;
    window >>= position % 32;
    position += bits;
    return window & ((1ULL << bits) - 1);
  };
  for_each_scalar(
      [&]<class Scalar>(unsigned bits, Scalar& value) {
        std::uint64_t raw = take(bits < 32 ? bits : 32);
        if (bits > 32) raw |= take(bits - 32) << 32;
        if constexpr (std::is_same_v<Scalar, float>) {
          value = std::bit_cast<float>(static_cast<std::uint32_t>(raw));
        } else if constexpr (std::is_signed_v<Scalar>) {
          value = static_cast<Scalar>(static_cast<std::int64_t>(raw << (64 - bits)) >> (64 - bits));
        } else {
          value = static_cast<Scalar>(raw);
        }
      },
      0, object);
  return object;
}

/// Equality bit for bit: a NaN equals itself, and -0 differs from +0.
template <Struct T>
bool same_bits(const T& left, const T& right) {
  std::uint64_t differing = 0;
  for_each_scalar([&](unsigned, auto a, auto b) { differing |= raw_bits(a) ^ raw_bits(b); }, 0,
                  left, right);
  return differing == 0;
}

}  // namespace rastrum::arch
