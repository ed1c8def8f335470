#include "model/golden/rop/rop.hpp"

namespace rastrum::golden {
namespace {

Fifo<arch::PixelQuad>* if_wanted(Fifo<arch::PixelQuad>& log) {
  return log.wanted() ? &log : nullptr;
}

}  // namespace

void Rop::run() {
  while (!ports_.state.empty() && ports_.retirements.has_room() && ports_.depth_writes.has_room() &&
         ports_.color_writes.has_room()) {
    if (!merger_) {
      merger_.emplace(
          ports_.state.front(), ports_.memory,
          QuadMerger::Logs{if_wanted(ports_.depth_writes), if_wanted(ports_.color_writes)});
    }
    merge_quads();
    if (ports_.fragments.empty() || ports_.colors.empty()) return;
    const arch::Token token = ports_.fragments.front().token;
    if (token == arch::Token::kData) return;
    retire(token);
  }
}

void Rop::merge_quads() {
  const auto quads = ports_.fragments.items();
  const auto colors = ports_.colors.items();
  const std::size_t beats = merger_->beats();
  const std::size_t shaded = std::min(quads.size(), colors.size() / beats);
  std::size_t count = 0;
  for (; count < shaded && quads[count].token == arch::Token::kData; ++count) {
    const arch::QuadBeat* const first = &colors[count * beats];
    const QuadMerger::Outcome outcome = merger_->merge(quads[count], first[0], first[beats - 1]);
    ports_.counters.passed += std::popcount(outcome.passed);
  }
  ports_.fragments.pop(count);
  ports_.colors.pop(count * beats);
}

void Rop::retire(arch::Token token) {
  ports_.state.pop();
  ports_.fragments.pop();
  ports_.colors.pop();
  merger_.reset();
  ports_.retirements.push({token});
  if (ports_.depth_writes.wanted()) ports_.depth_writes.push({.token = token});
  if (ports_.color_writes.wanted()) ports_.color_writes.push({.token = token});
}

}  // namespace rastrum::golden
