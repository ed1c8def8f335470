#include "model/golden/texture/sampling.hpp"

#include "model/golden/texture/decode.hpp"
#include "model/golden/texture/filter.hpp"
#include "model/golden/texture/probe_lines.hpp"

namespace rastrum::golden::texture {
namespace {

constexpr std::size_t kMaxProbes = 2;
constexpr std::size_t kBatchGroups = arch::kWarpQuads / kGroupQuads;

/// A vector's worth of quads on their way through the kernels.
struct Group {
  Position position;
  Levels levels;
  LaneMask wanted;
  Ints weight;  ///< Of the current probe.
  Blend blend;
  Placed placed;
  std::array<Ints, 4> sums;
  std::array<ProbeLines, kMaxProbes> lines;
  std::uint32_t two_probes;  ///< A bit for each lane.
};

std::span<const arch::SampleQuad> quads_of_group(std::span<const arch::SampleQuad> quads,
                                                 std::size_t group) {
  return quads.subspan(group * kGroupQuads,
                       std::min(kGroupQuads, quads.size() - group * kGroupQuads));
}

/// The kernels for one sampler. `Common` is for 2D textures of four plain bytes a texel and no
/// border, and lets the compiler drop all else.
template <bool Common>
class Kernels {
 public:
  Kernels(const arch::Sampler& sampler, std::uint8_t number, const TextureCache& cache)
      : sampler_(sampler),
        channels_(channels_of(sampler.format, sampler.srgb)),
        number_(number),
        cache_(cache) {}

  /// Takes all groups through one kernel before the next, so that the host overlaps them.
  [[gnu::flatten]] void sample(std::span<const arch::SampleQuad> quads, std::span<Group> groups,
                               std::span<arch::TexelQuad> results) const {
    std::size_t probes = 1;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      locate(quads_of_group(quads, i), groups[i]);
      if (any(groups[i].levels.next_weight != ints(0))) probes = 2;
    }
    for (std::size_t probe = 0; probe < probes; ++probe) {
      for (Group& group : groups) address(probe, group);
      for (Group& group : groups) filter(group);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
      write(groups[i], results.subspan(i * kGroupQuads, kGroupQuads));
    }
  }

 private:
  arch::Format layout() const { return Common ? arch::Format::kR8g8b8a8 : sampler_.format; }
  Source source() const { return {layout(), sampler_.number, false, number_}; }

  void locate(std::span<const arch::SampleQuad> quads, Group& group) const {
    const auto quad = [&](std::size_t i) -> auto& { return quads[std::min(i, quads.size() - 1)]; };
    const auto component = [&](std::size_t axis) {
      return join_quads(FloatTag{}, [&](std::size_t i) {
        return hn::LoadU(Float4Tag{}, quad(i).coordinate[axis].data());
      });
    };
    std::uint32_t lanes = 0;
    for (std::size_t i = 0; i < quads.size(); ++i) lanes |= quads[i].lanes << 4 * i;
    group.wanted = hn::TestBit(ints(lanes), ints(1) << hn::Iota(IntTag{}, 0));
    group.sums = {ints(0), ints(0), ints(0), ints(0)};

    Point point{component(0), component(1), floats(0)};
    if (!Common && sampler_.target == arch::TextureTarget::kCube) {
      point[2] = component(2);
      group.position = project_onto_cube(point);
    } else {
      group.position = {flat_position(sampler_, sampler_.wrap_s, point[0]),
                        flat_position(sampler_, sampler_.wrap_t, point[1]), ints(0)};
    }
    Ints lod = ints(0);
    if (needs_lod(sampler_)) {
      const arch::SampleOperation source = quads[0].operation;
      if (source != arch::SampleOperation::kGiven) lod = derivative_lod(sampler_, point);
      if (source != arch::SampleOperation::kDerivatives) lod = lod + given_lod(component(3));
    }
    group.levels = select_levels(sampler_, lod);
    group.two_probes = mask_bits(hn::And(group.wanted, group.levels.next_weight != ints(0)));
  }

  void address(std::size_t probe, Group& group) const {
    const Levels& levels = group.levels;
    group.weight = probe == 0 ? ints(kWeightOne) - levels.next_weight : levels.next_weight;
    const LaneMask weighs = group.weight != ints(0);
    const Ints level = levels.first + hn::IfThenElseZero(weighs, ints(probe));
    const LaneMask wanted =
        layout() == arch::Format::kNone ? no_lanes() : hn::And(group.wanted, weighs);
    group.placed = cache_.place(
        source(),
        find_texels(sampler_, cache_, group.position, level, levels.linear, wanted, group.blend),
        group.lines[probe]);
  }

  void filter(Group& group) const {
    const Blend& probe = group.blend;
    const auto fetch = [&](std::size_t i) { return cache_.element(source(), group.placed, i)[0]; };
    const bool blends = any((probe.x_fraction | probe.y_fraction) != ints(0));
    const Ints first = fetch(0);
    const auto texels = each<4>([&](std::size_t i) { return i > 0 && blends ? fetch(i) : first; });
    if constexpr (Common) {
      const auto bytes = bilinear_bytes(texels, probe.x_fraction, probe.y_fraction);
      group.sums = each<4>([&](std::size_t i) { return group.sums[i] + group.weight * bytes[i]; });
    } else {
      for (std::size_t i = 0; i < 4; ++i) {
        group.sums[i] += group.weight *
                         bilinear(channel_of(probe, texels, i), probe.x_fraction, probe.y_fraction);
      }
    }
  }

  std::array<Ints, 4> channel_of(const Blend& probe, const std::array<Ints, 4>& texels,
                                 std::size_t index) const {
    const Channel& channel = channels_[index];
    const auto corners = each<4>([&](std::size_t i) { return unpack_channel(channel, texels[i]); });
    const LaneMask on_border = hn::Or(probe.on_border[0], probe.on_border[3]);
    if (layout() == arch::Format::kNone || !any(on_border)) return corners;
    const Ints border = ints(border_channel(channel, sampler_.border[index]));
    return each<4>(
        [&](std::size_t i) { return hn::IfThenElse(probe.on_border[i], border, corners[i]); });
  }

  void write(const Group& group, std::span<arch::TexelQuad> results) const {
    for (std::size_t index = 0; index < 4; ++index) {
      const arch::Swizzle swizzle = sampler_.swizzle[index];
      Floats value = floats(swizzle == arch::Swizzle::kOne ? 1 : 0);
      if (const auto source = static_cast<std::size_t>(swizzle); source < 4) {
        const Channel& channel = channels_[source];
        value = normalize(group.sums[Common ? channel.shift / 8 : source], channel.precision);
      }
      split_quads(as_uints(hn::IfThenElseZero(group.wanted, as_ints(value))),
                  [&](std::size_t i, Uint4 block) {
                    hn::StoreU(block, Uint4Tag{}, results[i].value[index].data());
                  });
    }
    for (arch::TexelQuad& result : results) result.token = arch::Token::kData;
  }

  const arch::Sampler& sampler_;
  const Channels& channels_;
  std::uint8_t number_;
  const TextureCache& cache_;
};

bool is_common(const arch::Sampler& sampler) {
  const auto has_border = [](arch::Wrap wrap) {
    return wrap == arch::Wrap::kClampToBorder || wrap == arch::Wrap::kClamp;
  };
  return (sampler.format == arch::Format::kR8g8b8a8 || sampler.format == arch::Format::kB8g8r8a8) &&
         !sampler.srgb && sampler.target != arch::TextureTarget::kCube &&
         !has_border(sampler.wrap_s) && !has_border(sampler.wrap_t);
}

}  // namespace

std::size_t Sampling::sample(const arch::TextureState& state,
                             std::span<const arch::SampleQuad> quads,
                             Fifo<arch::TexelQuad>& results, Fifo<std::uint8_t>* probe_counts) {
  const arch::SampleQuad& first = quads.front();
  quads = quads.first(std::min<std::size_t>(quads.size(), arch::kWarpQuads));
  quads = {quads.begin(), std::ranges::find_if(quads, [&](const arch::SampleQuad& quad) {
             return quad.token != arch::Token::kData || quad.sampler != first.sampler ||
                    quad.operation != first.operation;
           })};
  std::array<Group, kBatchGroups> storage;
  const std::span groups(storage.data(), (quads.size() + kGroupQuads - 1) / kGroupQuads);
  // The last group is written whole, and then cut short.
  const std::span<arch::TexelQuad> room = results.extend(groups.size() * kGroupQuads);
  const arch::Sampler& sampler = state.samplers[first.sampler];
  if (is_common(sampler)) {
    Kernels<true>(sampler, first.sampler, cache_).sample(quads, groups, room);
  } else {
    Kernels<false>(sampler, first.sampler, cache_).sample(quads, groups, room);
  }
  results.retract(room.size() - quads.size());
  for (std::size_t i = 0; i < quads.size(); ++i) {
    const Group& group = groups[i / kGroupQuads];
    const std::size_t quad = i % kGroupQuads;
    const bool two = (group.two_probes >> 4 * quad & 0xf) != 0;
    cache_.look_up(group.lines[0], quad);
    if (two) cache_.look_up(group.lines[1], quad);
    if (probe_counts != nullptr) probe_counts->push(two ? 2 : 1);
  }
  counters_.requests += quads.size();
  return quads.size();
}

}  // namespace rastrum::golden::texture
