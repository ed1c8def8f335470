#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <variant>

#include "firmware/api/state.hpp"
#include "sim/record/queries.hpp"
#include "sim/record/recording.hpp"
#include "sim/record/resources.hpp"
#include "sim/record/state_objects.hpp"
#include "sim/record/stream_targets.hpp"

namespace rastrum::record {

enum class VirglCommand : std::uint8_t {
  kNop,
  kCreateObject,
  kBindObject,
  kDestroyObject,
  kSetViewport,
  kSetFramebuffer,
  kSetVertexBuffers,
  kClear,
  kDraw,
  kInlineWrite,
  kSetSamplerViews,
  kSetIndexBuffer,
  kSetConstants,
  kSetStencilReference,
  kSetBlendColor,
  kSetScissor,
  kBlit,
  kCopy,
  kBindSamplers,
  kBeginQuery,
  kEndQuery,
  kGetQueryResult,
  kSetPolygonStipple,
  kSetClipPlanes,
  kSetSampleMask,
  kSetStreamOutput,
  kSetRenderCondition,
  kSetUniformBuffer,
  kSetContext,
  kCreateContext,
  kDestroyContext,
  kBindShader,
  kSetTessellation,
  kSetMinSamples,
  kLinkShader = 52,
};

enum class VirglObject : std::uint8_t {
  kNone,
  kBlend,
  kRasterizer,
  kFragmentTests,
  kShader,
  kVertexElements,
  kSamplerView,
  kSampler,
  kSurface,
  kQuery,
  kStreamTarget,
};

/// One OpenGL context's objects and bindings. They reach the trace only when a draw needs them.
class Context {
 public:
  Context(Recording& recording, Resources& resources)
      : recording_(recording), resources_(resources) {}

  void execute(VirglCommand command, VirglObject type, Words words);
  void destroy_objects();

 private:
  struct VertexBuffer {
    std::uint32_t stride_bytes = 0, offset_bytes = 0, handle = 0;
  };

  struct Stage {
    std::uint32_t shader = 0;
    api::SetConstants constants;
    std::array<View, api::kTextureSlots> views{};
    std::array<api::SetTexture, api::kTextureSlots> samplers{};
    std::array<api::SetUniformBlock, api::kUniformBlocks> blocks{};  ///< Each `buffer` is a handle.
  };

  using Object = std::variant<Blending, api::SetRasterizer, FragmentTests, VertexElements, View,
                              api::SetTexture>;

  // context.cpp
  void create_object(VirglObject type, Words words);
  void add_shader_text(std::uint32_t handle, Words words);
  void bind_object(VirglObject type, std::uint32_t handle);
  void destroy_object(std::uint32_t handle);
  void set_stage_state(VirglCommand command, Words words);
  void set_uniform_block(Words words);
  void set_framebuffer(Words words);
  template <class T>
  T object(std::uint32_t handle) const;

  // context_draw.cpp
  void draw(Words words);
  void clear(Words words);
  void blit(Words words);
  void copy(Words words);
  void emit_targets();
  void emit_stage(api::Stage which);
  api::SetTexture texture(const View& view, api::SetTexture sampler);
  void emit_vertex_attributes();
  void emit_rasterizer();
  void emit_output_merger();
  void note_target_picture();
  void note_picture(std::uint32_t handle, std::uint32_t level, std::uint32_t layer);

  Recording& recording_;
  Resources& resources_;
  std::unordered_map<std::uint32_t, Object> objects_;
  /// The id is 0 until a draw uses it: Mesa compiles variants that none does.
  std::map<std::uint32_t, api::CreateShader> shaders_;
  Queries queries_{recording_, resources_};
  StreamTargets stream_targets_{recording_, resources_};

  std::array<Stage, api::kStages> stages_{};
  VertexElements vertex_elements_;
  std::vector<VertexBuffer> vertex_buffers_;
  api::SetIndexBuffer index_buffer_;  ///< Its `buffer` is a handle.
  std::array<View, api::kColorTargets> color_targets_{};
  View depth_target_;
  api::SetViewport viewport_;
  api::SetScissor scissor_;
  std::array<api::Vec4, api::kClipPlanes> clip_planes_{};
  api::SetPolygonStipple polygon_stipple_;
  api::SetRasterizer rasterizer_;
  FragmentTests tests_;
  std::array<std::uint8_t, 2> stencil_references_{};
  Blending blending_;
  std::uint8_t sample_mask_ = 0xff;
  api::SetBlendColor blend_color_;
};

}  // namespace rastrum::record
