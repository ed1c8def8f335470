// Takes a batch of quads through the kernels: footprints, then each probe, then the results.
#pragma once

#include "model/golden/format/unpack.hpp"
#include "model/golden/texture/filter.hpp"

namespace rastrum::golden::texture {

template <bool Common>
class Kernels {
 public:
  Kernels(const arch::Sampler& sampler, const Batch& batch, const TextureCache& cache)
      : plan_(sampler, batch.quads[0]),
        channels_(texel::channels_of(sampler.format, sampler.number, sampler.srgb)),
        source_{sampler.format, sampler.number, plan_.buffer(),
                plan_.loads() ? kNoSampler : batch.quads[0].sampler},
        batch_(batch),
        cache_(cache) {}

  /// Takes all groups through one kernel before the next, so that the host overlaps them.
  /// `results` has room for whole groups.
  [[gnu::flatten]] void sample(BatchProbes& probes, std::span<arch::TexelQuad> results) const {
    std::array<Group, kBatchGroups> storage;
    const std::span groups(storage.data(), results.size() / kGroupQuads);
    probes.most = {};
    for (std::size_t i = 0; i < groups.size(); ++i) {
      locate(i * kGroupQuads, groups[i]);
      count_probes(i * kGroupQuads, groups[i], probes);
    }
    const std::size_t total = probes.most.total();
    if (probes.lines.size() < total) probes.lines.resize(total);
    std::size_t texels = 0;
    probes.most.for_each([&](ProbeIndex index) {
      auto& lines = probes.lines[probes.most.number_of(index)];
      for (std::size_t i = 0; i < groups.size(); ++i) {
        Group& group = groups[i];
        if (index.tap >= group.taps) continue;
        const Probe probe = address_probe(plan_, cache_, group.footprint, index, group.blend);
        texels += count_texels(probe, group.blend);
        group.placed = cache_.place(source_, probe, lines[i]);
      }
      for (Group& group : groups) {
        if (index.tap < group.taps) filter(group);
      }
    });
    probes.texels = texels;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      write(groups[i], results.subspan(i * kGroupQuads, kGroupQuads));
    }
  }

 private:
  /// A vector's worth of quads.
  struct Group {
    Footprint footprint;
    Ints reference;
    int taps;
    Blend blend;  ///< Of the current probe.
    Placed placed;
    std::array<FixedSum, 4> fixed;
    std::array<FloatSum, 4> floating;
  };

  bool is_fixed() const { return plan_.number() == arch::Number::kUnorm; }

  static Floats component(std::span<const arch::SampleQuad> quads, std::size_t first,
                          std::size_t axis) {
    return join_quads(FloatTag{}, [&](std::size_t i) {
      const arch::SampleQuad& quad = quads[std::min(first + i, quads.size() - 1)];
      return hn::LoadU(Float4Tag{}, quad.coordinate[axis].data());
    });
  }

  Point point_of(std::span<const arch::SampleQuad> quads, std::size_t first) const {
    return {component(quads, first, 0), component(quads, first, 1),
            Common ? floats(0) : component(quads, first, 2)};
  }

  std::size_t end_of_group(std::size_t first) const {
    return std::min(first + kGroupQuads, batch_.quads.size());
  }

  void locate(std::size_t first, Group& group) const {
    std::uint32_t lanes = 0;
    for (std::size_t i = first; i < end_of_group(first); ++i) {
      lanes |= batch_.quads[i].lanes << 4 * (i - first);
    }
    group.footprint.wanted = hn::TestBit(ints(lanes), ints(1) << hn::Iota(IntTag{}, 0));
    const Point point = point_of(batch_.quads, first);
    const Floats d = Common && !plan_.takes_d() ? floats(0) : component(batch_.quads, first, 3);
    const auto gradients = [&] {
      return Gradients{point_of(batch_.gradients[0], first), point_of(batch_.gradients[1], first)};
    };
    if (plan_.fetches()) {
      locate_fetch(plan_, point, d, group.footprint);
    } else {
      locate_sample(plan_, point, d, gradients, group.footprint);
    }
    if (plan_.compares()) {
      Floats reference = plan_.flat() ? point[2] : d;
      if (!plan_.flat() && plan_.takes_d()) reference = component(batch_.references, first, 0);
      group.reference =
          is_fixed() ? to_channel(reference, channels_[0].precision) : as_ints(reference);
    }
    for (FixedSum& sum : group.fixed) sum.clear();
    if (is_fixed()) return;
    for (FloatSum& sum : group.floating) sum.clear();
  }

  void count_probes(std::size_t first, Group& group, BatchProbes& probes) const {
    const Footprint& footprint = group.footprint;
    const auto lanes_of = [&](LaneMask mask) { return mask_bits(hn::And(footprint.reads, mask)); };
    const std::uint32_t two_levels = lanes_of(footprint.next_weight != ints(0));
    const std::uint32_t two_parts = plan_.volume() ? lanes_of(footprint.linear) : 0;
    const std::uint32_t four_parts = plan_.may_be_cubic() ? lanes_of(footprint.cubic) : 0;
    std::array<std::int32_t, kLanes> taps;
    if (plan_.anisotropic) {
      hn::StoreU(hn::IfThenElseZero(footprint.reads, footprint.detail.taps), IntTag{}, taps.data());
    }
    ProbeCounts most = probes.most;
    int most_taps = 1;
#pragma GCC unroll 4
    for (std::size_t quad = 0; quad < kGroupQuads; ++quad) {
      const std::size_t lane = 4 * quad;
      const auto has = [&](std::uint32_t lanes) { return (lanes >> lane & 0xf) != 0; };
      ProbeCounts counts{1, has(two_levels) ? 2 : 1, has(four_parts) ? 4 : has(two_parts) ? 2 : 1};
      if (plan_.anisotropic) {
        counts.taps = std::max({1, taps[lane], taps[lane + 1], taps[lane + 2], taps[lane + 3]});
      }
      probes.of_quad[first + quad] = counts;
      most_taps = std::max(most_taps, counts.taps);
      most.parts = std::max(most.parts, counts.parts);
    }
    group.taps = most_taps;
    probes.most = {std::max(most.taps, most_taps), two_levels != 0 ? 2 : most.levels, most.parts};
  }

  void filter(Group& group) const {
    const Blend& blend = group.blend;
    const bool blends = any((blend.x_fraction | blend.y_fraction) != ints(0));
    if constexpr (Common) {
      const auto words = [&](const Source& source) {
        const auto word = [&](std::size_t i) { return cache_.element(source, group.placed, i)[0]; };
        const Ints first = word(0);
        return each<4>([&](std::size_t i) { return i > 0 && blends ? word(i) : first; });
      };
      const auto bytes = bilinear_bytes(
          arch::is_compressed(source_.format) ? words(source_) : words({arch::Format::kR8g8b8a8}),
          blend.x_fraction, blend.y_fraction);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 4; ++i)
        group.fixed[i].add(bytes[i], blend.weight, group.taps == 1);
    } else {
      const texel::Element first = cache_.element(source_, group.placed, 0);
      const auto elements = each<4>([&](std::size_t i) {
        return i > 0 && blends ? cache_.element(source_, group.placed, i) : first;
      });
      const Corners weights = corner_weights(blend, plan_.seamless());
      for (std::size_t i = 0; i < 4; ++i) {
        const Corners texels = channel_of(group, elements, i);
        if (is_fixed()) {
          group.fixed[i].add(bilinear(texels, weights, channels_[i].precision), blend.weight,
                             false);
        } else {
          group.floating[i].add(texels, weights, blend.weight);
        }
      }
    }
  }

  Corners channel_of(const Group& group, const std::array<texel::Element, 4>& elements,
                     std::size_t index) const {
    const texel::Channel& channel = channels_[index];
    const arch::Sampler& sampler = plan_.sampler;
    const auto& on_border = group.blend.on_border;
    Corners texels =
        each<4>([&](std::size_t i) { return texel::unpack_channel(channel, elements[i]); });
    if (any(hn::Or(on_border[0], on_border[3]))) {
      const Ints border = border_channel(sampler, plan_.number(), channel, sampler.border[index]);
      texels =
          each<4>([&](std::size_t i) { return hn::IfThenElse(on_border[i], border, texels[i]); });
    }
    if (index != 0 || !plan_.compares()) return texels;
    return each<4>([&](std::size_t i) {
      return compare_texel(sampler.compare, is_fixed(), channel.precision, group.reference,
                           texels[i]);
    });
  }

  void write(const Group& group, std::span<arch::TexelQuad> results) const {
    const std::int32_t one = is_integer(plan_.number()) ? 1 : fp::kOneBits;
    for (std::size_t index = 0; index < 4; ++index) {
      const arch::Swizzle swizzle = plan_.sampler.swizzle[index];
      Ints value = ints(swizzle == arch::Swizzle::kOne ? one : 0);
      if (const auto source = static_cast<std::size_t>(swizzle); source < 4) {
        const texel::Channel& channel = channels_[source];
        value = is_fixed()
                    ? group.fixed[Common ? channel.shift / 8 : source].result(channel.precision)
                    : group.floating[source].result();
      }
      split_quads(as_uints(hn::IfThenElseZero(group.footprint.wanted, value)),
                  [&](std::size_t i, Uint4 block) {
                    hn::StoreU(block, Uint4Tag{}, results[i].value[index].data());
                  });
    }
    for (arch::TexelQuad& result : results) result.token = arch::Token::kData;
  }

  Plan<Common> plan_;
  const texel::Channels& channels_;
  Source source_;
  const Batch& batch_;
  const TextureCache& cache_;
};

}  // namespace rastrum::golden::texture
