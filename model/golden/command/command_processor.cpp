#include "model/golden/command/command_processor.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

bool PacketDecoder::take(std::uint32_t word) {
  ++counters_.words;
  if (payload_words_ > 0) {
    if (next_word_ < kWords && words_[next_word_] != word) {
      words_[next_word_] = word;
      changed_[next_word_] = 1;
    }
    ++next_word_;
    --payload_words_;
    return false;
  }
  const auto header = arch::unpack<arch::PacketHeader>({word});
  switch (header.opcode) {
    case arch::PacketOpcode::kSetRegisters:
      next_word_ = header.first_word;
      payload_words_ = header.word_count;
      return false;
    case arch::PacketOpcode::kDraw: ++counters_.draws; break;
    case arch::PacketOpcode::kBarrier: ++counters_.barriers; break;
    case arch::PacketOpcode::kQuery: ++counters_.queries; break;
  }
  return true;
}

bool PacketDecoder::has_changed(unsigned position, unsigned bits) const {
  const unsigned first = position / 32;
  return std::memchr(&changed_[first], 1, (position + bits + 31) / 32 - first) != nullptr;
}

template <class State>
void PacketDecoder::refresh(State& state, unsigned& position) const {
  if (has_changed(position, State::kBits)) {
    const unsigned first = position / 32;
    arch::Packed<State> packed;
    for (unsigned i = 0; i < packed.size(); ++i) {
      packed[i] = (words_[first + i] | std::uint64_t{words_[first + i + 1]} << 32) >> position % 32;
    }
    state = arch::unpack<State>(packed);
  }
  position += State::kBits;
}

// Most draws change a texture or two, of sixteen.
void PacketDecoder::refresh(arch::TextureState& state, unsigned& position) const {
  if (!has_changed(position, arch::TextureState::kBits)) {
    position += arch::TextureState::kBits;
    return;
  }
  arch::TextureState::for_each_field(
      [&](arch::Field, auto& parts) {
        for (auto& part : parts) refresh(part, position);
      },
      state);
}

const arch::Registers& PacketDecoder::states(Packet packet, const QueryCounters& loaded) {
  static constexpr arch::Registers kBarrier{.index_fetch = {.barrier = true}};
  static constexpr arch::Registers kSkipped{};
  if (packet.is_barrier()) return kBarrier;
  const arch::DrawPacket draw = packet.draw();
  if (draw.conditional && !loaded.condition()) {
    ++counters_.skipped;
    return kSkipped;
  }
  std::uint32_t& count = states_.index_fetch.count;
  count = register_count_;
  unsigned position = 0;
  for_each_state([&](auto& state) { refresh(state, position); }, states_);
  changed_ = {};
  register_count_ = count;
  if (draw.takes_count) count = std::min(count, loaded.loaded_count());
  return states_;
}

bool CommandProcessor::has_room() const {
  return ports_.rop.size() < ports_.config.command_processor.contexts;
}

void CommandProcessor::retire() {
  for (; !unretired_.empty(); unretired_.pop()) {
    const auto& [packet, cycle] = unretired_.front();
    if (packet.is_query()) {
      queries_.execute(packet.query(), cycle, ports_.memory);
    } else {
      if (ports_.retirements.empty() || ports_.generated.empty() || ports_.captured.empty()) return;
      queries_.count(packet.draw(), ports_);
      for (auto* tokens : {&ports_.retirements, &ports_.generated, &ports_.captured}) tokens->pop();
    }
    draining_ &= !packet.blocks();
  }
}

void CommandProcessor::run() {
  retire();
  while (!ports_.streams.empty() && !draining_ && has_room()) {
    const arch::CommandStream& stream = ports_.streams.front();
    if (position_ == stream.size_words) {
      position_ = 0;
      ports_.streams.pop();
      ports_.completions.push({true});
      continue;
    }
    const Packet packet{ports_.memory.load<std::uint32_t>(stream.address + 4 * position_++)};
    if (!decoder_.take(packet.word)) continue;
    unretired_.push({packet, ports_.counters.words});
    draining_ = packet.blocks();
    if (packet.is_query()) {
      retire();
    } else {
      for_each_state([](const auto& state, auto& fifo) { fifo.push(state); },
                     decoder_.states(packet, queries_), ports_);
    }
  }
}

}  // namespace rastrum::golden
