#pragma once

#include <cstdint>
#include <deque>
#include <utility>

namespace rastrum::trace {

/// The latest uploads whose data a file stores, numbered from 1, so that a repeat can name one.
/// Writer and reader keep the same window; its limits are part of the format.
template <class Memo>
class UploadWindow {
 public:
  static constexpr std::uint64_t kSmallestBytes = 256;
  static constexpr std::uint64_t kTotalBytes = 64U << 20;

  static bool takes(std::uint64_t size_bytes) {
    return size_bytes >= kSmallestBytes && size_bytes <= kTotalBytes;
  }

  /// Gives the upload's number, and calls `forget` with each memo that leaves to make room.
  template <class Forget>
  std::uint64_t add(std::uint64_t size_bytes, Memo memo, Forget forget) {
    for (total_bytes_ += size_bytes; total_bytes_ > kTotalBytes; ++first_number_) {
      total_bytes_ -= uploads_.front().first;
      forget(uploads_.front().second);
      uploads_.pop_front();
    }
    uploads_.emplace_back(size_bytes, std::move(memo));
    return first_number_ + uploads_.size() - 1;
  }

  const Memo* find(std::uint64_t number) const {
    const std::uint64_t index = number - first_number_;
    return index < uploads_.size() ? &uploads_[index].second : nullptr;
  }

 private:
  std::deque<std::pair<std::uint64_t, Memo>> uploads_;
  std::uint64_t first_number_ = 1;
  std::uint64_t total_bytes_ = 0;
};

}  // namespace rastrum::trace
