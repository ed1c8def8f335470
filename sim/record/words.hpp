#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "firmware/api/values.hpp"
#include "model/arch/error.hpp"

namespace rastrum::record {

/// Takes the fields of one word, from the lowest bit.
class Bits {
 public:
  explicit Bits(std::uint32_t word) : rest_(word) {}

  template <class T = std::uint32_t>
  T take(int count) {
    const std::uint32_t value = rest_ & ((1U << count) - 1);
    rest_ >>= count;
    return static_cast<T>(value);
  }
  bool flag() { return take<bool>(1); }

 private:
  std::uint32_t rest_;
};

/// Takes the words of one virgl command, in order.
class Words {
 public:
  explicit Words(std::span<const std::uint32_t> words) : rest_(words) {}

  bool empty() const { return rest_.empty(); }
  std::span<const std::uint32_t> rest() const { return rest_; }

  std::span<const std::uint32_t> take(std::size_t count) {
    if (count > rest_.size()) throw InputError("Mesa sent a command that is too short");
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  std::uint32_t word() { return take(1)[0]; }
  std::int32_t integer() { return static_cast<std::int32_t>(word()); }
  float real() { return std::bit_cast<float>(word()); }
  Bits bits() { return Bits(word()); }
  api::Vec3 vec3() { return {real(), real(), real()}; }
  api::Vec4 vec4() { return {real(), real(), real(), real()}; }
  api::Box box() { return {integer(), integer(), integer(), integer(), integer(), integer()}; }
  api::Rect rect() {
    Bits low = bits();
    Bits high = bits();
    return {low.take<int>(16), low.take<int>(16), high.take<int>(16), high.take<int>(16)};
  }

 private:
  std::span<const std::uint32_t> rest_;
};

}  // namespace rastrum::record
