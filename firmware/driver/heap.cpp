#include "firmware/driver/heap.hpp"

#include <algorithm>

#include "model/arch/error.hpp"
#include "model/arch/texture_layout.hpp"

namespace rastrum::driver {
namespace {

constexpr std::uint32_t kGrainBytes = arch::kLevelAlignmentBytes;

std::uint64_t rounded_up(std::uint64_t size_bytes) {
  return (std::max<std::uint64_t>(size_bytes, 1) + kGrainBytes - 1) / kGrainBytes * kGrainBytes;
}

}  // namespace

// The first bytes stay zero, for the addresses that a draw leaves unset.
Heap::Heap() { add_hole(kGrainBytes, kDeviceMemoryBytes - kGrainBytes); }

bool Heap::has_room(std::uint64_t size_bytes) const {
  return !holes_by_size_.empty() && holes_by_size_.rbegin()->first >= rounded_up(size_bytes);
}

std::uint32_t Heap::allocate(std::uint64_t size_bytes) {
  if (!has_room(size_bytes)) {
    throw InputError("the device's {} MiB of memory have no room for {} more bytes",
                     kDeviceMemoryBytes >> 20, size_bytes);
  }
  const std::uint32_t size = rounded_up(size_bytes);
  const auto [hole_size, address] = *holes_by_size_.lower_bound({size, 0});
  remove_hole(address, hole_size);
  if (hole_size > size) add_hole(address + size, hole_size - size);
  std::ranges::fill(memory_.view(address, size), std::uint8_t{0});
  memory_.grow_to(address + size);
  return address;
}

void Heap::free(std::uint32_t address, std::uint32_t size_bytes) {
  std::uint32_t size = rounded_up(size_bytes);
  if (const auto next = hole_sizes_.find(address + size); next != hole_sizes_.end()) {
    size += next->second;
    remove_hole(next->first, next->second);
  }
  if (const auto after = hole_sizes_.lower_bound(address); after != hole_sizes_.begin()) {
    const auto [previous, previous_size] = *std::prev(after);
    if (previous + previous_size == address) {
      remove_hole(previous, previous_size);
      address = previous;
      size += previous_size;
    }
  }
  add_hole(address, size);
}

void Heap::retire(std::uint32_t address, std::uint32_t size_bytes) {
  retired_.emplace_back(address, size_bytes);
  retired_bytes_ += rounded_up(size_bytes);
}

void Heap::end_submission() {
  for (const auto& [address, size_bytes] : retired_) free(address, size_bytes);
  retired_.clear();
  retired_bytes_ = 0;
  ++submission_;
}

void Heap::add_hole(std::uint32_t address, std::uint32_t size_bytes) {
  hole_sizes_.emplace(address, size_bytes);
  holes_by_size_.emplace(size_bytes, address);
}

void Heap::remove_hole(std::uint32_t address, std::uint32_t size_bytes) {
  hole_sizes_.erase(address);
  holes_by_size_.erase({size_bytes, address});
}

Storage& Storage::operator=(Storage&& other) noexcept {
  std::swap(heap_, other.heap_);
  std::swap(address_, other.address_);
  std::swap(size_bytes_, other.size_bytes_);
  std::swap(pending_, other.pending_);
  std::swap(cached_, other.cached_);
  std::swap(changed_, other.changed_);
  std::swap(uniform_stencil_, other.uniform_stencil_);
  return *this;
}

Storage::~Storage() {
  if (heap_ == nullptr) return;
  if (pending_.submission == heap_->submission()) {
    heap_->retire(address_, size_bytes_);
  } else {
    heap_->free(address_, size_bytes_);
  }
}

void Storage::add_pending(ByteRange range, bool writes) {
  pending_ = pending();
  pending_.submission = heap_->submission();
  pending_.written |= writes;
  changed_ |= writes;
  if (range.empty()) return;
  ByteRange& touched = pending_.touched;
  touched = touched.empty()
                ? range
                : ByteRange{std::min(touched.begin, range.begin), std::max(touched.end, range.end)};
}

}  // namespace rastrum::driver
