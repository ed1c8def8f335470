#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

#include "model/arch/bits.hpp"
#include "sim/rtl/builder.hpp"
#include "sim/rtl/plugin/plugin.hpp"

namespace rastrum::sim {

/// A signal of a Verilated model.
class Pin {
 public:
  Pin() = default;
  explicit Pin(PinStorage storage) : storage_(storage) {}

  /// The signal as a scalar no wider than its storage.
  template <class Scalar = std::uint8_t>
  Scalar& as() const {
    return *static_cast<Scalar*>(storage_.data);
  }

  template <arch::Struct T>
  T read() const {
    arch::Packed<T> words{};
    std::memcpy(words.data(), storage_.data, std::min(sizeof words, storage_.size_bytes));
    return arch::unpack<T>(words);
  }

  template <arch::Struct T>
  void write(const T& item) const {
    const arch::Packed<T> words = arch::pack(item);
    std::memcpy(storage_.data, words.data(), std::min(sizeof words, storage_.size_bytes));
  }

  bool bit(std::size_t index) const { return ((&as())[index / 8] >> index % 8 & 1) != 0; }

  void set_bit(std::size_t index, bool value) const {
    (&as())[index / 8] ^= static_cast<unsigned>(bit(index) != value) << index % 8;
  }

  /// For a signal of more than 16 bits.
  void for_each_set_bit(auto&& visit) const {
    for (std::size_t first = 0; first < 8 * storage_.size_bytes; first += 32) {
      std::uint32_t word = 0;
      std::memcpy(&word, &as() + first / 8, sizeof word);
      for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    }
  }

 private:
  PinStorage storage_;
};

/// A running instance of a design, whose state starts random.
class RtlModel {
 public:
  RtlModel(const Design& design, const arch::Config& config, int seed = 1);

  Pin pin(const std::string& name) const;
  /// Holds reset for a few cycles. The caller has made the inputs idle.
  void reset();
  void settle() { plugin_->settle(); }
  /// Throws CheckError if an assertion fails.
  void clock(std::uint64_t cycle) {
    if (const char* failure = plugin_->clock()) report(failure, cycle);
  }

 private:
  [[noreturn]] static void report(const char* failure, std::uint64_t cycle);

  std::unique_ptr<Plugin> plugin_;
};

}  // namespace rastrum::sim
