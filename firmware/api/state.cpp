#include "firmware/api/state.hpp"

#include <algorithm>
#include <bit>

#include "model/arch/error.hpp"

namespace rastrum::api {
namespace {

template <class Slots, class Index>
auto& at(Slots& slots, Index index) {
  const auto number = static_cast<std::size_t>(index);
  if (number >= slots.size()) {
    throw InputError("slot {} does not exist: the last is {}", number, slots.size() - 1);
  }
  return slots[number];
}

template <class Set>
bool replace(Set& kept, const Set& set) {
  if (kept == set) return false;
  kept = set;
  return true;
}

// By bits, because -0 equals 0 and a NaN equals nothing.
bool replace(SetConstants& kept, const SetConstants& set) {
  const auto same = [](float a, float b) { return std::bit_cast<int>(a) == std::bit_cast<int>(b); };
  if (std::ranges::equal(kept.values, set.values, same)) return false;
  kept = set;
  return true;
}

// An integer border may have the bits of -0.
bool replace(SetTexture& kept, const SetTexture& set) {
  using Bits = std::array<std::uint32_t, 4>;
  if (kept == set &&
      std::bit_cast<Bits>(kept.border_color) == std::bit_cast<Bits>(set.border_color))
    return false;
  kept = set;
  return true;
}

struct Apply {
  State& state;
  bool operator()(const SetShader& set) { return replace(at(state.shaders, set.stage), set); }
  bool operator()(const SetConstants& set) { return replace(at(state.constants, set.stage), set); }
  bool operator()(const SetTexture& set) {
    return replace(at(at(state.textures, set.stage), set.slot), set);
  }
  bool operator()(const SetVertexAttribute& set) {
    return replace(at(state.attributes, set.slot), set);
  }
  bool operator()(const SetIndexBuffer& set) { return replace(state.index_buffer, set); }
  bool operator()(const SetColorTarget& set) {
    return replace(at(state.color_targets, set.slot), set);
  }
  bool operator()(const SetDepthTarget& set) { return replace(state.depth_target, set); }
  bool operator()(const SetViewport& set) { return replace(state.viewport, set); }
  bool operator()(const SetScissor& set) { return replace(state.scissor, set); }
  bool operator()(const SetClipPlane& set) { return replace(at(state.clip_planes, set.slot), set); }
  bool operator()(const SetPolygonStipple& set) { return replace(state.polygon_stipple, set); }
  bool operator()(const SetRasterizer& set) { return replace(state.rasterizer, set); }
  bool operator()(const SetAlphaTest& set) { return replace(state.alpha_test, set); }
  bool operator()(const SetDepthTest& set) { return replace(state.depth_test, set); }
  bool operator()(const SetStencilTest& set) {
    return replace(at(state.stencil_tests, set.face), set);
  }
  bool operator()(const SetBlend& set) { return replace(at(state.blends, set.slot), set); }
  bool operator()(const SetBlendColor& set) { return replace(state.blend_color, set); }
  bool operator()(const SetUniformBlock& set) {
    return replace(at(at(state.uniform_blocks, set.stage), set.slot), set);
  }
  bool operator()(const SetStreamOutput& set) {
    return replace(at(state.stream_outputs, set.slot), set);
  }
  bool operator()(const SetMultisample& set) { return replace(state.multisample, set); }
  bool operator()(const SetQuery& set) { return replace(at(state.queries, set.query), set); }
  bool operator()(const SetRenderCondition& set) { return replace(state.render_condition, set); }
  bool operator()(const auto& /*other*/) { return false; }
};

template <class Slots>
void number(Slots& slots) {
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) slots[slot].slot = slot;
}

template <class Set>
void append(std::vector<Command>& commands, const Set& set) {
  commands.emplace_back(set);
}

template <class Set, std::size_t kSize>
void append(std::vector<Command>& commands, const std::array<Set, kSize>& sets) {
  for (const Set& set : sets) append(commands, set);
}

}  // namespace

State::State() {
  for (std::uint32_t index = 0; index < kStages; ++index) {
    const auto stage = static_cast<Stage>(index);
    shaders[index].stage = constants[index].stage = stage;
    for (SetTexture& texture : textures[index]) texture.stage = stage;
    number(textures[index]);
    for (SetUniformBlock& block : uniform_blocks[index]) block.stage = stage;
    number(uniform_blocks[index]);
  }
  for (std::uint32_t index = 0; index < kQueries; ++index)
    queries[index].query = static_cast<Query>(index);
  number(stream_outputs);
  number(attributes);
  number(color_targets);
  number(clip_planes);
  number(blends);
  stencil_tests[1].face = Face::Back;
}

bool State::apply(const Command& command) { return std::visit(Apply{*this}, command); }

std::vector<Command> State::commands() const {
  std::vector<Command> all;
  const auto append_each = [&](const auto&... sets) { (append(all, sets), ...); };
  append_each(shaders, constants, textures, attributes, index_buffer, color_targets, depth_target,
              viewport, scissor, clip_planes, polygon_stipple, rasterizer, alpha_test, depth_test,
              stencil_tests, blends, blend_color, uniform_blocks, stream_outputs, multisample,
              queries, render_condition);
  State initial;
  std::erase_if(all, [&](const Command& command) { return !initial.apply(command); });
  return all;
}

}  // namespace rastrum::api
