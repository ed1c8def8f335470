#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>

#include "model/arch/bits.hpp"

namespace rastrum::arch {

struct Difference {
  std::string field;  ///< Such as "vertices[1].position[3]".
  std::string expected;
  std::string actual;
};

template <class Scalar>
std::string scalar_text(Scalar value) {
  if constexpr (std::is_enum_v<Scalar>) {
    return std::string(name_of(value));
  } else if constexpr (std::is_same_v<Scalar, float>) {
    return fmt::format("{} ({:#010x})", value, raw_bits(value));
  } else {
    return fmt::format("{0:d} ({0:#x})", +value);
  }
}

/// The first scalar in which two of the contract's structs differ.
template <class T>
std::optional<Difference> first_difference(const T& expected, const T& actual,
                                           const std::string& path = "") {
  std::optional<Difference> found;
  if constexpr (Struct<T>) {
    T::for_each_field(
        [&](Field field, const auto& left, const auto& right) {
          if (found) return;
          found = first_difference(left, right,
                                   path + (path.empty() ? "" : ".") + std::string(field.name));
        },
        expected, actual);
  } else if constexpr (Array<T>) {
    for (std::size_t i = 0; i < expected.size() && !found; ++i) {
      found = first_difference(expected[i], actual[i], fmt::format("{}[{}]", path, i));
    }
  } else if (raw_bits(expected) != raw_bits(actual)) {
    found = Difference{path, scalar_text(expected), scalar_text(actual)};
  }
  return found;
}

}  // namespace rastrum::arch
