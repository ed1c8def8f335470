#include "model/golden/texture/texture_cache.hpp"

#include <algorithm>
#include <utility>

namespace rastrum::golden::texture {
namespace {

constexpr std::uint64_t kNoTag = UINT64_MAX;
constexpr std::size_t kMaxPasses = 16;

std::uint32_t sets_of(const arch::Config& config) {
  const auto& cache = config.texture_cache;
  return cache.size_bytes / cache.line_bytes / cache.ways;
}

}  // namespace

TextureCache::TextureCache(const arch::Config& config, const arch::Memory& memory,
                           arch::TextureUnit::Counters& counters, CachePlan* plan)
    : memory_(memory),
      counters_(counters),
      plan_(plan),
      lanes_(config.texture.lanes),
      group_texels_(0x1111 * ((1U << lanes_) - 1)),
      line_bytes_(config.texture_cache.line_bytes),
      set_shift_(std::countr_zero(sets_of(config))),
      bank_mask_(static_cast<std::int32_t>(std::min(config.texture_cache.banks, sets_of(config))) -
                 1),
      newest_(sets_of(config), kNoTag),
      tags_(sets_of(config), config.texture_cache.ways, config.texture_cache.replacement) {
  for (const bool is_buffer : {false, true}) {
    for (std::size_t format = 0; format < shapes_[0].size(); ++format) {
      shapes_[is_buffer][format] = LineShape(config, static_cast<arch::Format>(format), is_buffer);
    }
  }
}

bool TextureCache::misses(std::int32_t set, std::uint64_t tag) {
  newest_[set] = tag;
  return !tags_.look_up(set, tag).hit;
}

void TextureCache::record_delays(const ProbeLines& list, std::size_t quad, std::uint32_t firsts,
                                 std::uint32_t missed) {
  const bool decodes = list.kind != 0;
  const std::uint32_t bytes = std::popcount(missed) * (decodes ? arch::kLineBytes : line_bytes_);
  counters_.texture_cache_hits -= std::popcount(missed);
  counters_.texture_cache_misses += std::popcount(missed);
  counters_.texture_cache_read_bytes += bytes;
  if (list.sampler != kNoSampler) usage_.read_bytes[list.sampler] += bytes;

  std::array<std::uint8_t, kMaxBanks> lookups{};
  std::array<std::uint8_t, kMaxPasses> missing_banks{};
  std::array<std::array<std::uint32_t, kMaxBanks>, kMaxPasses> lines;
  std::uint32_t last_pass = 0;
  std::uint32_t conflicts = 0;
  for (; firsts != 0; firsts &= firsts - 1) {
    const unsigned texel = std::countr_zero(firsts);
    const std::uint32_t key = list.keys[texel / 4][4 * quad + texel % 4];
    const std::uint32_t bank = key % kMaxBanks;
    const std::uint32_t pass = lookups[bank]++;
    conflicts += pass != 0;
    last_pass = std::max(last_pass, pass);
    missing_banks[pass] |= (missed >> texel & 1) << bank;
    lines[pass][bank] = key - bank;
  }
  counters_.texture_cache_bank_conflicts += conflicts;
  if (plan_ == nullptr) return;
  for (std::uint32_t pass = 0; pass <= last_pass; ++pass) {
    plan_->passes.push({.misses = static_cast<std::uint8_t>(std::popcount(missing_banks[pass])),
                        .decodes = decodes,
                        .ends_probe = pass == last_pass});
    for (unsigned banks = missing_banks[pass]; banks != 0; banks &= banks - 1) {
      plan_->missed_lines.push(lines[pass][std::countr_zero(banks)]);
    }
  }
}

arch::TextureUsage TextureCache::finish_draw(arch::Token token) {
  if (token == arch::Token::kBarrier) {
    std::ranges::fill(newest_, kNoTag);
    tags_.invalidate();
  }
  usage_.token = token;
  if (plan_ != nullptr) {
    plan_->passes.push({.ends_probe = true, .is_token = true});
    plan_->usage.push(usage_);
  }
  return std::exchange(usage_, {});
}

}  // namespace rastrum::golden::texture
