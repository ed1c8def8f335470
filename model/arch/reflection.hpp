// What the generated contract says about its own structs, streams, counters and config keys.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace rastrum::arch {

struct Config;
class Memory;

struct Field {
  std::string_view name;
  unsigned bits = 0;  ///< Of one element, if the field is an array.
};

template <class T>
concept Struct = requires {
  T::kBits;
};

template <class T>
concept Array = requires {
  std::tuple_size<T>::value;
};

template <class Enum>
inline constexpr std::array<std::string_view, 0> kNames{};

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < kNames<Enum>.size() ? kNames<Enum>[index] : "invalid";
}

enum class Role { kPayload, kState, kReadRequest, kReadReply, kWriteRequest, kWriteReply };

/// An end is a unit, "host", "memory_port", or empty where nothing is attached.
struct StreamInfo {
  std::string_view name;
  std::string_view producer;
  std::string_view consumer;
  Role role = Role::kPayload;
  std::uint32_t depth = 0;  ///< Of the producer's queue; 0 if the producer is not a unit.

  /// Whether its items follow from the commands and the config alone.
  bool is_functional() const { return role == Role::kPayload || role == Role::kState; }
};

struct CounterInfo {
  std::string_view name;
  bool timed = false;  ///< The golden model does not count it.
};

struct KeyInfo {
  std::string_view name;
  std::uint32_t minimum = 0;
  std::uint32_t maximum = 0;
  bool power_of_two = false;
  bool in_rtl = false;
};

}  // namespace rastrum::arch
