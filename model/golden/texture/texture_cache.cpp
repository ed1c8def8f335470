#include "model/golden/texture/texture_cache.hpp"

#include <algorithm>
#include <bit>

namespace rastrum::golden::texture {
namespace {

constexpr std::int32_t kNoKey = -1;

void for_each_line(const ProbeLines& probe, std::size_t quad, const auto& visit) {
  for (std::uint32_t rest = probe.firsts >> 16 * quad & 0xffff; rest != 0; rest &= rest - 1) {
    const unsigned texel = std::countr_zero(rest);
    const std::size_t lane = 4 * quad + texel % 4;
    visit(probe.sets[texel / 4][lane], probe.keys[texel / 4][lane]);
  }
}

bool takes_part(const ProbeLines& probe, std::size_t quad) {
  return (probe.lanes >> 4 * quad & 0xf) != 0;
}

}  // namespace

TextureCache::TextureCache(const arch::Config& config)
    : newest_(config.texture_cache.size_bytes / arch::kLineBytes / config.texture_cache.ways,
              kNoKey),
      tags_(newest_.size(), config.texture_cache.ways) {}

void TextureCache::look_up(std::span<const ProbeLines> probes, std::size_t quads,
                           arch::TextureUnit::Counters& counters, Fifo<Pass>* passes) {
  std::uint32_t missed = 0;
  for (std::size_t quad = 0; quad < quads; ++quad) {
    if (passes == nullptr) {
      for (const ProbeLines& probe : probes) missed += count_misses(probe, quad);
      continue;
    }
    std::size_t count = probes.size();
    while (count > 1 && !takes_part(probes[count - 1], quad)) --count;
    for (std::size_t i = 0; i < count; ++i) {
      missed += record_passes(probes[i], quad, i + 1 == count, *passes);
    }
  }
  for (const ProbeLines& probe : probes) counters.texture_cache_hits += std::popcount(probe.firsts);
  counters.texture_cache_hits -= missed;
  counters.texture_cache_misses += missed;
}

void TextureCache::invalidate() {
  std::ranges::fill(newest_, kNoKey);
  tags_.invalidate();
}

inline bool TextureCache::misses(std::int32_t set, std::int32_t key) {
  if (newest_[set] == key) return false;
  newest_[set] = key;
  return !tags_.look_up(set, key).hit;
}

inline std::uint32_t TextureCache::count_misses(const ProbeLines& probe, std::size_t quad) {
  std::uint32_t missed = 0;
  for_each_line(probe, quad,
                [&](std::int32_t set, std::int32_t key) { missed += misses(set, key); });
  return missed;
}

std::uint32_t TextureCache::record_passes(const ProbeLines& probe, std::size_t quad, bool ends_quad,
                                          Fifo<Pass>& passes) {
  const std::span<Pass> room = passes.extend(16);
  std::array<std::uint32_t, arch::kTextureBanks> lookups{};
  std::uint32_t count = 1;
  std::uint32_t missed = 0;
  room[0] = {};
  for_each_line(probe, quad, [&](std::int32_t set, std::int32_t key) {
    const std::uint32_t bank = key % arch::kTextureBanks;
    const std::uint32_t pass = lookups[bank]++;
    if (pass == count) room[count++] = {};
    if (!misses(set, key)) return;
    room[pass].lines[bank] = key / arch::kTextureBanks;
    room[pass].missing_banks |= 1 << bank;
    ++missed;
  });
  room[count - 1].ends_probe = true;
  room[count - 1].ends_quad = ends_quad;
  passes.retract(room.size() - count);
  return missed;
}

}  // namespace rastrum::golden::texture
