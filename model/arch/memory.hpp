#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace rastrum::arch {

/// The device's memory. It starts as zero; past its end, reads give zero and writes are dropped.
class Memory {
 public:
  std::size_t size() const { return bytes_.size(); }
  void grow_to(std::size_t size_bytes) { bytes_.resize(std::max(size_bytes, bytes_.size())); }

  /// The part of the range that exists. Valid until the memory grows.
  std::span<std::uint8_t> view(std::size_t address, std::size_t size_bytes) {
    address = std::min(address, size());
    return {bytes_.data() + address, std::min(size_bytes, size() - address)};
  }
  std::span<const std::uint8_t> view(std::size_t address, std::size_t size_bytes) const {
    return const_cast<Memory*>(this)->view(address, size_bytes);
  }

  template <class T>
  T load(std::size_t address) const {
    T value{};
    if (address + sizeof(T) <= size()) std::memcpy(&value, &bytes_[address], sizeof(T));
    return value;
  }

  template <class T>
  void store(std::size_t address, const T& value) {
    if (address + sizeof(T) <= size()) std::memcpy(&bytes_[address], &value, sizeof(T));
  }

  bool operator==(const Memory&) const = default;

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace rastrum::arch
