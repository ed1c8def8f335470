#include "model/tlm/shader/shader_core.hpp"

#include <optional>

#include "model/arch/contract/config.hpp"

namespace rastrum::timed {
namespace {

using arch::Token;

/// One part hands something to another through a register and then a queue.
constexpr Cycle kHandOverCycles = 2;

}  // namespace

ShaderCore::ShaderCore(const Ports& ports, Scheduler& scheduler)
    : Unit(ports),
      program_loader_(ports, scheduler),
      interpreter_(ports.counters),
      slots_(ports.config.shader.warps),
      free_slots_(scheduler, slots_.size(), slots_.size()),
      freed_local_(scheduler, slots_.size() + 1),
      loaded_(scheduler, slots_.size()),
      finished_(scheduler, slots_.size()),
      job_(scheduler, 1),
      tags_(scheduler, arch::kFetchTags),
      arrived_fetches_(scheduler, slots_.size() * arch::kMaxClauseFetches) {
  scheduler.spawn(load());
  scheduler.spawn(sequence());
  scheduler.spawn(send());
  scheduler.spawn(write_back());
  scheduler.spawn(unload());
}

Task ShaderCore::load() {
  Channel<arch::QuadBeat>& inputs = ports_.inputs;
  Channel<arch::ShaderState>& loading = program_loader_.loading();
  golden::Fifo<unsigned> reservations;
  unsigned reserved_words = 0;
  for (Cycle now = 0;;) {
    now = co_await free_slots_.wait(now);
    now = co_await loading.valid(now);
    const arch::ShaderState state = loading.front();
    if (state.local_words != 0) {
      // Slots are freed in order, so with a free one at hand the oldest of a full list is free too.
      reserved_words += state.local_words;
      while (reserved_words > arch::kShaderLocalWords || reservations.size() == slots_.size()) {
        now = co_await freed_local_.wait(now);
        freed_local_.take();
        reserved_words -= reservations.front();
        reservations.pop();
      }
      reservations.push(state.local_words);
    }
    Slot& slot = slots_[free_slots_.taken() % slots_.size()];
    free_slots_.take();
    golden::Warp& warp = slot.warp;
    warp.clear();
    slot.token = Token::kData;
    slot.state = state;
    for (unsigned input = 0;; ++now) {
      now = co_await inputs.valid(now);
      const arch::QuadBeat& beat = inputs.front();
      if (beat.token != Token::kData) {
        if (warp.quads > 0) break;
        slot.token = beat.token;
        inputs.pop(now);
        loading.pop(now);
        break;
      }
      if (!beat.closes_warp) input = warp.load(beat, input, state);
      const bool closes = beat.closes_warp || warp.quads == arch::kWarpQuads;
      inputs.pop(now);
      if (closes) break;
    }
    loaded_.push(now + kHandOverCycles, &slot);
    ++now;
  }
}

Task ShaderCore::sequence() {
  using enum golden::Interpreter::Stop;
  const unsigned live_limit = golden::live_warp_limit(slots_.size());
  Channel<arch::ShaderState>& draws = program_loader_.draws();
  std::optional<golden::Program> program;
  for (Cycle now = 0;; ++now) {
    now = co_await draws.valid(now);
    Slot* slot = nullptr;
    if (rotation_.size() < live_limit &&
        golden::allows_another_warp(draws.front(), rotation_.size())) {
      now = co_await loaded_.valid(now);
      if (loaded_.front()->warp.quads > 0) {
        slot = loaded_.front();
        loaded_.pop(now);
        interpreter_.start(slot->warp);
        if (!program) program = programs_.fetch(ports_.memory, slot->state);
      } else if (rotation_.empty()) {
        now = co_await job_.room(now);
        if (loaded_.front()->token != Token::kData) program.reset();
        pass(now);
        continue;
      }
    }
    if (slot == nullptr) {
      slot = rotation_.front().slot;
      now = std::max(now, rotation_.front().ready);
      rotation_.pop();
      for (; slot->warp.fetches > 0; --slot->warp.fetches) {
        now = co_await arrived_fetches_.wait(now);
        arrived_fetches_.take();
      }
    }

    const bool oldest = slot == &slots_[finished_.arrivals().given() % slots_.size()];
    golden::Interpreter::Stretch stretch;
    for (now += arch::kWarpSwitchCycles;; now += arch::kAluCycles) {
      const bool is_sending = slot->warp.fetches > 0;
      const std::size_t sent = unsent_.pushed();
      stretch = interpreter_.run(*program, slot->warp, oldest, unsent_, unsent_tags_);
      if (is_sending && stretch.issue_cycles > 0) now = co_await job_.room(now);
      now += stretch.issue_cycles;
      if (stretch.stop != kFetch) break;
      now = co_await job_.room(now);
      job_.push(now + kHandOverCycles, unsent_.pushed() - sent);
    }
    if (stretch.stop == kYield) {
      rotation_.push({slot, now + kHandOverCycles});
    } else {
      finished_.push(now + kHandOverCycles, slot);
    }
  }
}

void ShaderCore::pass(Cycle now) {
  Slot* const slot = loaded_.front();
  loaded_.pop(now);
  finished_.push(now + kHandOverCycles, slot);
  if (slot->token == Token::kData) return;
  program_loader_.finish_draw(now);
  interpreter_.finish_draw(slot->token);
  if (slot->token == Token::kBarrier) programs_.invalidate();
  unsent_.push({.token = slot->token});
  job_.push(now + kHandOverCycles, 0);
}

Task ShaderCore::send() {
  for (Cycle now = 0;;) {
    now = co_await job_.valid(now);
    if (unsent_.front().token != Token::kData) {
      now = co_await ports_.samples.room(now);
      ports_.samples.push(now++ + arch::kQuadReadLatencyCycles, unsent_.front());
      unsent_.pop();
    }
    for (unsigned left = job_.front(), quad = 0; left > 0; ++quad, ++now) {
      if (quad != unsent_tags_.front().quad) continue;
      now = co_await ports_.samples.room(now);
      now = co_await tags_.room(now);
      ports_.samples.push(now + arch::kQuadReadLatencyCycles, unsent_.front());
      tags_.push(now + kHandOverCycles, unsent_tags_.front());
      unsent_.pop();
      unsent_tags_.pop();
      --left;
    }
    job_.pop(now - 1);
  }
}

Task ShaderCore::write_back() {
  for (Cycle now = 0;; ++now) {
    now = co_await ports_.texels.valid(now);
    if (ports_.texels.front().token == Token::kData) {
      now = co_await tags_.valid(now);
      golden::write_back(tags_.front(), ports_.texels.front());
      if (tags_.front().last) arrived_fetches_.give(now + 1);
      tags_.pop(now);
    }
    ports_.texels.pop(now);
  }
}

Task ShaderCore::unload() {
  Channel<arch::QuadBeat>& outputs = ports_.outputs;
  for (Cycle now = 0;;) {
    now = co_await finished_.valid(now);
    const Slot& slot = *finished_.front();
    if (slot.token != Token::kData) {
      now = co_await outputs.room(now);
      outputs.push(now++ + arch::kQuadReadLatencyCycles, {.token = slot.token});
    } else if (slot.warp.quads == 0) {
      ++now;
    }
    for (unsigned quad = 0; quad < slot.warp.quads; ++quad) {
      const unsigned beats = slot.warp.output_beats(slot.state, quad);
      for (unsigned output = 0; output < beats; ++output) {
        now = co_await outputs.room(now);
        slot.warp.unload(slot.state, quad, output, outputs.back());
        outputs.push(now++ + arch::kQuadReadLatencyCycles);
        // The counts take a cycle to arrive, and a quad that has no more takes another to end.
        if (slot.state.counted_outputs && output == 0) now += beats == 1 ? 2 : 1;
      }
    }
    if (slot.state.local_words != 0) freed_local_.give(now);
    finished_.pop(now - 1);
    free_slots_.give(now);
  }
}

}  // namespace rastrum::timed
