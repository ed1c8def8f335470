#pragma once

#include "model/arch/bits.hpp"
#include "model/arch/contract/command.hpp"
#include "model/golden/command/query_counters.hpp"
#include "model/golden/common/unit.hpp"

namespace rastrum::golden {

/// A packet that must retire: a draw, a barrier or a query.
struct Packet {
  std::uint32_t word = 0;

  arch::DrawPacket draw() const { return arch::unpack<arch::DrawPacket>({word}); }
  arch::QueryPacket query() const { return arch::unpack<arch::QueryPacket>({word}); }
  bool is_query() const { return draw().opcode == arch::PacketOpcode::kQuery; }
  bool is_barrier() const { return draw().opcode == arch::PacketOpcode::kBarrier; }
  /// Whether the next word waits until this packet has retired.
  bool blocks() const { return is_barrier() || (is_query() && steers_draws(query().operation)); }
};

/// Calls `visit` with each unit's state, from the registers or the command processor's ports.
void for_each_state(auto&& visit, auto&... owners) {
  arch::Registers::for_each_field([&](arch::Field, auto&... states) { visit(states...); },
                                  owners...);
}

/// Takes the command stream a word at a time, and keeps the registers.
class PacketDecoder {
 public:
  explicit PacketDecoder(arch::CommandProcessorUnit::Counters& counters) : counters_(counters) {}

  /// True if the word is a `Packet`.
  bool take(std::uint32_t word);
  /// What the units get for a draw or a barrier. It lasts until the next call.
  const arch::Registers& states(Packet packet, const QueryCounters& loaded);

 private:
  static constexpr unsigned kWords = arch::kWords<arch::Registers>;

  /// Unpacks the state at bit `position` if one of its words has changed, and moves past it.
  template <class State>
  void refresh(State& state, unsigned& position) const;
  void refresh(arch::TextureState& state, unsigned& position) const;
  bool has_changed(unsigned position, unsigned bits) const;

  arch::CommandProcessorUnit::Counters& counters_;
  std::array<std::uint32_t, kWords + 1> words_{};  ///< One to spare, for reading across two.
  std::array<std::uint8_t, kWords> changed_{};
  arch::Registers states_{};
  std::uint32_t register_count_ = 0;  ///< Index fetch's, which a loaded count may hide.
  std::uint32_t next_word_ = 0;
  std::uint32_t payload_words_ = 0;
};

class CommandProcessor : public Unit<arch::CommandProcessorUnit> {
 public:
  explicit CommandProcessor(const Ports& ports) : Unit(ports), decoder_(ports.counters) {}
  void run();

 private:
  struct Unretired {
    Packet packet;
    std::uint64_t cycle = 0;  ///< There are none here: each word of the stream stands for one.
  };

  bool has_room() const;
  void retire();

  PacketDecoder decoder_;
  QueryCounters queries_;
  Fifo<Unretired> unretired_;
  std::uint32_t position_ = 0;
  bool draining_ = false;
};

}  // namespace rastrum::golden
