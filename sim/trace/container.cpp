#include "sim/trace/container.hpp"

#include <xxhash.h>

#include <bit>

namespace rastrum::trace {

static_assert(std::endian::native == std::endian::little);

void Summary::add(std::span<const std::uint8_t> entry, bool ends_frame) {
  frames += ends_frame ? 1 : 0;
  ++commands;
  hash = XXH3_64bits_withSeed(entry.data(), entry.size(), hash);
}

std::uint64_t Summary::checksum() const { return XXH3_64bits(this, sizeof(*this)); }

}  // namespace rastrum::trace
