// What the golden texture cache leaves for the timed one.
#pragma once

#include "model/arch/contract/texture.hpp"
#include "model/golden/common/fifo.hpp"

namespace rastrum::golden::texture {

/// What the tags do in one cycle: up to one look-up in each bank.
struct Pass {
  std::uint8_t misses = 0;
  bool decodes = false;
  bool ends_probe = false;
  bool is_token = false;
};

struct CachePlan {
  Fifo<Pass> passes;
  Fifo<std::uint32_t> missed_lines;  ///< Their addresses, by pass and then by bank.
  Fifo<arch::TextureUsage> usage;    ///< One for each token.
};

}  // namespace rastrum::golden::texture
