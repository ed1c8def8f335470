#include "model/golden/command/command_processor.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

using Launch = PacketDecoder::Launch;

Launch PacketDecoder::take(std::uint32_t word, arch::CommandProcessorUnit::Counters& counters) {
  ++counters.words;
  if (payload_words_ > 0) {
    if (next_word_ < kWords && words_[next_word_] != word) {
      words_[next_word_] = word;
      changed_[next_word_] = 1;
    }
    ++next_word_;
    --payload_words_;
    return Launch::kNothing;
  }
  const auto header = arch::unpack<arch::PacketHeader>({word});
  switch (header.opcode) {
    case arch::PacketOpcode::kSetRegisters:
      next_word_ = header.first_word;
      payload_words_ = header.word_count;
      break;
    case arch::PacketOpcode::kDraw: ++counters.draws; return Launch::kDraw;
    case arch::PacketOpcode::kBarrier: ++counters.barriers; return Launch::kBarrier;
  }
  return Launch::kNothing;
}

template <class State>
void PacketDecoder::refresh(State& state, unsigned& position) const {
  const unsigned first = position / 32;
  const unsigned shift = position % 32;
  position += State::kBits;
  if (std::memchr(&changed_[first], 1, (position + 31) / 32 - first) == nullptr) return;
  arch::Packed<State> packed;
  for (unsigned i = 0; i < packed.size(); ++i) {
    packed[i] = (words_[first + i] | std::uint64_t{words_[first + i + 1]} << 32) >> shift;
  }
  state = arch::unpack<State>(packed);
}

// Most draws change a texture or two, of sixteen.
void PacketDecoder::refresh(arch::TextureState& state, unsigned& position) const {
  static_assert(arch::TextureState::kBits == arch::kMaxSamplers * arch::Sampler::kBits);
  for (arch::Sampler& sampler : state.samplers) refresh(sampler, position);
}

const arch::Registers& PacketDecoder::states(Launch launch) {
  static constexpr arch::Registers kBarrier{.index_fetch = {.barrier = true}};
  if (launch == Launch::kBarrier) return kBarrier;
  unsigned position = 0;
  for_each_state([&](auto& state) { refresh(state, position); }, states_);
  changed_ = {};
  return states_;
}

bool CommandProcessor::has_room() const {
  return ports_.rop.size() < ports_.config.command_processor.contexts;
}

void CommandProcessor::run() {
  for (; !ports_.retirements.empty(); ports_.retirements.pop()) {
    draining_ &= ports_.retirements.front().token != arch::Token::kBarrier;
  }
  while (!ports_.streams.empty() && !draining_ && has_room()) {
    const arch::CommandStream& stream = ports_.streams.front();
    if (position_ == stream.size_words) {
      position_ = 0;
      ports_.streams.pop();
      ports_.completions.push({true});
      continue;
    }
    const auto word = ports_.memory.load<std::uint32_t>(stream.address + 4 * position_++);
    const Launch launch = decoder_.take(word, ports_.counters);
    if (launch == Launch::kNothing) continue;
    const arch::Registers& states = decoder_.states(launch);
    for_each_state([](const auto& state, auto& fifo) { fifo.push(state); }, states, ports_);
    draining_ = launch == Launch::kBarrier;
  }
}

}  // namespace rastrum::golden
