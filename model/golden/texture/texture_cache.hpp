#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "model/arch/contract/texture.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/golden/common/fifo.hpp"

namespace rastrum::golden::texture {

/// What the tags do in one cycle: up to one look-up in each bank.
struct Pass {
  std::array<std::uint32_t, arch::kTextureBanks> lines{};  ///< Of the banks that miss.
  std::uint8_t missing_banks = 0;
  bool ends_probe = false;
  bool ends_quad = false;
};

/// The texels of one probe of up to four quads: by corner, then quad, then lane.
struct ProbeLines {
  alignas(64) std::array<std::array<std::int32_t, 16>, 4> keys;  ///< 4 × line + bank.
  alignas(64) std::array<std::array<std::int32_t, 16>, 4> sets;
  /// Bit 16 × quad + 4 × corner + lane marks the first texel of a quad to need its line.
  std::uint64_t firsts;
  std::uint32_t lanes;  ///< Those that take part; a quad with none skips the probe.
};

/// The tags of the texture cache. A probe looks up each of its lines once, in the order of its
/// texels.
class TextureCache {
 public:
  explicit TextureCache(const arch::Config& config);

  std::int32_t set_mask() const { return static_cast<std::int32_t>(newest_.size()) - 1; }
  std::int32_t bank_mask() const { return set_mask() & (arch::kTextureBanks - 1); }
  int bank_set_bits() const { return std::bit_width(newest_.size() / 2 / arch::kTextureBanks); }

  /// Looks up the probes quad by quad, and appends the passes that this takes, if asked to.
  void look_up(std::span<const ProbeLines> probes, std::size_t quads,
               arch::TextureUnit::Counters& counters, Fifo<Pass>* passes);
  void invalidate();

 private:
  bool misses(std::int32_t set, std::int32_t key);
  std::uint32_t count_misses(const ProbeLines& probe, std::size_t quad);
  std::uint32_t record_passes(const ProbeLines& probe, std::size_t quad, bool ends_quad,
                              Fifo<Pass>& passes);

  /// The key that each set saw last. Seeing it again changes nothing, so it skips the tags.
  std::vector<std::int32_t> newest_;
  CacheTags tags_;
};

}  // namespace rastrum::golden::texture
