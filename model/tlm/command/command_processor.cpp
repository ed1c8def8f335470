#include "model/tlm/command/command_processor.hpp"

#include "model/tlm/common/line_requester.hpp"

namespace rastrum::timed {

CommandProcessor::CommandProcessor(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      decoder_(ports.counters),
      requested_(scheduler, 1),
      unretired_(scheduler, arch::kUnretiredPackets),
      unblocked_(scheduler, 1) {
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
      const golden::Packet packet{ports_.command_data.front().data[position % arch::kLineWords]};
      const bool is_packet = decoder_.take(packet.word);
      if (is_packet) {
        now = co_await unretired_.room(now);
        if (!packet.is_query()) {
          for (Timeline* credits : state_credits_) now = co_await credits->wait(now);
          golden::for_each_state(
              [&](const auto& state, auto& channel) { channel.push(now + kLaunchCycles, state); },
              decoder_.states(packet, queries_), ports_);
        }
        unretired_.push(now + 1, packet);
      }
      if (position + 1 == stream.size_words || (position + 1) % arch::kLineWords == 0) {
        ports_.command_data.pop(now);
      }
      ++now;
      if (is_packet && packet.blocks()) {
        now = co_await unblocked_.wait(now);
        unblocked_.take();
      }
    }
    now = co_await ports_.completions.room(now);
    ports_.completions.push(now + 1, {true});
    requested_.pop(now);
  }
}

Task CommandProcessor::retire() {
  const std::array tokens{&ports_.retirements, &ports_.generated, &ports_.captured};
  for (Cycle now = 0;; ++now) {
    now = co_await unretired_.valid(now);
    const golden::Packet packet = unretired_.front();
    if (packet.is_query()) {
      const arch::QueryPacket query = packet.query();
      if (golden::reads_value(query.operation)) {
        now = co_await ports_.query_read.room(now);
        ports_.query_read.push(++now, {golden::value_address(query)});
        now = co_await ports_.query_data.valid(now);
        ports_.query_data.pop(now);
      }
      queries_.execute(query, now, ports_.memory);
      if (golden::writes_value(query.operation)) {
        now = co_await ports_.query_write.room(now);
        ports_.query_write.push(++now, {.address = golden::value_address(query)});
        now = co_await ports_.query_written.valid(now);
        ports_.query_written.pop(now);
      }
    } else {
      for (auto* channel : tokens) now = co_await channel->valid(now);
      queries_.count(packet.draw(), ports_);
      for (auto* channel : tokens) channel->pop(now);
    }
    if (packet.blocks()) unblocked_.give(now + 1);
    unretired_.pop(now);
  }
}

}  // namespace rastrum::timed
