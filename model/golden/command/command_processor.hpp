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
  /// What the units get for a draw or a barrier.
  arch::Registers states(Launch launch) const;

 private:
  arch::Packed<arch::Registers> words_{};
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
