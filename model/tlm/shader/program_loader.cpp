#include "model/tlm/shader/program_loader.hpp"

#include "model/arch/contract/isa.hpp"

namespace rastrum::timed {
namespace {

using arch::kLineBytes;
using arch::kShaderDraws;

StoreBanks::Block block_of(std::uint32_t address, std::uint32_t size_bytes) {
  return {address / kLineBytes, (size_bytes + kLineBytes - 1) / kLineBytes};
}

}  // namespace

std::uint32_t StoreBanks::place(Block block) {
  if (block.count == 0) return 0;
  const golden::CacheTags::Lookup lookup = tags_.look_up(0, block.line);
  if (lookup.hit && counts_[lookup.way] >= block.count) return 0;
  counts_[lookup.way] = block.count;
  last_line_ = block.line;
  exclusive_ |= block.count > bank_lines_;
  return block.count;
}

ProgramLoader::ProgramLoader(const Ports& ports, Scheduler& scheduler)
    : ports_(ports),
      finished_(scheduler, kShaderDraws),
      loading_(scheduler, kShaderDraws),
      fills_(scheduler, kShaderDraws),
      draws_(scheduler, kShaderDraws) {
  scheduler.spawn(request());
  scheduler.spawn(fill());
}

Task ProgramLoader::request() {
  unsigned in_flight = 0;
  for (Cycle now = 0;;) {
    now = co_await ports_.state.valid(now);
    const arch::ShaderState state = ports_.state.front();
    auto code = block_of(state.program_address, state.instruction_count * arch::kInstructionBytes);
    auto constants = block_of(state.constants_address, state.constant_count * 4);
    const bool is_barrier = state.input_count == 0;
    const bool flushes =
        is_barrier || program_banks_.needs_flush(code) || constant_banks_.needs_flush(constants);
    for (; in_flight > (flushes ? 0 : kShaderDraws - 1); --in_flight) {
      now = co_await finished_.wait(now);
      finished_.take();
    }
    if (flushes) {
      program_banks_.flush();
      constant_banks_.flush();
      ++now;
    }
    code.count = program_banks_.place(code);
    constants.count = constant_banks_.place(constants);
    ++in_flight;
    // One cycle looks the tags up, one takes the answer, and one queues the draw.
    ports_.state.pop(now + 1);
    now += 2;
    loading_.push(now + 1, state);
    fills_.push(now + 1, {state, code.count + constants.count});
    for (std::uint32_t i = 0; i < code.count + constants.count; ++i) {
      now = co_await ports_.program_read.room(now) + 1;
      const std::uint32_t line = i < code.count ? code.line + i : constants.line + i - code.count;
      ports_.program_read.push(now, {line * kLineBytes});
    }
  }
}

Task ProgramLoader::fill() {
  for (Cycle now = 0;; ++now) {
    now = co_await fills_.valid(now);
    for (std::uint32_t i = 0; i < fills_.front().lines; ++i, ++now) {
      now = co_await ports_.program_data.valid(now);
      ports_.program_data.pop(now);
    }
    draws_.push(now + 1, fills_.front().state);
    fills_.pop(now);
  }
}

}  // namespace rastrum::timed
