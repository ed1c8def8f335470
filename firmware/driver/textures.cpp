#include "firmware/driver/textures.hpp"

#include <algorithm>

#include "firmware/driver/constants.hpp"
#include "firmware/driver/sampler_state.hpp"
#include "model/arch/error.hpp"

namespace rastrum::driver {

void Textures::bind(api::Stage stage, const compiler::Program& program,
                    arch::TextureState& textures, std::span<std::uint32_t> ids,
                    std::vector<Use>& uses) {
  const auto index = static_cast<std::size_t>(stage);
  for (const compiler::SamplerUse& use : program.samplers) {
    try {
      ids[use.unit] =
          bind(state_.textures[index][use.unit], use, textures.samplers[use.unit], uses);
    } catch (const InputError& error) {
      const std::string prefix =
          stage == api::Stage::Fragment ? "" : std::string(stage_name(stage)) + " ";
      throw InputError("{}texture {}: {}", prefix, use.unit, error.what());
    }
  }
  for (const api::SetUniformBlock& block : state_.uniform_blocks[index]) {
    if ((program.loaded_blocks >> block.slot & 1) == 0 || block.buffer == 0) continue;
    Storage& buffer = resources_.buffer(block.buffer);
    const ByteRange range = block_range(block, buffer);
    // A last vector that is cut short still lies inside the buffer's allocation.
    textures.blocks[block.slot] = {buffer.address() + range.begin, (range.size() + 15) / 16};
    uses.push_back({&buffer, {range.begin, range.begin + (range.size() + 15) / 16 * 16}});
  }
}

std::uint32_t Textures::bind(const api::SetTexture& set, const compiler::SamplerUse& use,
                             arch::Sampler& sampler, std::vector<Use>& uses) {
  sampler.swizzle = kIdentity;
  if (set.resource == 0) return 0;
  Resource& texture = resources_.at(set.resource);
  if (!set_sampler(set, use, texture, sampler)) return 0;
  if (texture.is_buffer()) {
    if (sampler.elements == 0) return 0;
    Storage& buffer = texture.levels[0];
    const std::uint32_t size_bytes = sampler.elements * arch::element_bytes(sampler.format);
    sampler.level_address[0] = buffer.address() + set.offset_bytes;
    uses.push_back({&buffer, {set.offset_bytes, set.offset_bytes + size_bytes}});
    return set.resource;
  }
  for (std::uint32_t i = 0; i <= sampler.last_level; ++i) {
    Storage& level = sampled_level(texture, set.first_level + i, uses);
    sampler.level_address[i] = level.address();
    if (sampler.target == arch::TextureTarget::kArray) {
      sampler.level_address[i] +=
          set.first_layer * (level.size_bytes() / texture.description.layers);
    }
    uses.push_back(fetch_all(level));
  }
  return set.resource;
}

Storage& Textures::sampled_level(Resource& texture, std::uint32_t level,
                                 std::span<const Use> uses) {
  Storage& tiled = texture.levels[level];
  if (layout_ != arch::Layout::kTiled) {
    texture.laid_out.resize(texture.levels.size());
    std::optional<Storage>& copy = texture.laid_out[level];
    if (tiled.take_change()) copy.reset();
    if (!copy) copy = lay_out(texture.whole(level).surface, layout_, heap_, batch_);
    return *copy;
  }
  const auto writes_it = [&](const Use& use) { return use.writes && use.storage == &tiled; };
  if (std::ranges::none_of(uses, writes_it)) return tiled;
  if (!snapshots_.contains(&tiled)) {
    snapshots_.emplace(&tiled, painter_.snapshot(texture.whole(level).surface));
  }
  return snapshots_.at(&tiled);
}

}  // namespace rastrum::driver
