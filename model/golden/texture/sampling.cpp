#include "model/golden/texture/sampling.hpp"

#include "model/arch/instruction.hpp"
#include "model/golden/texture/kernels.hpp"

namespace rastrum::golden::texture {
namespace {

using arch::SampleOperation;

std::size_t operand_index(SampleOperation kind) {
  return static_cast<std::size_t>(kind) - static_cast<std::size_t>(SampleOperation::kGradientX);
}

/// A load is a fetch from a buffer of integer vectors.
arch::Sampler as_buffer(const arch::UniformBlock& block) {
  using enum arch::Swizzle;
  return {.level_address = {block.address},
          .elements = block.vectors,
          .width = 1,
          .height = 1,
          .depth = 1,
          .format = arch::Format::kR32g32b32a32,
          .number = arch::Number::kUint,
          .target = arch::TextureTarget::kBuffer,
          .swizzle = {kRed, kGreen, kBlue, kAlpha}};
}

}  // namespace

std::size_t Sampling::sample(const arch::TextureState& state,
                             std::span<const arch::SampleQuad> quads,
                             Fifo<arch::TexelQuad>& results, ProbeTotals* totals) {
  const arch::SampleQuad& first = quads.front();
  quads = quads.first(std::min<std::size_t>(quads.size(), arch::kWarpQuads));
  quads = {quads.begin(), std::ranges::find_if(quads, [&](const arch::SampleQuad& quad) {
             return quad.token != arch::Token::kData || quad.sampler != first.sampler ||
                    quad.operation != first.operation || quad.offset[0] != first.offset[0] ||
                    quad.offset[1] != first.offset[1] || quad.offset[2] != first.offset[2];
           })};
  if (arch::is_operand(first.operation)) {
    keep_operands(quads, results, totals);
    return quads.size();
  }
  const arch::Sampler& sampler = state.samplers[first.sampler];
  if (first.operation == SampleOperation::kSize) {
    answer_sizes(sampler, quads, results, totals);
  } else if (first.operation == SampleOperation::kLoad) {
    read_texels(as_buffer(state.blocks[first.sampler]), quads, results);
    look_up(quads, totals);
  } else {
    read_texels(sampler, quads, results);
    look_up(quads, totals);
    if (first.operation != SampleOperation::kFetch) count_taps(quads.size());
  }
  counters_.requests += quads.size();
  return quads.size();
}

arch::TextureUsage Sampling::finish_draw(arch::Token token) {
  for (Fifo<arch::SampleQuad>& waiting : operands_) waiting.pop(waiting.size());
  return cache_.finish_draw(token);
}

void Sampling::keep_operands(std::span<const arch::SampleQuad> quads,
                             Fifo<arch::TexelQuad>& results, ProbeTotals* totals) {
  Fifo<arch::SampleQuad>& waiting = operands_[operand_index(quads[0].operation)];
  for (const arch::SampleQuad& quad : quads) {
    if (waiting.size() < arch::kWarpQuads) waiting.push(quad);
    results.push({});
    probe_nothing(1, totals);
  }
}

std::span<const arch::SampleQuad> Sampling::take_operands(SampleOperation kind, std::size_t count) {
  Fifo<arch::SampleQuad>& waiting = operands_[operand_index(kind)];
  while (waiting.size() < count) waiting.push({});
  const std::span<const arch::SampleQuad> taken = waiting.items().first(count);
  waiting.pop(count);
  return taken;
}

void Sampling::answer_sizes(const arch::Sampler& sampler, std::span<const arch::SampleQuad> quads,
                            Fifo<arch::TexelQuad>& results, ProbeTotals* totals) {
  for (const arch::SampleQuad& quad : quads) {
    arch::TexelQuad result{};
    int probes = 0;
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
      probes += wants_lanes(quad, lane & -lanes_);
      if ((quad.lanes >> lane & 1) == 0) continue;
      const auto size =
          size_of_level(sampler, std::bit_cast<std::uint32_t>(quad.coordinate[0][lane]));
      for (std::size_t i = 0; i < 4; ++i) result.value[i][lane] = size[i];
    }
    results.push(result);
    probe_nothing(probes, totals);
  }
}

void Sampling::read_texels(const arch::Sampler& sampler, std::span<const arch::SampleQuad> quads,
                           Fifo<arch::TexelQuad>& results) {
  Batch batch{.quads = quads};
  const SampleOperation operation = quads[0].operation;
  if (operation == SampleOperation::kGradients) {
    batch.gradients = {take_operands(SampleOperation::kGradientX, quads.size()),
                       take_operands(SampleOperation::kGradientY, quads.size())};
  } else if (operation == SampleOperation::kBias || operation == SampleOperation::kGiven) {
    batch.references = take_operands(SampleOperation::kReference, quads.size());
  }
  // The last group is written whole, and then cut short.
  const std::span<arch::TexelQuad> room =
      results.extend((quads.size() + kGroupQuads - 1) / kGroupQuads * kGroupQuads);
  if (is_common(sampler, quads[0])) {
    Kernels<true>(sampler, batch, cache_).sample(probes_, room);
  } else {
    Kernels<false>(sampler, batch, cache_).sample(probes_, room);
  }
  results.retract(room.size() - quads.size());
  counters_.texels += probes_.texels;
}

[[gnu::flatten]] void Sampling::look_up(std::span<const arch::SampleQuad> quads,
                                        ProbeTotals* totals) {
  const ProbeCounts most = probes_.most;
  const auto* const lines = probes_.lines.data();
  const auto look_up_probe = [&](int number, std::size_t quad, std::uint32_t lane) {
    cache_.look_up(lines[number][quad / kGroupQuads], quad % kGroupQuads, lane);
  };
  if (lanes_ == 4 && most.taps * most.parts == 1) [[likely]] {
    for (std::size_t i = 0; i < quads.size(); ++i) {
      const int levels = probes_.of_quad[i].levels;
      look_up_probe(0, i, 0);
      if (levels == 2) look_up_probe(1, i, 0);
      if (totals != nullptr) totals->push(levels);
    }
    return;
  }
  for (std::size_t i = 0; i < quads.size(); ++i) {
    const ProbeCounts counts = probes_.of_quad[i];
    int total = 0;
    for (std::uint32_t lane = 0; lane < 4; lane += lanes_) {
      if (!wants_lanes(quads[i], lane)) continue;
      counts.for_each([&](ProbeIndex index) { look_up_probe(most.number_of(index), i, lane); });
      total += counts.total();
    }
    if (totals != nullptr) totals->push(total);
  }
}

void Sampling::count_taps(std::size_t quads) {
  if (probes_.most.taps == 1) {
    counters_.anisotropy_1 += quads;
    return;
  }
  const std::array bins{&counters_.anisotropy_1, &counters_.anisotropy_2, &counters_.anisotropy_4,
                        &counters_.anisotropy_8, &counters_.anisotropy_16};
  for (std::size_t i = 0; i < quads; ++i) ++*bins[std::bit_width(probes_.of_quad[i].taps - 1U)];
}

void Sampling::probe_nothing(int probes, ProbeTotals* totals) {
  static constexpr ProbeLines kNoLines{};
  for (int i = 0; i < probes; ++i) cache_.look_up(kNoLines, 0);
  if (totals != nullptr) totals->push(probes);
}

}  // namespace rastrum::golden::texture
