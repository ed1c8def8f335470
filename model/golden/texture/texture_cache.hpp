#pragma once

#include <vector>

#include "model/arch/memory.hpp"
#include "model/arch/surface.hpp"
#include "model/golden/common/cache_tags.hpp"
#include "model/golden/format/decompress.hpp"
#include "model/golden/texture/cache_plan.hpp"
#include "model/golden/texture/placement.hpp"
#include "model/golden/texture/probe_lines.hpp"

namespace rastrum::golden::texture {

/// Texels come straight from memory, so `place` and `element` change nothing and may run in any
/// order. Only `look_up` and `finish_draw` follow the order of the hardware.
class TextureCache {
 public:
  /// Without a `plan`, it only counts.
  TextureCache(const arch::Config& config, const arch::Memory& memory,
               arch::TextureUnit::Counters& counters, CachePlan* plan = nullptr);

  HWY_INLINE Ints slice_bytes(arch::Format format, Ints width, Ints height) const {
    return placement::slice_bytes(shape_of({.format = format}), width, height);
  }

  HWY_INLINE Placed place(const Source& source, const Probe& probe, ProbeLines& list) const {
    const LineShape& shape = shape_of(source);
    const auto address = placement::addresses(shape, probe);
    const auto line = placement::lines(shape, probe, address);
    const auto set = placement::sets(shape, probe, line, set_shift_);
    const auto keys = each<4>([&](std::size_t i) { return line[i] | (set[i] & ints(bank_mask_)); });
    list.firsts = lanes_ == 4 ? find_firsts(probe, keys, 4) : find_firsts(probe, keys, lanes_);
    const auto kind = static_cast<std::uint64_t>(source.format) << 40 |
                      static_cast<std::uint64_t>(source.number) << 32;
    list.kind = shape.decoded ? kind : 0;
    list.sampler = source.sampler;
    const Ints set_mask = ints((1 << set_shift_) - 1);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      hn::Store(keys[i], IntTag{}, list.keys[i].data());
      hn::Store(set[i] & set_mask, IntTag{}, list.sets[i].data());
    }
    return {address, each<4>([&](std::size_t i) {
              const ProbeCorner& at = probe.corners[i];
              return hn::ShiftLeft<2>(at.y & ints(3)) | (at.x & ints(3));
            })};
  }

  /// Decompressed. Lanes that are not wanted, and bits above the element's size, may hold anything.
  HWY_INLINE texel::Element element(const Source& source, const Placed& placed,
                                    std::size_t corner) const {
    const Ints address = placed.address[corner];
    const Ints first = word(address, 0);
    const std::uint32_t bytes = arch::element_bytes(source.format);
    if (bytes == 4) return {first, ints(0), ints(0), ints(0)};
    if (bytes < 4) return {first >> hn::ShiftLeft<3>(address & ints(3)), ints(0), ints(0), ints(0)};
    const texel::Element stored{first, word(address, 1), bytes > 8 ? word(address, 2) : ints(0),
                                bytes > 8 ? word(address, 3) : ints(0)};
    if (!arch::is_compressed(source.format)) return stored;
    return texel::decompress(source.format, source.number, stored, placed.in_block[corner]);
  }

  /// One probe of the hardware: `texture.lanes` lanes of a quad. It looks up each of its lines
  /// once, in the order of its texels.
  HWY_INLINE void look_up(const ProbeLines& list, std::size_t quad, std::size_t first_lane = 0) {
    const std::uint32_t firsts = list.firsts >> 16 * quad & group_texels_ << first_lane;
    std::uint32_t banks = 0;
    std::uint32_t missed = 0;
    for (std::uint32_t rest = firsts; rest != 0; rest &= rest - 1) {
      const unsigned texel = std::countr_zero(rest);
      const std::size_t lane = 4 * quad + texel % 4;
      const std::uint32_t key = list.keys[texel / 4][lane];
      const std::int32_t set = list.sets[texel / 4][lane];
      banks |= 1U << key % kMaxBanks;
      if (newest_[set] != (list.kind | key) && misses(set, list.kind | key)) missed |= 1U << texel;
    }
    counters_.texture_cache_hits += std::popcount(firsts);
    if (missed != 0 || std::popcount(firsts) != std::popcount(banks)) {
      record_delays(list, quad, firsts, missed);
    } else if (plan_ != nullptr) {
      plan_->passes.push({.ends_probe = true});
    }
  }

  /// The probe of a token.
  arch::TextureUsage finish_draw(arch::Token token);

 private:
  const LineShape& shape_of(const Source& source) const {
    return shapes_[source.is_buffer][static_cast<std::size_t>(source.format)];
  }

  /// Lines past the end of memory read as zero.
  HWY_INLINE Ints word(Ints address, int later) const {
    const auto lines = static_cast<std::int32_t>(memory_.size() / arch::kLineBytes);
    if (lines == 0) return ints(0);
    const auto* const words = reinterpret_cast<const std::int32_t*>(memory_.view(0, 1).data());
    const LaneMask exists = placement::down(address, placement::kLineShift) < ints(lines);
    const Ints index = hn::IfThenElseZero(exists, placement::down(address, 2));
    return hn::IfThenElseZero(exists, hn::GatherIndex(IntTag{}, words + later, index));
  }

  bool misses(std::int32_t set, std::uint64_t tag);
  /// For a probe with misses or bank conflicts.
  void record_delays(const ProbeLines& list, std::size_t quad, std::uint32_t firsts,
                     std::uint32_t missed);

  const arch::Memory& memory_;
  arch::TextureUnit::Counters& counters_;
  CachePlan* plan_;
  std::uint32_t lanes_;
  std::uint32_t group_texels_;
  std::uint32_t line_bytes_;
  int set_shift_;
  std::int32_t bank_mask_;
  std::array<std::array<LineShape, std::bit_ceil(arch::kNames<arch::Format>.size())>, 2> shapes_;
  /// The tag that each set saw last. Seeing it again changes nothing, so it skips the tags.
  std::vector<std::uint64_t> newest_;
  CacheTags tags_;
  arch::TextureUsage usage_{};
};

}  // namespace rastrum::golden::texture
