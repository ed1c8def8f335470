#include "firmware/api/commands.hpp"

#include <xxhash.h>

namespace rastrum::api {

std::string_view name(const Command& command) {
  return wire::EnumNameCommand(static_cast<wire::Command>(command.index() + 1));
}

std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace rastrum::api
