#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "firmware/api/commands.hpp"

namespace rastrum::api {

inline constexpr std::uint32_t kStages = 3;
inline constexpr std::uint32_t kTextureSlots = 16;
inline constexpr std::uint32_t kVertexAttributes = 16;
inline constexpr std::uint32_t kColorTargets = 8;
inline constexpr std::uint32_t kUniformBlocks = 16;  ///< Slot 0 is SetConstants' place.
inline constexpr std::uint32_t kStreamOutputs = 4;
inline constexpr std::uint32_t kQueries = 4;
inline constexpr std::uint32_t kClipPlanes = 8;

/// What the Set commands have left. Arrays are indexed by stage, face and slot.
struct State {
  State();

  /// Keeps a Set command and says whether it changed anything; any other command gives false.
  /// Throws InputError for a slot that does not exist.
  bool apply(const Command& command);

  /// The commands that lead here from the initial state.
  std::vector<Command> commands() const;

  std::array<SetShader, kStages> shaders{};
  std::array<SetConstants, kStages> constants{};
  std::array<std::array<SetTexture, kTextureSlots>, kStages> textures{};
  std::array<SetVertexAttribute, kVertexAttributes> attributes{};
  SetIndexBuffer index_buffer{};
  std::array<SetColorTarget, kColorTargets> color_targets{};
  SetDepthTarget depth_target{};
  SetViewport viewport{};
  SetScissor scissor{};
  std::array<SetClipPlane, kClipPlanes> clip_planes{};
  SetPolygonStipple polygon_stipple{};
  SetRasterizer rasterizer{};
  SetAlphaTest alpha_test{};
  SetDepthTest depth_test{};
  std::array<SetStencilTest, 2> stencil_tests{};
  std::array<SetBlend, kColorTargets> blends{};
  SetBlendColor blend_color{};
  std::array<std::array<SetUniformBlock, kUniformBlocks>, kStages> uniform_blocks{};
  std::array<SetStreamOutput, kStreamOutputs> stream_outputs{};
  SetMultisample multisample{};
  std::array<SetQuery, kQueries> queries{};
  SetRenderCondition render_condition{};
};

}  // namespace rastrum::api
