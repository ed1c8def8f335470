#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace rastrum::golden {

/// A stream without time. Its waiting items are contiguous, so that kernels can work on batches.
/// References and spans last until the next `push` or `extend`.
template <class T>
class Fifo {
 public:
  using Item = T;

  /// Items beyond which a producer should pause, so that a batch stays in the host's cache.
  static constexpr std::size_t kBatch = 128;

  /// `wanted` is false if nothing consumes or observes the stream.
  void configure(std::size_t hardware_depth, bool wanted) {
    limit_ = std::max(hardware_depth, kBatch);
    wanted_ = wanted;
  }

  bool wanted() const { return wanted_; }
  /// Only advice: a push always succeeds.
  bool has_room() const { return size() < limit_; }

  void push(const T& item) { extend(1)[0] = item; }
  /// Appends items with stale contents, for the producer to fill.
  std::span<T> extend(std::size_t count) {
    if (tail_ + count > items_.size()) make_room(count);
    tail_ += count;
    pushed_ += count;
    return {items_.data() + tail_ - count, count};
  }
  /// Takes back the last items of an `extend` that turned out too large.
  void retract(std::size_t count) {
    tail_ -= count;
    pushed_ -= count;
  }

  bool empty() const { return head_ == tail_; }
  std::size_t size() const { return tail_ - head_; }
  const T& front() const { return items_[head_]; }
  std::span<const T> items() const { return {items_.data() + head_, size()}; }
  void pop(std::size_t count = 1) {
    head_ += count;
    if (head_ == tail_) head_ = tail_ = 0;
  }

  std::size_t pushed() const { return pushed_; }

 private:
  void make_room(std::size_t count) {
    if (head_ > 0) std::copy(items_.begin() + head_, items_.begin() + tail_, items_.begin());
    tail_ -= head_;
    head_ = 0;
    if (2 * (tail_ + count) > items_.size()) items_.resize(2 * (tail_ + count));
  }

  std::vector<T> items_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
  std::size_t pushed_ = 0;
  std::size_t limit_ = kBatch;
  bool wanted_ = true;
};

}  // namespace rastrum::golden
