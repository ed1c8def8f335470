#pragma once

#include "model/arch/bits.hpp"
#include "model/arch/contract/command.hpp"
#include "model/golden/common/unit.hpp"

namespace rastrum::golden {

/// Takes the command stream a word at a time, and keeps the registers.
class PacketDecoder {
 public:
  enum class Launch { kNothing, kDraw, kBarrier };

  Launch take(std::uint32_t word, arch::CommandProcessorUnit::Counters& counters);
  /// What the units get for a draw or a barrier. It lasts until the next call.
  const arch::Registers& states(Launch launch);

 private:
  static constexpr unsigned kWords = arch::kWords<arch::Registers>;

  /// Unpacks the state at bit `position` if one of its words has changed, and moves past it.
  template <class State>
  void refresh(State& state, unsigned& position) const;
  void refresh(arch::TextureState& state, unsigned& position) const;

  std::array<std::uint32_t, kWords + 1> words_{};  ///< One to spare, for reading across two.
  std::array<std::uint8_t, kWords> changed_{};
  arch::Registers states_{};
  std::uint32_t next_word_ = 0;
  std::uint32_t payload_words_ = 0;
};

/// Calls `visit` with each unit's state, from the registers or the command processor's ports.
void for_each_state(auto&& visit, auto&... owners) {
  arch::Registers::for_each_field([&](arch::Field, auto&... states) { visit(states...); },
                                  owners...);
}

class CommandProcessor : public Unit<arch::CommandProcessorUnit> {
 public:
  using Unit::Unit;
  void run();

 private:
  bool has_room() const;

  PacketDecoder decoder_;
  std::uint32_t position_ = 0;
  bool draining_ = false;
};

}  // namespace rastrum::golden
