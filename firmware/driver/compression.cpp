#include "firmware/driver/compression.hpp"

#include <algorithm>
#include <bit>

namespace rastrum::driver {
namespace {

using arch::kLineBytes;
using arch::kLineStatesPerWord;

std::uint32_t first_word(const CacheOrder& order) { return order.command.first_state_word; }

std::uint32_t end_word(const CacheOrder& order) {
  return first_word(order) + (order.command.lines + kLineStatesPerWord - 1) / kLineStatesPerWord;
}

}  // namespace

bool Compression::Region::overlaps(std::uint32_t address, std::uint32_t size_bytes) const {
  return address < clear.command.address + clear.command.lines * kLineBytes &&
         clear.command.address < address + size_bytes;
}

void Compression::expand_if(std::vector<CacheOrder>& expansions, auto condition) {
  std::erase_if(regions_, [&](const Region& region) {
    if (!condition(region)) return false;
    expansions.push_back({region.clear.client,
                          {.region = region.clear.command.region, .op = arch::CacheOp::kExpand}});
    return true;
  });
}

void Compression::expand_for(const Use& use, std::vector<CacheOrder>& expansions) {
  expand_if(expansions, [&](const Region& region) {
    const bool is_foreign =
        use.client != region.clear.client &&
        region.overlaps(use.storage->address() + use.range.begin, use.range.size());
    if (is_foreign) shared_.insert(region.resource);
    return is_foreign;
  });
}

void Compression::expand_all(Client client, std::vector<CacheOrder>& expansions) {
  expand_if(expansions, [&](const Region& region) { return region.clear.client == client; });
}

arch::LineCodec Compression::codec_for(const Surface& surface, Client client) const {
  const std::uint32_t element_bytes = arch::element_bytes(surface.format);
  if (shared_.contains(surface.resource) || element_bytes > 4) return arch::LineCodec::kNone;
  if (client == Client::kDepth) {
    return config_.depth_cache.compression != 0 ? arch::LineCodec::kPlane : arch::LineCodec::kNone;
  }
  return config_.color_cache.compression != 0 && element_bytes == 4 ? arch::LineCodec::kDeltas
                                                                    : arch::LineCodec::kNone;
}

bool Compression::place(CacheOrder& order) const {
  unsigned taken = 0;
  order.command.first_state_word = 0;
  for (const Region& region : regions_) {
    if (region.clear.client != order.client) continue;
    taken |= 1U << region.clear.command.region;
    if (end_word(order) > first_word(region.clear)) {
      order.command.first_state_word = end_word(region.clear);
    }
  }
  order.command.region = std::countr_one(taken);
  return order.command.region < arch::kCacheRegions &&
         end_word(order) <= arch::kLineStates / kLineStatesPerWord;
}

std::optional<CacheOrder> Compression::clear(const Surface& surface, Client client,
                                             const Value& value,
                                             std::vector<CacheOrder>& expansions) {
  const bool is_depth = client == Client::kDepth;
  const std::uint32_t lines = surface.size_bytes() / kLineBytes;
  if ((is_depth ? config_.depth_cache.fast_clear : config_.color_cache.fast_clear) == 0 ||
      lines > arch::kLineStates) {
    return std::nullopt;
  }
  // Colour is expanded for every frame, so only a line that is read back is worth compressing.
  CacheOrder order{client,
                   {.value = value,
                    .address = surface.address(),
                    .lines = lines,
                    .narrow = arch::element_bytes(surface.format) == 2,
                    .revisits_only = !is_depth,
                    .codec = codec_for(surface, client),
                    .op = arch::CacheOp::kClear}};
  for (Region& region : regions_) {
    const arch::CacheCommand& earlier = region.clear.command;
    if (region.clear.client == client && earlier.address == surface.address() &&
        earlier.lines == lines) {
      order.command.region = earlier.region;
      order.command.first_state_word = earlier.first_state_word;
      return order;
    }
  }
  expand_if(expansions, [&](const Region& region) {
    return region.overlaps(surface.address(), surface.size_bytes());
  });
  if (!place(order)) {
    expand_all(client, expansions);
    place(order);
  }
  regions_.insert(std::ranges::upper_bound(regions_, first_word(order), {},
                                           [](const Region& one) { return first_word(one.clear); }),
                  {order, surface.resource});
  return order;
}

}  // namespace rastrum::driver
