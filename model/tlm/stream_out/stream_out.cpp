#include "model/tlm/stream_out/stream_out.hpp"

namespace rastrum::timed {

StreamOut::StreamOut(const Ports& ports, Scheduler& scheduler)
    : Unit(ports), writer_(ports.memory, ports.counters) {
  scheduler.spawn(run());
}

Task StreamOut::run() {
  for (Cycle now = 0;;) {
    now = co_await ports_.captures.valid(now);
    now = co_await ports_.state.valid(now);
    const arch::StreamOutState& state = ports_.state.front();
    const arch::PrimitiveBeat& beat = ports_.captures.front();
    if (beat.token != arch::Token::kData) {
      if (writer_.has_begun()) co_await close(state, now);
      now = co_await ports_.retirements.room(now);
      ports_.retirements.push(now + 1, {writer_.end(), beat.token});
      ports_.state.pop(now);
      ports_.captures.pop(now++);
      continue;
    }
    if (!writer_.has_begun()) co_await read_progress(state, now);
    writer_.take(state, beat);
    ports_.captures.pop(now++);
    while (writer_.storing()) {
      if (writer_.store(state)) {
        co_await write_line(now);
      } else {
        ++now;
      }
    }
  }
}

Task StreamOut::read_progress(const arch::StreamOutState& state, Cycle& now) {
  ++now;
  for (const arch::CaptureBuffer& buffer : state.buffers) {
    if (buffer.stride_words != 0) {
      now = co_await ports_.progress_read.room(now);
      ports_.progress_read.push(now + 1, {buffer.progress_address});
    }
    ++now;
  }
  for (const arch::CaptureBuffer& buffer : state.buffers) {
    if (buffer.stride_words != 0) {
      now = co_await ports_.progress_data.valid(now);
      ports_.progress_data.pop(now);
    }
    ++now;
  }
  writer_.begin(state);
}

Task StreamOut::write_line(Cycle& now) {
  now = co_await ports_.capture_write.room(now);
  if (unanswered_writes_ == arch::kCaptureWritesInFlight) {
    now = co_await ports_.capture_written.valid(now);
    ports_.capture_written.pop(now);
  } else {
    ++unanswered_writes_;
  }
  ports_.capture_write.push(now++ + arch::kCaptureWriteCycles,
                            {.byte_mask = 0, .address = writer_.written_address()});
}

Task StreamOut::close(const arch::StreamOutState& state, Cycle& now) {
  ++now;
  for (std::uint32_t step = 0; step < golden::CaptureWriter::kClosingSteps; ++step) {
    if (writer_.close(state, step)) {
      co_await write_line(now);
    } else {
      ++now;
    }
  }
  for (; unanswered_writes_ > 0; --unanswered_writes_) {
    now = co_await ports_.capture_written.valid(now);
    ports_.capture_written.pop(now++);
  }
}

}  // namespace rastrum::timed
