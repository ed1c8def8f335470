#include "model/tlm/command/command_processor.hpp"

#include "model/tlm/common/line_requester.hpp"

namespace rastrum::timed {

using Launch = golden::PacketDecoder::Launch;

CommandProcessor::CommandProcessor(const Ports& ports, Scheduler& scheduler)
    : Unit(ports), requested_(scheduler, 1), retired_barriers_(scheduler, 1) {
  golden::for_each_state([&](auto& channel) { state_credits_.push_back(&channel.credits()); },
                         ports_);
  scheduler.spawn(request());
  scheduler.spawn(decode());
  scheduler.spawn(retire());
}

Task CommandProcessor::request() {
  for (Cycle now = 0;;) {
    now = co_await ports_.streams.valid(now);
    now = co_await requested_.room(now);
    const arch::CommandStream stream = ports_.streams.front();
    ports_.streams.pop(now);
    requested_.push(++now, stream);
    co_await request_lines(ports_.command_read, now, stream.address, 4ULL * stream.size_words);
  }
}

Task CommandProcessor::decode() {
  constexpr Cycle kLaunchCycles = 2;  // The staging registers, then the queues.
  for (Cycle now = 0;; ++now) {
    now = co_await requested_.valid(now);
    const arch::CommandStream stream = requested_.front();
    for (std::uint32_t position = 0; position < stream.size_words; ++position) {
      now = co_await ports_.command_data.valid(now);
      const std::uint32_t word = ports_.command_data.front().data[position % arch::kLineWords];
      const Launch launch = decoder_.take(word, ports_.counters);
      if (launch != Launch::kNothing) {
        for (Timeline* credits : state_credits_) now = co_await credits->wait(now);
        const arch::Registers& states = decoder_.states(launch);
        golden::for_each_state(
            [&](const auto& state, auto& channel) { channel.push(now + kLaunchCycles, state); },
            states, ports_);
      }
      if (position + 1 == stream.size_words || (position + 1) % arch::kLineWords == 0) {
        ports_.command_data.pop(now);
      }
      ++now;
      if (launch == Launch::kBarrier) {
        now = co_await retired_barriers_.wait(now);
        retired_barriers_.take();
      }
    }
    now = co_await ports_.completions.room(now);
    ports_.completions.push(now + 1, {true});
    requested_.pop(now);
  }
}

Task CommandProcessor::retire() {
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.retirements.valid(now);
    if (ports_.retirements.front().token == arch::Token::kBarrier) retired_barriers_.give(now + 1);
    ports_.retirements.pop(now);
  }
}

}  // namespace rastrum::timed
