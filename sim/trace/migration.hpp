#pragma once

#include <cstdint>

#include "firmware/api/commands.hpp"

namespace rastrum::trace {

/// Makes a command that was stored under `version` draw what it drew then.
inline void migrate(api::Command& command, std::uint64_t version) {
  // In version 1, `dither` had no effect.
  if (auto* blend = std::get_if<api::SetBlend>(&command); blend != nullptr && version == 1) {
    blend->dither = false;
  }
}

}  // namespace rastrum::trace
