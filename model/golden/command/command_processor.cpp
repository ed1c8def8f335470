#include "model/golden/command/command_processor.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

using Launch = PacketDecoder::Launch;

Launch PacketDecoder::take(std::uint32_t word, arch::CommandProcessorUnit::Counters& counters) {
  ++counters.words;
  if (payload_words_ > 0) {
    if (next_word_ < words_.size()) words_[next_word_] = word;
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

arch::Registers PacketDecoder::states(Launch launch) const {
  if (launch == Launch::kBarrier) return {.index_fetch = {.barrier = true}};
  return arch::unpack<arch::Registers>(words_);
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
    const arch::Registers states = decoder_.states(launch);
    for_each_state([](const auto& state, auto& fifo) { fifo.push(state); }, states, ports_);
    draining_ = launch == Launch::kBarrier;
  }
}

}  // namespace rastrum::golden
