#include "model/golden/rop/rop.hpp"

#include <utility>

#include "model/golden/pixel_cache/cache_command.hpp"

namespace rastrum::golden {

void Rop::run() {
  while (!ports_.state.empty() && ports_.retirements.has_room() && ports_.color_writes.has_room()) {
    if (!intake_) {
      intake_.emplace(ports_.state.front());
      merger_.open_draw(ports_.state.front(), intake_->targets());
    }
    const std::size_t arrived = arrived_quads();
    if (intake_->is_late()) send_shaded(arrived);
    merge_quads(arrived);
    if (ports_.fragments.empty() || ports_.colors.empty()) return;
    const arch::Token token = ports_.fragments.front().token;
    if (token == arch::Token::kData) return;
    if (!std::exchange(sent_token_, true)) ports_.shaded.push({.token = token});
    if (ports_.verdicts.empty()) return;
    retire(token);
  }
}

std::size_t Rop::arrived_quads() const {
  const auto quads = ports_.fragments.items();
  const std::size_t shaded = std::min(quads.size(), ports_.colors.size() / intake_->beats());
  std::size_t count = sent_quads_;
  while (count < shaded && quads[count].token == arch::Token::kData) ++count;
  return count;
}

void Rop::send_shaded(std::size_t arrived) {
  const std::size_t beats = intake_->beats();
  for (; sent_quads_ < arrived; ++sent_quads_) {
    const arch::FragmentQuad& quad = ports_.fragments.items()[sent_quads_];
    const auto colors = ports_.colors.items().subspan(sent_quads_ * beats, beats);
    const std::uint32_t coverage = intake_->coverage(quad, colors.front());
    if (coverage != 0) ports_.shaded.push(intake_->shaded(quad, coverage, colors.back()));
  }
}

void Rop::merge_quads(std::size_t arrived) {
  const auto quads = ports_.fragments.items();
  const auto colors = ports_.colors.items();
  const std::size_t beats = intake_->beats();
  std::size_t count = 0;
  for (; count < arrived; ++count) {
    std::uint32_t coverage = intake_->coverage(quads[count], colors[count * beats]);
    if (coverage != 0 && intake_->is_late()) {
      if (ports_.verdicts.empty()) break;
      coverage &= ports_.verdicts.front().coverage;
      ports_.verdicts.pop();
    }
    merge(quads[count], coverage, &colors[count * beats]);
  }
  if (intake_->is_late()) sent_quads_ -= count;
  ports_.fragments.pop(count);
  ports_.colors.pop(count * beats);
}

void Rop::merge(const arch::FragmentQuad& quad, std::uint32_t coverage,
                const arch::QuadBeat* beats) {
  passed_ += std::popcount(coverage);
  ports_.counters.passed += std::popcount(coverage);
  const arch::QuadBeat& second =
      intake_->has_second_color() ? beats[1] : QuadMerger::kNoSecondColor;
  for (const QuadMerger::Target& target : merger_.targets()) {
    const arch::QuadBeat& first = beats[intake_->broadcasts() ? 0 : target.index];
    for (std::uint32_t left = coverage; left != 0;) {
      target.writer.write(merger_.take_sample(quad, left), {first, second});
    }
  }
}

void Rop::retire(arch::Token token) {
  execute(ports_.state.front().cache, ports_.memory);
  ports_.state.pop();
  ports_.fragments.pop();
  ports_.colors.pop();
  ports_.verdicts.pop();
  intake_.reset();
  sent_token_ = false;
  ports_.retirements.push({std::exchange(passed_, 0), token});
  if (ports_.color_writes.wanted()) ports_.color_writes.push({.token = token});
}

}  // namespace rastrum::golden
