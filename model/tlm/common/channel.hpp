#pragma once

#include <functional>

#include "model/tlm/common/timeline.hpp"

namespace rastrum::timed {

/// The timing of rtl/common/stream_queue.sv. A producer that claims room in cycle t, and whose item
/// takes n cycles, does `t = co_await room(t); push(t + n, item)`; n is 1 for a plain push. A
/// consumer does `t = co_await valid(t); ... front() ...; pop(t)`.
template <class T>
class Channel {
 public:
  using Item = T;
  using Tap = std::function<void(const T&, Cycle)>;

  Channel() = default;
  Channel(Scheduler& scheduler, std::size_t depth) { open(scheduler, depth); }

  /// A channel that is not `consumed` gives each place back in the cycle after its item is offered.
  void open(Scheduler& scheduler, std::size_t depth, bool consumed = true) {
    arrivals_ = Timeline(scheduler, depth);
    credits_ = Timeline(scheduler, depth, depth);
    items_.resize(std::bit_ceil(depth));
    mask_ = items_.size() - 1;
    consumed_ = consumed;
  }
  bool consumed() const { return consumed_; }
  void observe(Tap tap) { tap_ = std::move(tap); }
  /// False if nothing consumes or observes the items.
  bool wanted() const { return consumed_ || tap_; }

  auto room(Cycle now) { return credits_.wait(now); }
  /// The place of the next push, with stale contents, to fill once there is room.
  T& back() { return items_[arrivals_.given() & mask_]; }
  /// Offers `back()` from cycle `ready` on.
  void push(Cycle ready) {
    claim();
    deliver(ready);
  }
  void push(Cycle ready, const T& item) {
    back() = item;
    push(ready);
  }
  /// The two halves of a push, for when another process finishes the item.
  void claim() { credits_.take(); }
  void deliver(Cycle ready) {
    if (tap_) tap_(back(), ready);
    arrivals_.give(ready);
    if (!consumed_) pop(ready);
  }

  auto valid(Cycle now) { return arrivals_.wait(now); }
  /// Lasts until it is popped and the process next awaits.
  const T& front() const { return peek(0); }
  /// One of the `arrivals().known()` items, for kernels that work on batches.
  const T& peek(std::size_t ahead) const { return items_[(arrivals_.taken() + ahead) & mask_]; }
  void pop(Cycle now) {
    arrivals_.take();
    credits_.give(now + 1);
  }

  Timeline& arrivals() { return arrivals_; }
  Timeline& credits() { return credits_; }

 private:
  Timeline arrivals_;
  Timeline credits_;
  std::vector<T> items_;
  std::size_t mask_ = 0;
  bool consumed_ = true;
  Tap tap_;
};

}  // namespace rastrum::timed
