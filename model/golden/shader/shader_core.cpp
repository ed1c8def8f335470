#include "model/golden/shader/shader_core.hpp"

#include "model/arch/contract/config.hpp"

namespace rastrum::golden {

using arch::Token;

ShaderCore::ShaderCore(const Ports& ports)
    : Unit(ports),
      interpreter_(ports.counters),
      slots_(live_warp_limit(ports.config.shader.warps)) {}

void ShaderCore::run() {
  while (!ports_.state.empty() && ports_.outputs.has_room()) {
    if (rotation_.size() < slots_.size() &&
        allows_another_warp(ports_.state.front(), rotation_.size())) {
      const Next next = load();
      if (next == Next::kUnknown) break;
      if (next == Next::kWarp) {
        if (!program_) program_ = programs_.fetch(ports_.memory, ports_.state.front());
        Warp& warp = slot(rotation_.size());
        interpreter_.start(warp);
        run_clause(warp);
        continue;
      }
      if (rotation_.empty()) {
        finish_draw();
        continue;
      }
    }
    Warp& warp = *rotation_.front();
    if (!collect_texels(warp)) break;
    rotation_.pop();
    run_clause(warp);
  }
  while (!ports_.texels.empty() && ports_.texels.front().token != Token::kData) ports_.texels.pop();
}

ShaderCore::Next ShaderCore::load() {
  Warp& warp = slot(rotation_.size());
  const arch::ShaderState state = ports_.state.front();
  Next next = Next::kUnknown;
  unsigned input_slot = input_slot_;
  std::size_t taken = 0;
  for (const arch::QuadBeat& beat : ports_.inputs.items()) {
    if (beat.token != Token::kData || (beat.closes_warp && warp.quads == 0 && !rotation_.empty())) {
      next = warp.quads > 0 ? Next::kWarp : Next::kDrain;
      break;
    }
    ++taken;
    if (!beat.closes_warp) input_slot = warp.load(beat, input_slot, state);
    if (beat.closes_warp ? warp.quads > 0 : warp.quads == arch::kWarpQuads) {
      next = Next::kWarp;
      break;
    }
  }
  input_slot_ = input_slot;
  ports_.inputs.pop(taken);
  return next;
}

bool ShaderCore::collect_texels(Warp& warp) {
  // Texels come in the order of the rotation, so the first ones are this warp's.
  for (; warp.fetches > 0 && !ports_.texels.empty(); ports_.texels.pop()) {
    if (ports_.texels.front().token != Token::kData) continue;
    write_back(tags_.front(), ports_.texels.front());
    if (tags_.front().last) --warp.fetches;
    tags_.pop();
  }
  return warp.fetches == 0;
}

void ShaderCore::run_clause(Warp& warp) {
  using enum Interpreter::Stop;
  const bool oldest = &warp == &slots_[oldest_];
  Interpreter::Stop stop = kFetch;
  while (stop == kFetch)
    stop = interpreter_.run(*program_, warp, oldest, ports_.samples, tags_).stop;
  if (stop == kYield) {
    rotation_.push(&warp);
  } else {
    unload(warp);
  }
}

void ShaderCore::unload(Warp& warp) {
  const arch::ShaderState& state = ports_.state.front();
  for (unsigned quad = 0; quad < warp.quads; ++quad) {
    unsigned output = 0;
    for (arch::QuadBeat& beat : ports_.outputs.extend(warp.output_beats(state, quad))) {
      warp.unload(state, quad, output++, beat);
    }
  }
  warp.clear();
  // With no other warp alive the slot is used again, while it is still in the host's cache.
  if (!rotation_.empty()) oldest_ = (oldest_ + 1) % slots_.size();
}

void ShaderCore::finish_draw() {
  const Token token = ports_.inputs.front().token;
  interpreter_.finish_draw(token);
  program_.reset();
  if (token == Token::kBarrier) programs_.invalidate();
  ports_.outputs.push({.token = token});
  ports_.samples.push({.token = token});
  ports_.inputs.pop();
  ports_.state.pop();
}

}  // namespace rastrum::golden
