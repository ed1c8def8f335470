#include "model/golden/texture/sampling.hpp"

#include "model/golden/texture/decode.hpp"
#include "model/golden/texture/filter.hpp"
#include "model/golden/texture/probe_lines.hpp"

namespace rastrum::golden::texture {
namespace {

constexpr std::size_t kMaxProbes = 2;

/// Where the lanes of a group sample.
struct Footprint {
  Position position;
  Levels levels;
  LaneMask wanted;
};

/// Takes groups of quads through the kernels, for one sampler.
class GroupSampler {
 public:
  GroupSampler(const arch::Sampler& sampler, const arch::Memory& memory, const TextureCache& cache)
      : sampler_(sampler),
        channels_(channels_of(sampler.format, sampler.srgb)),
        shape_(sampler.format),
        lines_(memory),
        cache_(cache) {}

  /// Returns the lines of each probe.
  [[gnu::flatten]] std::span<const ProbeLines> sample(std::span<const arch::SampleQuad> quads,
                                                      std::span<arch::TexelQuad> results) {
    const Footprint footprint = find_footprint(quads);
    const Levels& levels = footprint.levels;
    std::array<Ints, 4> sums{ints(0), ints(0), ints(0), ints(0)};
    std::size_t probes = 0;
    for (Ints weight = ints(kWeightOne) - levels.next_weight; probes < kMaxProbes; ++probes) {
      const LaneMask lanes = hn::And(footprint.wanted, weight != ints(0));
      if (probes > 0 && !any(lanes)) break;
      const Ints level = levels.first + hn::IfThenElseZero(weight != ints(0), ints(probes));
      add_probe(footprint, level, lanes, weight, sums, probe_lines_[probes]);
      weight = levels.next_weight;
    }
    write_results(sums, footprint.wanted, results);
    return {probe_lines_.data(), probes};
  }

 private:
  Footprint find_footprint(std::span<const arch::SampleQuad> quads) const {
    const auto quad = [&](std::size_t i) -> auto& { return quads[std::min(i, quads.size() - 1)]; };
    const auto component = [&](std::size_t axis) {
      return join_quads(FloatTag{}, [&](std::size_t i) {
        return hn::LoadU(Float4Tag{}, quad(i).coordinate[axis].data());
      });
    };
    std::uint32_t lanes = 0;
    for (std::size_t i = 0; i < quads.size(); ++i) lanes |= quads[i].lanes << 4 * i;

    Footprint footprint;
    footprint.wanted = hn::TestBit(ints(lanes), ints(1) << hn::Iota(IntTag{}, 0));
    Point point{component(0), component(1), floats(0)};
    if (sampler_.cube) {
      point[2] = component(2);
      footprint.position = project_onto_cube(point);
    } else {
      footprint.position = {flat_position(sampler_, sampler_.wrap_s, point[0]),
                            flat_position(sampler_, sampler_.wrap_t, point[1]), ints(0)};
    }
    Ints lod = ints(0);
    if (needs_lod(sampler_)) {
      const arch::LodSource source = quads[0].lod_source;
      if (source != arch::LodSource::kGiven) lod = derivative_lod(sampler_, point);
      if (source != arch::LodSource::kDerivatives) lod = lod + given_lod(component(3));
    }
    footprint.levels = select_levels(sampler_, lod);
    return footprint;
  }

  void add_probe(const Footprint& footprint, Ints level, LaneMask lanes, Ints weight,
                 std::array<Ints, 4>& sums, ProbeLines& list) const {
    const Probe probe = place_probe(sampler_, shape_, cache_.bank_set_bits(), footprint.position,
                                    level, footprint.levels.linear);
    list_lines(probe, lanes, cache_, list);
    const bool has_texels = sampler_.format != arch::Format::kNone;
    if (!has_texels) list.firsts = 0;

    const auto fetch = [&](std::size_t corner) {
      return fetch_texel(lines_, sampler_.format, probe.corners[corner]);
    };
    const bool blends = any((probe.columns.fraction | probe.rows.fraction) != ints(0));
    const Ints first = fetch(0);
    const auto texels = each<4>([&](std::size_t i) { return i > 0 && blends ? fetch(i) : first; });
    const bool has_border =
        has_texels && any(hn::Or(probe.corners[0].on_border, probe.corners[3].on_border));
    for (std::size_t index = 0; index < 4; ++index) {
      const Channel& channel = channels_[index];
      auto corners = each<4>([&](std::size_t i) { return unpack_channel(channel, texels[i]); });
      if (has_border) {
        const Ints border = ints(border_channel(channel, sampler_.border[index]));
        corners = each<4>([&](std::size_t i) {
          return hn::IfThenElse(probe.corners[i].on_border, border, corners[i]);
        });
      }
      sums[index] += weight * bilinear(corners, probe.columns.fraction, probe.rows.fraction);
    }
  }

  void write_results(const std::array<Ints, 4>& sums, LaneMask wanted,
                     std::span<arch::TexelQuad> results) const {
    for (std::size_t index = 0; index < 4; ++index) {
      const arch::Swizzle swizzle = sampler_.swizzle[index];
      const auto source = static_cast<std::size_t>(swizzle);
      const Floats value = source < 4 ? normalize(sums[source], channels_[source].precision)
                                      : floats(swizzle == arch::Swizzle::kOne ? 1 : 0);
      split_quads(as_uints(hn::IfThenElseZero(wanted, as_ints(value))),
                  [&](std::size_t i, Uint4 block) {
                    hn::StoreU(block, Uint4Tag{}, results[i].value[index].data());
                  });
    }
    for (arch::TexelQuad& result : results) result.token = arch::Token::kData;
  }

  const arch::Sampler& sampler_;
  const Channels& channels_;
  arch::TileShape shape_;
  Lines lines_;
  const TextureCache& cache_;
  std::array<ProbeLines, kMaxProbes> probe_lines_;
};

}  // namespace

std::size_t Sampling::sample(const arch::TextureState& state,
                             std::span<const arch::SampleQuad> quads,
                             Fifo<arch::TexelQuad>& results, Fifo<Pass>* passes) {
  const arch::SampleQuad& first = quads.front();
  const auto end = std::ranges::find_if(quads, [&](const arch::SampleQuad& quad) {
    return quad.token != arch::Token::kData || quad.sampler != first.sampler ||
           quad.lod_source != first.lod_source;
  });
  const std::size_t count = end - quads.begin();
  GroupSampler sampler(state.samplers[first.sampler], memory_, cache_);
  // The last group is written whole, and then cut short.
  const std::span<arch::TexelQuad> room = results.extend(count + kGroupQuads);
  for (std::size_t done = 0; done < count; done += kGroupQuads) {
    const auto group = quads.subspan(done, std::min(kGroupQuads, count - done));
    cache_.look_up(sampler.sample(group, room.subspan(done, kGroupQuads)), group.size(), counters_,
                   passes);
  }
  results.retract(kGroupQuads);
  counters_.requests += count;
  return count;
}

}  // namespace rastrum::golden::texture
