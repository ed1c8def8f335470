#include "sim/record/stream_targets.hpp"

#include <algorithm>

namespace rastrum::record {

void StreamTargets::create(std::uint32_t handle, Words words) {
  targets_[handle].set = {.buffer = words.word(),
                          .offset_bytes = words.word(),
                          .size_bytes = words.word(),
                          .progress = recording_.create_counters()};
}

void StreamTargets::destroy(std::uint32_t handle) {
  if (const auto node = targets_.extract(handle)) {
    recording_.destroy_resource(node.mapped().set.progress);
  }
}

void StreamTargets::destroy_all() {
  while (!targets_.empty()) destroy(targets_.begin()->first);
}

// Mesa does not say whether it begins or resumes, but it makes at least one target anew to begin.
void StreamTargets::bind(Words words) {
  words.word();
  bool begins = false;
  for (std::uint32_t& handle : bound_) {
    handle = words.empty() ? 0 : words.word();
    begins |= targets_.contains(handle) && !targets_[handle].was_bound;
  }
  for (const std::uint32_t handle : bound_) {
    if (!begins || !targets_.contains(handle)) continue;
    Target& target = targets_[handle];
    if (std::exchange(target.was_bound, true)) recording_.zero_counters(target.set.progress);
  }
}

void StreamTargets::emit() {
  for (std::uint32_t slot = 0; slot < bound_.size(); ++slot) {
    api::SetStreamOutput set;
    if (const auto target = targets_.find(bound_[slot]); target != targets_.end()) {
      set = target->second.set;
      set.buffer = resources_.use(set.buffer);
    }
    set.slot = slot;
    recording_.set(set);
  }
}

std::uint32_t StreamTargets::progress_of(std::uint32_t size_bytes,
                                         std::span<const std::uint32_t> vertex_buffers) const {
  std::pair<bool, std::uint32_t> best;
  for (const auto& [handle, target] : targets_) {
    if (target.set.size_bytes != size_bytes || std::ranges::count(bound_, handle) != 0) continue;
    const bool is_fetched = std::ranges::count(vertex_buffers, target.set.buffer) != 0;
    best = std::max(best, {is_fetched, target.set.progress});
  }
  if (best.second == 0) throw InputError("Mesa drew from a stream output that does not exist");
  return best.second;
}

}  // namespace rastrum::record
