#include "model/golden/stream_out/stream_out.hpp"

namespace rastrum::golden {

void StreamOut::run() {
  for (; !ports_.state.empty() && !ports_.captures.empty() && ports_.retirements.has_room();
       ports_.captures.pop()) {
    const arch::StreamOutState& state = ports_.state.front();
    const arch::PrimitiveBeat& beat = ports_.captures.front();
    if (beat.token == arch::Token::kData) {
      if (!writer_.has_begun()) writer_.begin(state);
      writer_.take(state, beat);
      while (writer_.storing()) writer_.store(state);
      continue;
    }
    if (writer_.has_begun()) {
      for (std::uint32_t step = 0; step < CaptureWriter::kClosingSteps; ++step) {
        writer_.close(state, step);
      }
    }
    ports_.retirements.push({writer_.end(), beat.token});
    ports_.state.pop();
  }
}

}  // namespace rastrum::golden
