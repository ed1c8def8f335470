// Device memory: a best-fit allocator whose addresses follow from the calls alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "model/arch/memory.hpp"

namespace rastrum::driver {

inline constexpr std::uint32_t kDeviceMemoryBytes = 1U << 30;

class Heap {
 public:
  Heap();

  bool has_room(std::uint64_t size_bytes) const;
  /// Zeros that share no line of any cache with others. Throws InputError if there is no room.
  std::uint32_t allocate(std::uint64_t size_bytes);
  void free(std::uint32_t address, std::uint32_t size_bytes);
  /// Frees once the pending submission has run.
  void retire(std::uint32_t address, std::uint32_t size_bytes);
  void end_submission();

  arch::Memory& memory() { return memory_; }
  std::uint64_t retired_bytes() const { return retired_bytes_; }
  /// The number of the pending submission, from 1.
  std::uint64_t submission() const { return submission_; }

 private:
  void add_hole(std::uint32_t address, std::uint32_t size_bytes);
  void remove_hole(std::uint32_t address, std::uint32_t size_bytes);

  arch::Memory memory_;
  std::map<std::uint32_t, std::uint32_t> hole_sizes_;  ///< By address.
  std::set<std::pair<std::uint32_t, std::uint32_t>> holes_by_size_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> retired_;
  std::uint64_t retired_bytes_ = 0;
  std::uint64_t submission_ = 1;
};

/// Bytes from `begin` up to but not including `end`.
struct ByteRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool empty() const { return begin >= end; }
  std::uint32_t size() const { return end - begin; }
};

/// Owns a piece of the heap, and knows what the pending submission does with it.
class Storage {
 public:
  struct Pending {
    std::uint64_t submission = 0;
    ByteRange touched;  ///< Covers all that is read or written.
    bool written = false;
  };

  /// How a target covers a storage. Two targets of one grid are the same, or share no byte.
  struct Grid {
    std::uint32_t phase_bytes = 0;
    std::uint32_t period_bytes = 0;
    std::uint32_t element_bytes = 0;
    bool operator==(const Grid&) const = default;
  };

  /// What the caches may hold: the uses since barrier number `epoch`.
  struct Cached {
    std::uint64_t epoch = 0;
    unsigned clients = 0;
    bool dirty = false;
    Grid grid;
  };

  Storage(Heap& heap, std::uint64_t size_bytes)
      : heap_(&heap), address_(heap.allocate(size_bytes)), size_bytes_(size_bytes) {}
  Storage(Storage&& other) noexcept { *this = std::move(other); }
  Storage& operator=(Storage&& other) noexcept;
  ~Storage();

  std::uint32_t address() const { return address_; }
  std::uint32_t size_bytes() const { return size_bytes_; }
  /// Valid until the next allocation.
  std::span<std::uint8_t> bytes() const { return heap_->memory().view(address_, size_bytes_); }

  Pending pending() const {
    return pending_.submission == heap_->submission() ? pending_ : Pending{};
  }
  void add_pending(ByteRange range, bool writes);
  Cached& cached() { return cached_; }

  /// Whether a draw or the host has written it since the last time that this was asked.
  bool take_change() { return std::exchange(changed_, false); }
  void note_change() {
    changed_ = true;
    uniform_stencil_.reset();
  }
  /// Of a depth surface: the stencil of every pixel, if they are known to be the same.
  std::optional<std::uint8_t>& uniform_stencil() { return uniform_stencil_; }

 private:
  Heap* heap_ = nullptr;
  std::uint32_t address_ = 0;
  std::uint32_t size_bytes_ = 0;
  Pending pending_;
  Cached cached_;
  bool changed_ = false;
  std::optional<std::uint8_t> uniform_stencil_ = 0;
};

}  // namespace rastrum::driver
