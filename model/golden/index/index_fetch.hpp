#pragma once

#include "model/arch/contract/index.hpp"
#include "model/golden/common/unit.hpp"

namespace rastrum::golden {

/// The indices of one draw.
class IndexList {
 public:
  explicit IndexList(const arch::IndexFetchState& state)
      : state_(state),
        size_shift_(state.size == arch::IndexSize::kNone ? 0
                                                         : static_cast<unsigned>(state.size) - 1),
        stored_(state.size == arch::IndexSize::kNone ? 0 : std::min(state.count, state.available)) {
  }

  /// How many come from memory; they are the first.
  std::uint32_t stored() const { return stored_; }
  std::uint32_t address_of(std::uint32_t position) const {
    return state_.address + (position << size_shift_);
  }

  arch::VertexIndex at(const arch::Memory& memory, std::uint32_t position) const {
    std::uint32_t index = state_.size == arch::IndexSize::kNone ? position : 0;
    if (position < stored_) {
      const std::uint32_t address = address_of(position);
      index = memory.load<std::uint32_t>(address & ~3U) >> 8 * (address & 3);
      index &= ~0U >> (32 - (8 << size_shift_));
      if (state_.restart && index == state_.restart_index) return {.cut = true};
    }
    return {.index = index + state_.base_vertex};
  }

  /// What follows an instance's indices.
  arch::VertexIndex ending(bool is_last) const {
    if (!is_last) return {.cut = true, .next_instance = true};
    return {.token = state_.barrier ? arch::Token::kBarrier : arch::Token::kEndOfDraw};
  }

 private:
  arch::IndexFetchState state_;
  unsigned size_shift_;
  std::uint32_t stored_;
};

class IndexFetch : public Unit<arch::IndexFetchUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  std::uint32_t position_ = 0;
  std::uint32_t instance_ = 0;
};

}  // namespace rastrum::golden
